"""The results of theory, simulation and sweeps, and their tables and plots."""
