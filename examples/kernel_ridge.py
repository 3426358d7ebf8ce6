"""Power-law learning curves of kernel ridge regression, split into bias and variance."""

import matplotlib.pyplot as plt
import numpy as np
import riskcurve as rc

# The kernel has the eigenvalues 1/j², and the target has the variance 1/j² along eigenfunction j.
m = 100_000
design = rc.Diagonal(m / np.arange(1, m + 1) ** 2)
model = rc.Regression(n_samples=1, n_features=m, design=design, teacher=np.ones(m), noise=0.1, penalty=rc.L2(), lam=1)
sizes = np.geomspace(10, 10_000, 25)


def make_model(n_samples, lam_exponent):
    return model.replace(n_samples=n_samples, lam=m * 0.1 / n_samples**lam_exponent)


figure, axes = plt.subplots(1, 2, figsize=(11, 4), sharey=True, layout="constrained")
for ax, exponent, title in zip(
    axes, [1, 2], ["lam ∝ 1/n: the risk falls as 1/√n", "lam ∝ 1/n²: the variance stays"], strict=True
):
    theory = rc.sweep(make_model, n_samples=sizes, lam_exponent=[exponent]).theory
    for metric in ("excess_risk", "bias", "variance"):
        ax.loglog(sizes, getattr(theory, metric), label=metric)
    ax.set(xlabel="n_samples", title=title)
axes[0].legend()
figure.savefig("kernel_ridge.png", dpi=120)
