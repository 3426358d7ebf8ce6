"""Theory and simulation over a grid of models."""
