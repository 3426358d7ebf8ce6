"""The elastic net on tanh features against m/n: theory and simulation.

After Bosch, Panahi, Özcelikkale and Dubhashi, "Random Features Model with General Convex Regularization: A Fine
Grained Analysis with Precise Asymptotic Learning Curves".
"""

import matplotlib.pyplot as plt
import numpy as np
import riskcurve as rc

n = 300


def make_model(ratio, l1):
    return rc.Regression(
        n_samples=n,
        n_features=round(ratio * n),
        design=rc.RandomFeatures("tanh", n_inputs=n),
        teacher=rc.Sparse(0.2),
        noise=0.05,
        penalty=rc.ElasticNet(l1, 0.001),
        lam=1,
    )


curve = rc.sweep(make_model, trials=10, ratio=np.arange(0.2, 3.1, 0.2), l1=[0.001, 0.01, 0.05])
figure, panels = plt.subplots(1, 3, figsize=(14, 4), layout="constrained")
for metric, ax in zip(("train_error", "test_error", "density"), panels, strict=True):
    curve.plot(metric, ax).set(xlabel="m/n")
figure.savefig("random_features.png", dpi=120)
