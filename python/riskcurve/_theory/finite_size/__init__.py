"""The theory at finite sizes, which conditions on the teacher and on the weights of random features."""
