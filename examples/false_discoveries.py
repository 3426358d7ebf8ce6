"""False discovery proportion against true positive proportion along the Lasso path, at three noise levels."""

import numpy as np
import riskcurve as rc

model = rc.Regression(n_samples=1000, n_features=1000, teacher=rc.Mixture([0.8, 0.2], [0, 1], [0, 0]), lam=1)

curve = rc.sweep(model, trials=10, noise=[0, 0.05, 0.25], lam=np.geomspace(0.05, 1.8, 14))
ax = curve.plot("fdp", x="tpp")
ax.set(xlabel="true positive proportion", ylabel="false discovery proportion")
ax.figure.savefig("false_discoveries.png", dpi=120)
