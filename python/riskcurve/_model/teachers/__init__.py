"""Teachers: the true coefficients, or their distribution."""
