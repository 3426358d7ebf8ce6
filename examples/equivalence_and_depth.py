"""Convergence of the feature covariance to its Gaussian equivalent for odd activations, and risk against depth."""

import matplotlib.pyplot as plt
import numpy as np
import riskcurve as rc


def compute_distance(W, activation):
    """Return the spectral norm of the exact covariance minus its Gaussian equivalent."""
    difference = rc.feature_covariance(W, activation) - rc.feature_covariance(W, activation, equivalent=True)
    return np.linalg.norm(difference, 2)


figure, (distance_ax, depth_ax) = plt.subplots(1, 2, figsize=(11, 4), layout="constrained")

sizes = 2 ** np.arange(5, 11)
weight_matrices = [np.random.default_rng(d).standard_normal((d, d)) for d in sizes]
for activation in ("tanh", "sign", "relu"):
    distance_ax.loglog(sizes, [compute_distance(W, activation) for W in weight_matrices], "o-", label=activation)
distance_ax.set(xlabel="d = m", ylabel="‖Σ − Σ′‖")
distance_ax.legend()


def make_deep_model(n_samples, layers):
    design = rc.RandomFeatures("sign", n_inputs=100, hidden=(400,) * (layers - 1))
    return rc.Regression(
        n_samples=n_samples, n_features=400, design=design, teacher=rc.Sparse(0.1), noise=0.05, lam=0.01
    )


rc.sweep(make_deep_model, trials=10, n_samples=np.arange(50, 901, 50), layers=[1, 2, 4]).plot("test_error", depth_ax)
figure.savefig("equivalence_and_depth.png", dpi=120)
