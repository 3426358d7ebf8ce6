"""Searches over theory: for the best value of a field, and for the least sample size."""
