"""The core's parts of a forecast, each against a plain reference."""

import numpy as np
import pytest
import riskcurve as rc
from riskcurve import _core
from riskcurve._forecast.metrics import ErrorRate
from riskcurve._forecast.model import ModelCurve
from riskcurve._resources.context import make_context


def make_standardized_matrix(X):
    return _core.StandardizedMatrix(X, np.arange(X.shape[1]), X.mean(axis=0), X.std(axis=0), make_context(1))


def standardize(values):
    return (values - values.mean(axis=0)) / values.std(axis=0)


def compute_posterior_means(Z, y, concentrations, row_weight):
    """Return E θ, P(θ = 0) and E σ², by importance sampling of everything but θ, which has a normal integral."""
    generator = np.random.default_rng(0)
    count = 200_000
    row_count, column_count = Z.shape
    cumulative = generator.dirichlet(concentrations, count).cumsum(axis=1)
    components = (generator.random((count, column_count, 1)) > cumulative[:, None, :-1]).sum(axis=2)
    scales = np.abs(generator.standard_t(3, (count, 1))) / 2
    deviations = scales * np.sqrt(np.array([0, 1e-3, 1e-2, 0.1, 1])[components])
    noise = generator.uniform(0.05, 4, count)
    precisions = row_weight / noise
    matrices = (
        np.eye(column_count) + precisions[:, None, None] * deviations[:, :, None] * (Z.T @ Z) * deviations[:, None]
    )
    evidence = precisions[:, None] * deviations * (Z.T @ y)
    solutions = np.linalg.solve(matrices, evidence[..., None])[..., 0]
    log_weights = (
        (evidence * solutions).sum(axis=1)
        - np.linalg.slogdet(matrices)[1]
        - precisions * (y @ y)
        - (row_weight * row_count - 1) * np.log(noise)
    ) / 2
    weights = np.exp(log_weights - log_weights.max())
    weights /= weights.sum()
    return weights @ (deviations * solutions), weights @ (components == 0), weights @ noise


@pytest.mark.parametrize("row_weight", [1, 0.6])
def test_gibbs_means_match_importance_sampling(row_weight):
    generator = np.random.default_rng(1)
    X = generator.standard_normal((30, 3)) + 2
    X[:, 1] += X[:, 0]
    X[6:, 2] = 0  # stored as a sparse column
    y = standardize(standardize(X) @ [0.8, 0, 0.5] + generator.standard_normal(30))
    prior = (np.array([1, 0.5, 0.5, 0.5, 0.5]), row_weight)
    options = _core.PosteriorOptions(*prior, 4, 10_000, 100, 3, 0)
    draws = _core.sample_posterior(make_standardized_matrix(X), y, options, _core.ProgressCounter(), make_context(1))

    coefficients, zero_probabilities, noise_variance = compute_posterior_means(standardize(X), y, *prior)
    np.testing.assert_allclose(draws.coefficients.mean(axis=1), coefficients, atol=0.01)
    np.testing.assert_allclose((draws.coefficients == 0).mean(axis=1), zero_probabilities, atol=0.02)
    assert draws.noise_variances.mean() == pytest.approx(noise_variance, rel=0.02)


def estimate_covariance(X):
    folds = np.arange(len(X)) % 4
    estimate = _core.estimate_factor_covariance(make_standardized_matrix(X), folds, 0, make_context(1))
    return estimate.loadings.T @ estimate.loadings + estimate.residual_variance * np.eye(X.shape[1])


def test_covariance_of_many_rows_matches_sample_correlations():
    generator = np.random.default_rng(0)
    X = generator.standard_normal((5000, 6)) @ generator.standard_normal((6, 6))
    X[:, :2] *= X[:, :2] > X[:, :2].std(axis=0)  # stored as sparse columns
    np.testing.assert_allclose(estimate_covariance(X), np.corrcoef(X.T), atol=0.02)


def test_covariance_of_few_rows_keeps_a_factor_and_drops_sampling_noise():
    generator = np.random.default_rng(0)
    X = generator.standard_normal((80, 400)) + 0.5 * standardize(generator.standard_normal((80, 1)))
    eigenvalues = np.linalg.eigvalsh(estimate_covariance(X))
    assert eigenvalues[-1] == pytest.approx(0.2 * 400, rel=0.15)
    np.testing.assert_allclose(eigenvalues[:-1], 0.8, rtol=0.25)


@pytest.mark.parametrize("factor_count", [0, 3])
def test_learning_curve_matches_tuned_theory(factor_count):
    generator = np.random.default_rng(0)
    feature_count = 120
    teacher = generator.standard_normal(feature_count) * (np.arange(feature_count) < 15) / 4
    loadings = 0.4 * generator.standard_normal((factor_count, feature_count))
    deviations = np.repeat([1.0, 2], feature_count // 2)
    (result,) = _core.compute_learning_curves(
        _core.FactorCovariance(loadings, 0.6),
        _core.PosteriorDraws(teacher[:, None], np.array([0.3])),
        _core.LearningCurveOptions(1 / deviations, 80, 200, 0),
        _core.ProgressCounter(),
        make_context(1),
    )
    curve = ModelCurve(0.3, result.signal_variance, np.array(result.sizes), np.array(result.excess_risks))

    covariance = (loadings.T @ loadings + 0.6 * np.eye(feature_count)) * np.outer(deviations, deviations)
    for size in (100, 400, 10**6):
        model = rc.Regression(
            n_samples=size,
            n_features=feature_count,
            teacher=teacher / deviations * np.sqrt(feature_count),
            design=rc.Covariance(covariance) if factor_count else rc.Diagonal(np.diag(covariance)),
            noise=0.3,
            lam=1,
        )
        lams = np.sqrt(feature_count / size) * np.geomspace(0.1, 1.5, 9)
        expected = rc.sweep(model, lam=lams, threads=1).theory.excess_risk.min()
        assert curve.compute_errors(np.array([size])).item() - 0.3 == pytest.approx(expected, rel=0.1)


@pytest.mark.parametrize("balance", [0.5, 0.1])
def test_error_rate_matches_simulated_normal_classes(balance):
    generator = np.random.default_rng(0)
    y = (generator.random(200_000) < balance).astype(float)
    scores = 2 * y + generator.standard_normal(len(y))
    expected = min(np.mean((scores > threshold) != y) for threshold in np.linspace(0, 3, 31))
    unexplained_fraction = 1 - np.corrcoef(scores, y)[0, 1] ** 2
    assert ErrorRate(y).compute_errors(np.array([unexplained_fraction])).item() == pytest.approx(expected, abs=0.002)
