"""Accuracy of a Lasso classifier against lam, as more of the class means' entries are zero.

After Figure 2 of Tiomoko et al., "Deciphering Lasso-based Classification Through a Large Dimensional Analysis of
the Iterative Soft-Thresholding Algorithm".
"""

import matplotlib.pyplot as plt
import numpy as np
import riskcurve as rc

m = 100
lams = np.geomspace(1, 250, 14)
rng = np.random.default_rng(0)
entries = rng.standard_normal(m) / np.sqrt(m)
permutation = rng.permutation(m)

figure, ax = plt.subplots(layout="constrained")
for zero_fraction in (0.1, 0.5, 0.9):
    class_mean = entries * (permutation >= zero_fraction * m)
    model = rc.TwoClasses(n_samples=1000, means=np.outer([-1, 1], class_mean), lam=1)
    curve = rc.sweep(model, trials=40, lam=lams)
    (line,) = ax.plot(lams, 1 - curve.theory.test_error, label=f"{zero_fraction:.0%} zeros")
    ax.errorbar(lams, 1 - curve.simulation.test_error, curve.simulation.stderr.test_error, fmt="o", c=line.get_color())
ax.set(xscale="log", xlabel="lam", ylabel="accuracy", title="Lines: theory. Points: simulation")
ax.legend()
figure.savefig("sparse_means.png", dpi=120)
