"""Basis pursuit with a few strong features and many weak ones: its risk falls with the weak features' variance.

After Bosch, Panahi and Özcelikkale, "Double Descent in Feature Selection: Revisiting LASSO and Basis Pursuit".
"""

import matplotlib.pyplot as plt
import numpy as np
import riskcurve as rc


def make_model(n_features, weak_variance):
    strong_fraction = 40 / n_features
    return rc.Regression(
        n_samples=300,
        n_features=n_features,
        design=rc.Diagonal([1, weak_variance], [strong_fraction, 1 - strong_fraction]),
        teacher=[rc.Sparse(1, variance=1 / strong_fraction), rc.Sparse(0, tail=0.01)],
        noise=0.1,
        lam=0,
    )


feature_counts = np.r_[75:500:50, 500:1501:100]
curve = rc.sweep(make_model, trials=30, n_features=feature_counts, weak_variance=[1, 0.1, 0.01])
figure, (risk_ax, tpp_ax) = plt.subplots(1, 2, figsize=(11, 4), layout="constrained")
curve.plot("excess_risk", risk_ax).set(yscale="log")
curve.plot("tpp", tpp_ax)
figure.savefig("strong_and_weak.png", dpi=120)
