"""One risk curve from real random features, their Gaussian surrogate, the auxiliary problem, and theory."""

import matplotlib.pyplot as plt
import numpy as np
import riskcurve as rc

design = rc.RandomFeatures("sign", n_inputs=200)
model = rc.Regression(n_samples=200, n_features=200, design=design, teacher=rc.Sparse(0.1), noise=0.05, lam=0.01)
simulated_widths = np.arange(50, 601, 50)

figure, ax = plt.subplots(layout="constrained")
theory_widths = np.arange(30, 621)
ax.plot(theory_widths, rc.sweep(model, n_features=theory_widths).theory.test_error, color="black", label="theory")
for marker_offset, label, variant, method in [
    (-7, "real features", model, "auto"),
    (0, "Gaussian surrogate", model.replace(design=rc.GaussianSurrogate(design)), "auto"),
    (7, "auxiliary problem", model, "auxiliary"),
]:
    simulated = rc.sweep(variant, trials=20, method=method, n_features=simulated_widths).simulation
    ax.errorbar(
        simulated_widths + marker_offset, simulated.test_error, simulated.stderr.test_error, fmt="o", ms=4, label=label
    )
ax.set(xlabel="n_features", ylabel="test_error")
ax.legend()
figure.savefig("universality.png", dpi=120)
