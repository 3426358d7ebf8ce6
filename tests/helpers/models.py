"""Models that several test modules use."""

import numpy as np
import riskcurve as rc

from helpers.data import make_ar1_covariance

LASSO = rc.Regression(n_samples=500, n_features=1000, teacher=rc.Sparse(0.1), noise=0.04, lam=0.1)
TANH_LASSO = LASSO.replace(design=rc.RandomFeatures("tanh", 700), lam=0.03)
SMALL_LASSO = rc.Regression(n_samples=60, n_features=100, teacher=rc.Sparse(0.2), noise=0.1, lam=0.1)

# These are large enough for theory to hold to 2%.
FEATURE_COUNT = 400
MEDIUM_LASSO = rc.Regression(n_samples=300, n_features=FEATURE_COUNT, teacher=rc.Sparse(0.2, 5), noise=0.2, lam=0.2)
_class_mean = np.random.default_rng(0).standard_normal(FEATURE_COUNT) * (np.arange(FEATURE_COUNT) < 80) / 8
CLASS_MEANS = np.outer([-1, 1], _class_mean)
MEDIUM_CLASSES = rc.TwoClasses(n_samples=600, means=CLASS_MEANS, lam=15)

# The keys are the row names of the coverage table in docs/theory.md.
DESIGNS = {
    "IID": rc.IID(),
    "Diagonal": rc.Diagonal([4, 0.5], [0.25, 0.75]),
    "Covariance": rc.Covariance(make_ar1_covariance(FEATURE_COUNT, 0.6)),
    "RandomFeatures, odd": rc.RandomFeatures("tanh", 300),
    "RandomFeatures, not odd": rc.RandomFeatures("relu", 500),
    "RandomFeatures, hidden": rc.RandomFeatures("tanh", 400, hidden=(300, 500)),
}
