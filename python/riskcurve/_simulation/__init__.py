"""Simulation: sampling, fitting and scoring trials of a model."""
