"""The fixed-point equations of docs/theory.md, solved by SciPy's `root`: the peers for `theory`."""

import numpy as np
from scipy import optimize, special

NODES, WEIGHTS = np.polynomial.hermite_e.hermegauss(80)
WEIGHTS = WEIGHTS / WEIGHTS.sum()


def normal_pdf(x):
    return np.exp(-x * x / 2) / np.sqrt(2 * np.pi)


def compute_soft_threshold_moments(density, variance, c, tau, threshold):
    """Return P(θ̂ ≠ 0), E θ*θ̂ and E θ̂², where θ̂ soft-thresholds c·θ* + tau·g and θ* is Gauss-Bernoulli."""
    std = np.sqrt(np.array([c * c * variance, 0]) + tau**2)
    weights = np.array([density, 1 - density])
    cutoff = threshold / std
    tail_probability = 2 * special.ndtr(-cutoff)
    overlap = density * c * variance * tail_probability[0]
    second_moments = std**2 * ((1 + cutoff * cutoff) * tail_probability - 2 * cutoff * normal_pdf(cutoff))
    return weights @ tail_probability, overlap, weights @ second_moments


def predict_lasso_test_error(gamma, density, noise, lam):
    def compute_residuals(log_unknowns):
        threshold, tau = np.exp(log_unknowns)
        dof, overlap, second_moment = compute_soft_threshold_moments(density, 1, 1, tau, threshold)
        test_error = noise + density - 2 * overlap + second_moment
        return [threshold * (1 - gamma * dof) - lam, tau**2 - gamma * test_error]

    log_tau = optimize.root(compute_residuals, np.log([lam + 0.5, 0.5])).x[1]
    return np.exp(2 * log_tau) / gamma


def compute_logistic_prox_gradient(center, step_size):
    """Return the negative gradient of the logistic loss at its prox, for the label +1, by Newton's method."""
    score = np.clip(0, center, center + step_size)
    for _ in range(50):
        gradient = special.expit(-score)
        update = (score - center - step_size * gradient) / (1 + step_size * gradient * (1 - gradient))
        score = score - update
        if np.abs(update).max() < 1e-9:
            break
    return gradient


def predict_logistic_density(gamma, density, variance, lam):
    """Return the density of the ℓ1 logistic fit, to about 1e-6, by Gauss-Hermite quadrature over both scores."""
    teacher_variance = density * variance
    teacher_score = np.sqrt(teacher_variance) * NODES[:, None]
    probability = special.expit(teacher_score)
    weights = 2 * np.outer(WEIGHTS, WEIGHTS) * probability

    def compute_moments(log_unknowns):
        kappa, c, q = np.exp(log_unknowns)
        return compute_soft_threshold_moments(density, variance, c, q * np.sqrt(gamma), lam / kappa)

    def compute_residuals(log_unknowns):
        dof, overlap, second_moment = compute_moments(log_unknowns)
        conditional_std = np.sqrt(second_moment - overlap**2 / teacher_variance)
        student_score = overlap / teacher_variance * teacher_score + conditional_std * NODES
        step_size = gamma * dof / np.exp(log_unknowns[0])
        gradient = compute_logistic_prox_gradient(student_score, step_size)
        hessian = gradient * (1 - gradient)
        kappa = np.sum(weights * hessian / (1 + step_size * hessian))
        c = np.sum(weights * (1 - probability) * gradient) / kappa
        q = np.sqrt(np.sum(weights * gradient * gradient)) / kappa
        return np.log([kappa, c, q]) - log_unknowns

    return compute_moments(optimize.root(compute_residuals, np.log([0.1, 1, 3])).x)[0]
