"""Huber's loss against the squared loss by the fraction of outliers, each at its optimal lam."""

import numpy as np
import riskcurve as rc

LOSSES = {"squared": rc.Squared(), "Huber": rc.Huber(0.3)}


def make_tuned_model(outlier_fraction, loss):
    noise = rc.Mixture([1 - outlier_fraction, outlier_fraction], [0, 0], [0.04, 9])
    model = rc.Regression(
        n_samples=600, n_features=400, teacher=rc.Sparse(0.1, 10), noise=noise, loss=LOSSES[loss], lam=1
    )
    return rc.optimize(model, "lam")


ax = rc.sweep(make_tuned_model, trials=20, outlier_fraction=np.linspace(0, 0.3, 11), loss=LOSSES).plot("excess_risk")
ax.set_xlabel("fraction of outliers")
ax.figure.savefig("outliers.png", dpi=120)
