"""Forecasts of the learning curve from a pilot sample."""
