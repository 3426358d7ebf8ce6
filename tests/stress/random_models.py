"""Random models. Repeating an option in `choose_option` increases its probability."""

import numpy as np
import riskcurve as rc

from helpers.data import make_ar1_covariance
from helpers.kinked_reference import KINKED_LOSSES
from stress.generators import choose_option, draw_log_uniform, draw_matrix, draw_penalty


def draw_classification(rng, parameters):
    huber = rc.Huber(draw_log_uniform(rng, -1.5, 1))
    loss = choose_option(rng, rc.Logistic(), rc.Logistic(), rc.Squared(), huber, *KINKED_LOSSES)
    return rc.Classification(link=choose_option(rng, "logistic", "sign"), loss=loss, **parameters)


def draw_class_means(rng, m, max_exponent):
    return rng.standard_normal((2, m)) * draw_log_uniform(rng, -2, max_exponent) * (rng.random(m) < rng.random())


def draw_gamma(rng):
    """Draw the ratio of features to samples."""
    moderate = draw_log_uniform(rng, -1, 1)
    extreme = draw_log_uniform(rng, -4, 4)
    near_threshold = 1 + choose_option(rng, 0, -1, 1) * draw_log_uniform(rng, -9, -1)
    return choose_option(rng, *[moderate] * 3, *[extreme] * 2, near_threshold)


def draw_teacher(rng):
    density = choose_option(rng, 0, 1, rng.random(), draw_log_uniform(rng, -4, 0))
    variance = draw_log_uniform(rng, -2, 2)
    tail = choose_option(rng, 0, 0, draw_log_uniform(rng, -6, -1))
    weights = rng.dirichlet([1] * 3)
    mixture = rc.Mixture(weights, [0, 1, -draw_log_uniform(rng, -2, 2)], [0, 0, choose_option(rng, 0, 1)])
    return choose_option(rng, rc.Sparse(density, variance, tail), mixture)


def draw_design(rng, gamma):
    activation = choose_option(rng, "tanh", "erf", "sign", "relu", "abs", "identity", "sigmoid")
    hidden = [gamma * draw_log_uniform(rng, -1, 1) for _ in range(choose_option(rng, 0, 0, 1, 3))]
    features = rc.RandomFeatures(activation, gamma * draw_log_uniform(rng, -2, 2), hidden)
    diagonal = rc.Diagonal([draw_log_uniform(rng, -3, 3), 1], rng.dirichlet([1, 1]))
    return choose_option(rng, rc.IID(), features, diagonal)


def draw_asymptotic_classes(rng, gamma, lam, penalty):
    m = int(rng.integers(1, 40))
    huber = rc.Huber(draw_log_uniform(rng, -1, 1))
    return rc.TwoClasses(
        n_samples=m / gamma,
        means=draw_class_means(rng, m, 0.5),
        loss=choose_option(rng, rc.Squared(), rc.Squared(), rc.Logistic(), huber, *KINKED_LOSSES),
        balance=rng.uniform(0.02, 0.98),
        intercept=rng.random() < 0.5,
        penalty=penalty,
        lam=lam * np.sqrt(m / gamma),
    )


def draw_asymptotic_model(rng):
    """Draw a model with real-valued sizes and a deterministic theory."""
    gamma = draw_gamma(rng)
    lam = choose_option(rng, *[draw_log_uniform(rng, -3, 1)] * 4, *[draw_log_uniform(rng, -9, 4)] * 3, 0, 0, np.inf)
    penalty = draw_penalty(rng, 0.03)
    selector = rng.random()
    if selector < 0.08:
        return draw_asymptotic_classes(rng, gamma, lam, penalty)
    teacher = draw_teacher(rng)
    design = draw_design(rng, gamma)
    if isinstance(design, rc.RandomFeatures) and rng.random() < 0.3:
        teacher = rc.Latent(draw_log_uniform(rng, -2, 2))
    parameters = {"n_samples": 1, "n_features": gamma, "teacher": teacher, "design": design}
    parameters |= {"penalty": penalty, "lam": lam}
    if selector < 0.2:
        return draw_classification(rng, parameters)
    outliers = rc.Mixture([0.9, 0.1], [0, 1], [0.01, 9])
    noise = choose_option(rng, 0, draw_log_uniform(rng, -6, 2), draw_log_uniform(rng, -2, 0), outliers)
    loss = (
        choose_option(rng, rc.Huber(draw_log_uniform(rng, -2, 1)), rc.Absolute()) if selector < 0.35 else rc.Squared()
    )
    return rc.Regression(noise=noise, loss=loss, **parameters)


def draw_covariance(rng, m):
    _, X = draw_matrix(rng, choose_option(rng, 1 + m // 2, 3 * m), m)
    empirical = X.T @ X / (X**2).sum() * m if X.any() else np.eye(m)
    return choose_option(rng, make_ar1_covariance(m, rng.uniform(-0.95, 0.95)), empirical)


def draw_finite_classes(rng, m, parameters, uses_monte_carlo, uses_data):
    means = draw_class_means(rng, m, 0)
    intercept = rng.random() < 0.5
    if uses_data:
        row_count = 2 * parameters["n_samples"] + 20
        labels = np.arange(row_count) % choose_option(rng, 2, 3) == 0
        _, X = draw_matrix(rng, row_count, m)
        return rc.TwoClasses.from_data(X + X.std() * means[1 * labels], labels, intercept=intercept, **parameters)
    covariances = [draw_covariance(rng, m), draw_covariance(rng, m)] if uses_monte_carlo else None
    balance = rng.uniform(0.2, 0.8)
    return rc.TwoClasses(means=means, covariances=covariances, balance=balance, intercept=intercept, **parameters)


def draw_finite_design(rng, m, uses_monte_carlo):
    activation = choose_option(rng, "tanh", "relu", "sign", "identity")
    features = rc.RandomFeatures(activation, int(draw_log_uniform(rng, 0, 2)))
    iid = rc.IID(choose_option(rng, "gaussian", "rademacher", "laplace"))
    design = choose_option(rng, iid, features, rc.GaussianSurrogate(features))
    return rc.Covariance(draw_covariance(rng, m)) if uses_monte_carlo else design


def draw_finite_model(rng, uses_monte_carlo):
    """Draw a model with integer sizes. With `uses_monte_carlo`, it has covariance matrices or real data."""
    m = int(draw_log_uniform(rng, 0.5, 1.9))
    n = max(4, choose_option(rng, m, m + 1, m - 1, *[round(m * draw_log_uniform(rng, -1, 1))] * 5))
    lam = choose_option(rng, *[draw_log_uniform(rng, -2, 1)] * 4, *[draw_log_uniform(rng, -9, 3)] * 2, 0, np.inf)
    # A Monte Carlo theory makes thousands of fits, which take minutes with a numerical prox.
    penalty = draw_penalty(rng, 0.02, prox_probability=1 if uses_monte_carlo else 0.7)
    parameters = {"n_samples": n, "lam": lam, "penalty": penalty}
    selector = rng.random()
    if selector < 0.5:
        return draw_finite_classes(rng, m, parameters, uses_monte_carlo, uses_data=uses_monte_carlo and selector < 0.25)
    parameters["n_features"] = m
    parameters["design"] = draw_finite_design(rng, m, uses_monte_carlo)
    parameters["teacher"] = rc.Sparse(choose_option(rng, 1, rng.random()), draw_log_uniform(rng, -1, 1))
    if selector < 0.65:
        return draw_classification(rng, parameters)
    loss = choose_option(rng, rc.Huber(draw_log_uniform(rng, -1, 1)), rc.Absolute()) if selector < 0.8 else rc.Squared()
    return rc.Regression(noise=choose_option(rng, 0, draw_log_uniform(rng, -3, 1), 0.1), loss=loss, **parameters)
