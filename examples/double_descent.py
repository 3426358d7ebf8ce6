"""Double descent of the Lasso's risk, and its sparsity, against m/n. lam = 0 is basis pursuit for m > n."""

import matplotlib.pyplot as plt
import numpy as np
import riskcurve as rc

n = 400


def make_model(ratio, lam):
    return rc.Regression(n_samples=n, n_features=round(ratio * n), teacher=rc.Sparse(0.1), noise=0.04, lam=lam)


curve = rc.sweep(make_model, trials=10, ratio=np.arange(0.15, 4, 0.1), lam=[0, 0.003, 0.02, 0.1])
figure, (error_ax, density_ax) = plt.subplots(1, 2, figsize=(11, 4), layout="constrained")
curve.plot("test_error", error_ax).set(xlabel="m/n", yscale="log")
curve.plot("density", density_ax).set(xlabel="m/n")
figure.savefig("double_descent.png", dpi=120)
