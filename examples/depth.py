"""The effect of depth on one target, which is linear in the inputs: each random layer loses a part of it."""

import matplotlib.pyplot as plt
import numpy as np
import riskcurve as rc

# A design keeps the moments of its drawn weights, so the points of a curve should share it.
designs = {layers: rc.RandomFeatures("relu", n_inputs=40, hidden=(200,) * (layers - 1)) for layers in (1, 2, 3)}


def make_model(n_samples, layers):
    design = designs[layers]
    return rc.Regression(
        n_samples=n_samples, n_features=200, design=design, teacher=rc.Latent(), noise=0.05, penalty=rc.L2(), lam=0.003
    )


curve = rc.sweep(make_model, trials=10, finite_size=True, n_samples=np.arange(50, 601, 50), layers=list(designs))
figure, (risk_ax, bias_ax) = plt.subplots(1, 2, figsize=(11, 4), layout="constrained")
curve.plot("excess_risk", risk_ax)
curve.plot("bias", bias_ax)
figure.savefig("depth.png", dpi=120)
