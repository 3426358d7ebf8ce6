"""A sparse matrix gives the result of the dense one."""

import numpy as np
import pytest
import riskcurve as rc
from scipy import sparse

from helpers.data import LOSSES, make_labels


def make_sparse_problem(n, m):
    """Return counts with an empty column, a constant one and a repeated one, and their labels."""
    rng = np.random.default_rng(n)
    X = 1.0 * rng.poisson(1.5 / np.arange(1, m + 1) ** 0.7, (n, m))
    X[:, -3:] = np.column_stack([np.zeros(n), np.ones(n), X[:, 0]])
    return X, X[:, :10] @ rng.standard_normal(10) + 0.3 * rng.standard_normal(n)


def make_noncanonical_csr(X, index_type):
    """Store each entry as two halves, with the columns in decreasing order, and some zeros too."""
    rows, reversed_columns = np.nonzero((X != 0)[:, ::-1] | np.eye(*X.shape, dtype=bool))
    columns = X.shape[1] - 1 - reversed_columns
    matrix = sparse.csr_array(X.shape)
    matrix.data = np.repeat(X[rows, columns] / 2, 2)
    matrix.indices = np.repeat(columns, 2).astype(index_type)
    matrix.indptr = 2 * np.searchsorted(rows, np.arange(len(X) + 1)).astype(index_type)
    return matrix


@pytest.mark.parametrize(
    "container",
    [sparse.csr_array, sparse.csc_array, sparse.coo_array, sparse.csr_matrix, sparse.csc_matrix, sparse.coo_matrix],
)
@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.int16])
def test_every_format_matches_the_dense_matrix(container, dtype):
    X, y = make_sparse_problem(40, 60)
    actual = rc.solve(container(X.astype(dtype)), y, 0.05, rc.ElasticNet(1, 0.1), tol=1e-12)
    np.testing.assert_allclose(actual.coef, rc.solve(X, y, 0.05, rc.ElasticNet(1, 0.1), tol=1e-12).coef, atol=1e-5)


@pytest.mark.parametrize("index_type", [np.int32, np.int64])
@pytest.mark.parametrize("is_transposed", [False, True])
def test_noncanonical_storage_is_read_and_not_changed(index_type, is_transposed):
    X, y = make_sparse_problem(40, 60)
    matrix = make_noncanonical_csr(X.T, index_type).T if is_transposed else make_noncanonical_csr(X, index_type)
    original = matrix.copy()
    np.testing.assert_allclose(X @ rc.solve(matrix, y, 0.05).coef, X @ rc.solve(X, y, 0.05).coef, atol=1e-4)
    for name in ("data", "indices", "indptr"):
        np.testing.assert_array_equal(getattr(matrix, name), getattr(original, name))


@pytest.mark.parametrize("shape", [(60, 150), (200, 30)])
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("penalty", [rc.L1(), rc.ElasticNet(1, 1), rc.ElasticNet(0, 1), rc.Bridge(1.5)])
@pytest.mark.parametrize("is_weighted", [False, True])
def test_every_objective_matches_the_dense_matrix(shape, loss, penalty, is_weighted):
    X, y = make_sparse_problem(*shape)
    options = {"tol": 1e-11}
    if is_weighted:
        penalty_weight = np.r_[1, 0, np.inf, np.linspace(0.5, 2, shape[1] - 3)]
        options |= {"intercept": True, "sample_weight": np.arange(len(y)) % 4, "penalty_weight": penalty_weight}
    is_kept = options.get("sample_weight", np.ones(len(y))) > 0
    solutions = [
        rc.solve(x, make_labels(y, loss), [0.1, 0.02], penalty, loss, **options) for x in (sparse.csr_array(X), X)
    ]
    actual, expected = (X[is_kept] @ solution.coef.T + solution.intercept for solution in solutions)
    np.testing.assert_allclose(actual, expected, atol=1e-3)


def test_matrix_too_large_to_be_dense_is_solved():
    size = 300_000
    y = np.zeros(size)
    y[:3] = [5, -4, 0.5]
    coef = rc.solve(sparse.eye_array(size, format="csr"), y, 1 / size, intercept=True).coef
    np.testing.assert_allclose(coef[:3], [4, -3, 0], atol=1e-4)
    assert np.count_nonzero(coef) == 2


@pytest.mark.parametrize("nonfinite", [np.nan, np.inf])
def test_nonfinite_entry_is_refused(nonfinite):
    with pytest.raises(ValueError, match="finite"):
        rc.solve(sparse.csr_array([[1, 0], [0, nonfinite]]), [1, 2], 0.1)
