"""Excess risk of basis pursuit and the tuned Lasso, relative to minimum-norm least squares, over density and m/n."""

import matplotlib.pyplot as plt
import numpy as np
import riskcurve as rc


def make_model(ratio, density):
    return rc.Regression(n_samples=1, n_features=ratio, teacher=rc.Sparse(density, 1 / density), noise=0.05, lam=0)


axes = {"ratio": np.geomspace(1.1, 30, 40), "density": np.geomspace(0.003, 1, 40)}
minimum_norm_risk = rc.sweep(lambda **point: make_model(**point).replace(penalty=rc.L2()), **axes).theory.excess_risk
model_factories = {"Basis pursuit": make_model, "Tuned Lasso": lambda **point: rc.optimize(make_model(**point))}

figure, panels = plt.subplots(1, 2, figsize=(11, 4), layout="constrained")
for ax, (title, model_factory) in zip(panels, model_factories.items(), strict=True):
    log_risk_ratio = np.log10(minimum_norm_risk / rc.sweep(model_factory, **axes).theory.excess_risk).T
    ax.set(xscale="log", yscale="log", xlabel="m/n", ylabel="density", title=f"{title} has the lower risk where blue")
    ax.set_xticks([2, 5, 10, 20], ["2", "5", "10", "20"])
    ax.minorticks_off()
    mesh = ax.pcolormesh(*axes.values(), log_risk_ratio, cmap="RdBu", vmin=-1.5, vmax=1.5)
    ax.contour(*axes.values(), log_risk_ratio, [0], colors="black")
figure.colorbar(mesh, label="log10(minimum-norm excess risk / this excess risk)")
figure.savefig("lasso_against_least_squares.png", dpi=120)
