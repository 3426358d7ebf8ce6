"""The peers of the forecast, which extrapolate errors measured within the pilot.

The power laws are fitted by least squares, with weights that rise with the size, as Figueroa, Zeng-Treitler, Kandula
and Ngo propose in "Predicting Sample Size Required for Classification Performance". The bounds a, c ≥ 0 and
0 ≤ b ≤ 1 keep a fit to noisy points from diverging.
"""

import numpy as np
from scipy.optimize import nnls

EXPONENTS = np.linspace(0, 1, 101)


def extrapolate_constant(sizes, errors, new_sizes):
    return np.full(len(new_sizes), errors[-1])


def extrapolate_power_law(sizes, errors, new_sizes, has_floor):
    """Fit a·n^(-b) + c, with c = 0 unless `has_floor`."""
    root_weights = np.sqrt(sizes / sizes[-1])

    def make_basis(points, exponent):
        return np.column_stack([(points / sizes[-1]) ** -exponent, np.full(len(points), float(has_floor))])

    fits = [nnls(root_weights[:, None] * make_basis(sizes, exponent), root_weights * errors) for exponent in EXPONENTS]
    best = np.argmin([residual for _, residual in fits])
    return make_basis(new_sizes, EXPONENTS[best]) @ fits[best][0]
