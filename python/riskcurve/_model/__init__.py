"""Models and their components: immutable descriptions of a learning problem."""
