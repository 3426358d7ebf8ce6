"""Array types and layouts that `solve` accepts, and values that it rejects."""

import numpy as np
import pandas as pd
import pytest
import riskcurve as rc

from helpers.data import ORTHOGONAL_X, ORTHOGONAL_Y


def make_read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


ARRAY_CONVERTERS = {
    "list": np.ndarray.tolist,
    "integer": lambda array: array.astype(int),
    "float32": lambda array: array.astype(np.float32),
    "float16": lambda array: array.astype(np.float16),
    "read-only": make_read_only,
    "strided": lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
    "reversed": lambda array: array[::-1].copy()[::-1],
    "fortran": np.asfortranarray,
    "big-endian": lambda array: array.astype(">f8"),
    "big-endian float32": lambda array: array.astype(">f4"),
    "pandas": lambda array: pd.DataFrame(array) if array.ndim == 2 else pd.Series(array),
}


@pytest.mark.parametrize("array_type", ARRAY_CONVERTERS)
def test_any_array_type_is_accepted_and_left_unchanged(array_type):
    X = ARRAY_CONVERTERS[array_type](ORTHOGONAL_X)
    y = ARRAY_CONVERTERS[array_type](ORTHOGONAL_Y)
    np.testing.assert_allclose(rc.solve(X, y, 0.5, intercept=True, sample_weight=[2] * 4).coef, [2.5, -0.5])
    np.testing.assert_array_equal(X, ORTHOGONAL_X)
    np.testing.assert_array_equal(y, ORTHOGONAL_Y)
    np.testing.assert_allclose(
        rc.random_features(X, X, "identity"), ORTHOGONAL_X @ ORTHOGONAL_X.T / np.sqrt(2), atol=1e-6
    )


@pytest.mark.parametrize("nonfinite", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"intercept": True},
        {"penalty_weight": [0, 1]},
        {"penalty_weight": [np.inf, 1]},
        {"sample_weight": [1, 0, 1, 1]},
    ],
)
def test_nonfinite_input_error_names_the_argument(nonfinite, options):
    X = ORTHOGONAL_X.copy()
    y = ORTHOGONAL_Y.copy()
    X[1, 0] = y[1] = nonfinite
    for arguments, name in [
        ((X, ORTHOGONAL_Y, 0.5), "X"),
        ((ORTHOGONAL_X, y, 0.5), "y"),
        ((ORTHOGONAL_X, ORTHOGONAL_Y, nonfinite), "alpha"),
        ((ORTHOGONAL_X, ORTHOGONAL_Y, [1, nonfinite]), "alpha"),
    ]:
        with pytest.raises(ValueError, match=rf"\b{name}\b"):
            rc.solve(*arguments, **options)
    with pytest.raises(ValueError, match="Z and W"):
        rc.random_features(X, ORTHOGONAL_X, "sign")
