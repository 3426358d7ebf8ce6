"""Designs: distributions of the features."""
