"""Tuning lam at each size removes the double-descent peak."""

import numpy as np
import riskcurve as rc


def make_model(n_samples, lam):
    model = rc.Regression(n_samples=n_samples, n_features=400, teacher=rc.Sparse(0.2), noise=0.1, lam=0)
    return rc.optimize(model, "lam") if lam == "tuned" else model.replace(lam=lam)


curve = rc.sweep(make_model, trials=10, n_samples=np.arange(40, 1001, 40), lam=[0.003, 0.03, "tuned"])
ax = curve.plot("test_error")
ax.figure.savefig("tuning.png", dpi=120)
