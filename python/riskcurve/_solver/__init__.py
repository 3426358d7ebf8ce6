"""Penalized linear models on the caller's own data."""
