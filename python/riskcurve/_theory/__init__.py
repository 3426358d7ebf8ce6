"""The high-dimensional limit of a model."""
