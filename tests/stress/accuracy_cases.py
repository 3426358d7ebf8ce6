"""Default theory against simulation, on random models at the sizes that users have."""

import numpy as np
import riskcurve as rc

from helpers.data import make_ar1_covariance
from stress.generators import choose_option, draw_log_uniform

MIN_SIZE, MAX_SIZE = 100, 2000
# Each model simulates about this many matrix entries, within these limits on the trials.
SIMULATED_ENTRY_COUNT = 2_000_000
MIN_TRIALS, MAX_TRIALS = 4, 100
RELATIVE_TOLERANCE = 0.1
ERROR_RATE_TOLERANCE = 0.015
STANDARD_ERROR_COUNT = 2


def draw_size(rng):
    return round(draw_log_uniform(rng, np.log10(MIN_SIZE), np.log10(MAX_SIZE)))


def draw_power_law(rng, m):
    variances = np.arange(1.0, m + 1) ** -rng.uniform(0.5, 2.5)
    return variances / variances.mean()


def draw_design(rng, m):
    match choose_option(rng, "iid", "power law", "common factor", "spikes", "rotated", "ar1", "features", "few inputs"):
        case "iid":
            return rc.IID(choose_option(rng, "gaussian", "rademacher", "laplace"))
        case "power law":
            return rc.Diagonal(draw_power_law(rng, m))
        case "common factor":
            correlation = rng.uniform(0.05, 0.95)
            return rc.Covariance(correlation + (1 - correlation) * np.eye(m))
        case "spikes":
            factors = rng.standard_normal((m, rng.integers(1, 6))) * draw_log_uniform(rng, -1, 0.3)
            matrix = np.eye(m) + factors @ factors.T
            return rc.Covariance(matrix / np.diag(matrix).mean())
        case "rotated":
            # A circulant matrix has the power law as its spectrum, and no feature is an eigenvector.
            column = np.fft.irfft(draw_power_law(rng, m // 2 + 1), m)
            return rc.Covariance(column[np.subtract.outer(np.arange(m), np.arange(m))] / column[0])
        case "ar1":
            return rc.Covariance(make_ar1_covariance(m, rng.uniform(-0.9, 0.95)))
        case kind:
            input_count = draw_size(rng) if kind == "features" else round(draw_log_uniform(rng, 1, 2))
            hidden = [draw_size(rng) // 2] if rng.random() < 0.15 else []
            activation = choose_option(rng, "relu", "relu", "tanh", "erf", "sign", "gelu")
            return rc.RandomFeatures(activation, input_count, hidden)


def draw_teacher(rng, design, variance):
    if isinstance(design, rc.RandomFeatures) and rng.random() < 0.5:
        return rc.Latent(variance)
    density = draw_log_uniform(rng, -1.3, 0)
    positive = rc.Mixture([1 - density, density], [0, np.sqrt(variance / density)], [0, 0])
    return choose_option(rng, *[rc.Sparse(density, variance / density)] * 5, positive)


def draw_accuracy_model(rng):
    n, m = draw_size(rng), draw_size(rng)
    design = draw_design(rng, m)
    penalty = choose_option(rng, rc.L1(), rc.L1(), rc.L2(), rc.L2(), rc.L2(), rc.ElasticNet(0.5, 0.5))
    fields = {"n_samples": n, "n_features": m, "design": design, "penalty": penalty}
    lam = draw_log_uniform(rng, -3, 0) if penalty == rc.L2() else draw_log_uniform(rng, -1.7, 0) * np.sqrt(m / n)
    if rng.random() < 0.35:
        teacher = draw_teacher(rng, design, draw_log_uniform(rng, 0, 1.3))
        loss = choose_option(rng, rc.Logistic(), rc.Logistic(), rc.Squared(), rc.Hinge())
        link = choose_option(rng, "logistic", "sign")
        return rc.Classification(teacher=teacher, lam=lam / 2, loss=loss, link=link, **fields)
    variance = draw_log_uniform(rng, -2, 0)
    noise = choose_option(rng, *[variance] * 6, rc.Mixture([0.9, 0.1], [0, 1], [variance, 10 * variance]))
    loss = choose_option(rng, *[rc.Squared()] * 4, rc.Huber(draw_log_uniform(rng, -0.5, 0.3)), rc.Absolute())
    return rc.Regression(teacher=draw_teacher(rng, design, 1), lam=lam, noise=noise, loss=loss, **fields)


def simulate_within_budget(model):
    trials = SIMULATED_ENTRY_COUNT // (model.n_samples * model.n_features)
    return rc.simulate(model, int(np.clip(trials, MIN_TRIALS, MAX_TRIALS)), tol=1e-5)


def compute_tolerance(model, expected, standard_error):
    absolute = ERROR_RATE_TOLERANCE if isinstance(model, rc.Classification) else 0
    return max(RELATIVE_TOLERANCE * expected, absolute) + STANDARD_ERROR_COUNT * standard_error


def check_accuracy(rng, log):
    model = draw_accuracy_model(rng)
    prediction, simulation = rc.theory(model), simulate_within_budget(model)
    standard_error = np.hypot(prediction.stderr.test_error, simulation.stderr.test_error)
    tolerance = compute_tolerance(model, simulation.test_error, standard_error)
    log(repr(model)[:500])
    assert abs(prediction.test_error - simulation.test_error) <= tolerance, (
        f"inaccurate: predicted {prediction.test_error:.4g}, simulated {simulation.test_error:.4g} ± {tolerance:.2g}"
    )
