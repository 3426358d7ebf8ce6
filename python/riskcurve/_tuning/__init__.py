"""The choice of alpha from held-out scores. It does not need scikit-learn."""
