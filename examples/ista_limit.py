"""Theory over simulation at each iteration: the test error of three methods, and one coefficient of a classifier."""

import matplotlib.pyplot as plt
import numpy as np
import riskcurve as rc

iterations = np.arange(1, 51)
figure, (error_ax, coef_ax) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")

# A fixed teacher removes the variation of its norm between trials.
teacher = np.random.default_rng(0).standard_normal(2000) * (np.arange(2000) < 200)
lasso = rc.Regression(n_samples=1000, n_features=2000, teacher=teacher, noise=0.04, lam=0.1)
for method in ("ista", "fista", "amp"):
    curve = rc.sweep(lasso, trials=20, method=method, n_iterations=iterations)
    (line,) = error_ax.plot(iterations, curve.theory.test_error, label=method)
    errors = curve.simulation.stderr.test_error
    error_ax.errorbar(iterations, curve.simulation.test_error, errors, fmt=".", color=line.get_color())
error_ax.axhline(rc.theory(lasso).test_error, color="black", linestyle="--", label="minimizer")
error_ax.set(xscale="log", xlabel="iteration", ylabel="test_error", title="Theory (lines) and simulation (points)")
error_ax.legend()

class_mean = 0.25 * (np.arange(400) < 20)
classifier = rc.TwoClasses(n_samples=300, means=[-class_mean, class_mean], lam=15)
curve = rc.sweep(classifier, trials=400, method="ista", n_iterations=iterations)
mean, std = curve.theory.coef_mean[:, 0], curve.theory.coef_std[:, 0]
coef_ax.plot(iterations, mean, label="theory")
coef_ax.fill_between(iterations, mean - std, mean + std, alpha=0.2)
mean, std = curve.simulation.coef_mean[:, 0], curve.simulation.coef_std[:, 0]
coef_ax.errorbar(iterations, mean, std, fmt=".", color="black", elinewidth=0.5, label="simulation")
coef_ax.set(xscale="log", xlabel="iteration", ylabel="first coefficient", title="ISTA: mean ± standard deviation")
coef_ax.legend()
figure.savefig("ista_limit.png", dpi=120)
