"""Trials of the models that `from_data` returns."""

import pickle

import numpy as np
import pytest
import riskcurve as rc
from scipy import sparse

GENERATOR = np.random.default_rng(0)
COUNTS = GENERATOR.poisson(0.2, (120, 30)).astype(float)
TARGETS = COUNTS[:, :5].sum(axis=1) + 3 + 0.3 * GENERATOR.standard_normal(120)
BUILDERS = {
    "regression": lambda X, **fields: rc.Regression.from_data(X, TARGETS, 40, 0.1, **fields),
    "classes": lambda X, **fields: rc.TwoClasses.from_data(X, TARGETS > 4, 40, 1, **fields),
}


def split_into_duplicates(X):
    matrix = sparse.coo_array(X)
    return sparse.coo_array((np.tile(matrix.data / 2, 2), np.tile(matrix.coords, 2)), X.shape)


@pytest.mark.parametrize("build", BUILDERS.values(), ids=BUILDERS)
@pytest.mark.parametrize("convert", [sparse.csr_matrix, sparse.csc_array, split_into_duplicates])
@pytest.mark.parametrize("fields", [{}, {"penalty": rc.L2(), "loss": rc.Huber(0.5)}], ids=str)
def test_sparse_and_dense_rows_give_equal_results(build, convert, fields):
    expected = rc.simulate(build(COUNTS, **fields), 3, tol=1e-12)
    actual = rc.simulate(pickle.loads(pickle.dumps(build(convert(COUNTS), **fields))), 3, tol=1e-12)
    for name, value in expected.to_dict().items():
        np.testing.assert_allclose(getattr(actual, name), value, atol=1e-5, err_msg=name)


@pytest.mark.parametrize("convert", [np.array, sparse.csc_array])
def test_model_is_independent_of_the_callers_matrix(convert):
    X = convert(COUNTS)
    model = BUILDERS["regression"](X)
    X *= 2
    assert model == BUILDERS["regression"](convert(COUNTS)) != BUILDERS["regression"](X)


@pytest.mark.parametrize("convert", [np.array, sparse.csr_array])
def test_regression_trial_is_a_fit_to_its_sample_scored_on_the_other_rows(convert):
    model = BUILDERS["regression"](convert(COUNTS))
    sample = model.sample(3)
    solution = rc.solve(sample.X, sample.y, model.alpha, intercept=True)
    residuals = TARGETS - COUNTS @ solution.coef / np.sqrt(30) - solution.intercept
    is_training_row = np.isin(TARGETS, sample.y)
    actual = rc.simulate(model, 1, seed=3)
    assert is_training_row.sum() == 40
    assert actual.test_error == pytest.approx(np.mean(residuals[~is_training_row] ** 2), rel=1e-4)
    expected_objective = np.mean(residuals[is_training_row] ** 2) / 2 + 0.1 * np.abs(solution.coef).mean()
    assert actual.objective == pytest.approx(expected_objective)


def test_trials_keep_a_matrix_sparse_that_would_not_fit_in_memory():
    row_count, column_count = 200_000, 300_000
    labels = np.arange(row_count) % 2
    columns = np.c_[labels, 2 + np.arange(row_count)].ravel()
    X = sparse.csr_array((np.ones(2 * row_count), columns, 2 * np.arange(row_count + 1)), (row_count, column_count))
    assert rc.simulate(rc.TwoClasses.from_data(X, labels, 100_000, 100), 1).test_error == 0


@pytest.mark.parametrize(("name", "max_size"), [("regression", 119), ("classes", 118)])
def test_n_samples_must_leave_test_rows(name, max_size):
    model = BUILDERS[name](COUNTS)
    assert np.isfinite(rc.simulate(model.replace(n_samples=max_size), 2).test_error)
    with pytest.raises(ValueError, match=f"at most {max_size}.*forecast_error"):
        model.replace(n_samples=max_size + 1)


@pytest.mark.parametrize("build", BUILDERS.values(), ids=BUILDERS)
def test_sparse_matrix_with_nan_is_rejected(build):
    with pytest.raises(ValueError, match="entries of X"):
        build(sparse.csr_array(np.where(COUNTS == 2, np.nan, COUNTS)))
