"""The Donoho-Tanner phase transition of basis pursuit, over the simulated rate of exact recovery."""

import matplotlib.pyplot as plt
import numpy as np
import riskcurve as rc

m = 200


def make_model(n_over_m, nonzeros_over_n):
    teacher = rc.Sparse(nonzeros_over_n * n_over_m)
    return rc.Regression(n_samples=round(n_over_m * m), n_features=m, teacher=teacher, lam=0)


coarse_grid = np.arange(0.05, 1, 0.05)
fine_grid = np.arange(0.005, 1, 0.005)
simulation = rc.sweep(make_model, trials=20, n_over_m=coarse_grid, nonzeros_over_n=coarse_grid).simulation
recovery_rate = (simulation.samples.estimation_error < 1e-12).mean(axis=-1)
is_recovered = rc.sweep(make_model, n_over_m=coarse_grid, nonzeros_over_n=fine_grid).theory.test_error == 0

figure, ax = plt.subplots(layout="constrained")
figure.colorbar(ax.pcolormesh(coarse_grid, coarse_grid, recovery_rate.T), label="fraction of trials recovered")
ax.plot(coarse_grid, fine_grid[is_recovered.sum(axis=1)], color="red", label="theory")
ax.set(xlabel="n/m", ylabel="nonzeros/n")
ax.legend()
figure.savefig("donoho_tanner.png", dpi=120)
