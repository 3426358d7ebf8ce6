"""`compute_bayes_error` against published values, tuned estimators and a simulation of message passing."""

import pickle
import re
from pathlib import Path

import numpy as np
import pytest
import riskcurve as rc
from matplotlib.figure import Figure
from scipy.special import expit, log_ndtr, ndtr
from scipy.stats import norm

SPARSE = rc.Regression(n_samples=500, n_features=1000, teacher=rc.Sparse(0.1), noise=0.04, lam=0.1)
HARD = SPARSE.replace(n_samples=250, teacher=rc.Sparse(0.15), noise=1e-5)
SIGNS = rc.Mixture([0.5, 0.5], [-1, 1], [0, 0])
PERCEPTRON = rc.Classification(n_samples=1000, n_features=1000, teacher=rc.Sparse(1), link="sign", lam=0.1)


def compute_errors(model, **changes):
    bayes = rc.compute_bayes_error(model.replace(**changes))
    return bayes.test_error, bayes.message_passing_error


def test_values_match_an_independent_implementation():
    assert compute_errors(SPARSE) == pytest.approx((0.0672424, 0.0672424), rel=1e-6)
    assert compute_errors(HARD) == pytest.approx((3.1345e-5, 0.061109), rel=2e-5)


@pytest.mark.parametrize("ratio", [1e4, 1e9])
def test_perceptron_error_tends_to_that_of_opper_and_haussler(ratio):
    test_error, _ = compute_errors(PERCEPTRON, n_samples=1000 * ratio)
    assert test_error * ratio == pytest.approx(0.442, abs=5e-4)


def test_binary_perceptron_has_its_published_transitions():
    """Barbier et al. give 1.249 and 1.493 samples per feature, and Györgyi 1.245 and 1.492."""
    errors = np.array([compute_errors(PERCEPTRON, teacher=SIGNS, n_samples=n) for n in (1240, 1250, 1490, 1495)])
    assert (errors > 0).tolist() == [[True, True], [False, True], [False, True], [False, False]]


def test_noiseless_recovery_has_its_published_transitions():
    """At density 0.4, Krzakala et al. give 0.59 samples per feature for message passing."""
    model = SPARSE.replace(teacher=rc.Sparse(0.4), noise=0)
    errors = np.array([compute_errors(model, n_samples=n) for n in (399, 401, 585, 595)])
    assert (errors > 0).tolist() == [[True, True], [False, True], [False, True], [False, False]]


@pytest.mark.parametrize("n_samples", [100, 999, 1000, 5000])
@pytest.mark.parametrize("noise", [0, 1e-6, 0.3])
def test_normal_teacher_gives_tuned_ridge(n_samples, noise):
    model = SPARSE.replace(n_samples=n_samples, teacher=rc.Sparse(1, 2), noise=noise, penalty=rc.L2())
    expected = rc.theory(model.replace(lam=noise * 1000 / n_samples / 2)).test_error
    assert compute_errors(model) == pytest.approx((expected, expected), rel=1e-7, abs=1e-12)


@pytest.mark.parametrize("n_samples", [100, 300, 3000])
@pytest.mark.parametrize(
    "model",
    [
        HARD,
        SPARSE.replace(teacher=rc.Mixture([0.8, 0.2], [0, 2], [0, 0.1])),
        PERCEPTRON.replace(teacher=rc.Sparse(0.1)),
        PERCEPTRON.replace(teacher=rc.Sparse(0.1, 50), link="logistic"),
    ],
)
def test_errors_are_below_the_tuned_lasso(model, n_samples):
    tuned = rc.optimize(model.replace(n_samples=n_samples), finite_size=False)
    test_error, message_passing_error = compute_errors(tuned)
    assert 0 < test_error <= message_passing_error < rc.theory(tuned, finite_size=False).test_error


def test_teacher_of_three_scales_takes_each_branch_in_turn():
    model = SPARSE.replace(teacher=rc.Mixture([0.1, 0.1, 0.8], [0, 0, 0], [1, 1e-7, 0]), noise=1e-14)
    errors = np.array([compute_errors(model, n_samples=n) for n in range(90, 400, 10)])
    assert np.all(np.diff(errors, axis=0) < 0)
    # The middle branch has the error of the small coefficients, while message passing is still on the first.
    assert np.any((errors[:, 0] > 1e-9) & (errors[:, 0] < 1e-6) & (errors[:, 1] > 1e-3))
    assert errors[-1, 1] < 1e-12


def test_known_teacher_leaves_only_the_noise():
    assert compute_errors(SPARSE, teacher=rc.Sparse(0)) == (0.04, 0.04)
    assert compute_errors(PERCEPTRON, teacher=rc.Mixture([1], [2], [0])) == (0, 0)
    assert compute_errors(PERCEPTRON, teacher=rc.Sparse(0), link="logistic") == (0.5, 0.5)


def test_teacher_vector_stands_for_the_distribution_of_its_entries():
    assert compute_errors(SPARSE, teacher=np.resize([-1, 1], 1000)) == compute_errors(SPARSE, teacher=SIGNS)


def compute_label_score(model, y, mean, variance):
    """Return ∂ log P(y | mean)/∂mean, for a teacher's score N(mean, variance)."""
    if isinstance(model, rc.Regression):
        return (y - mean) / (variance + model.noise)
    if model.link == "sign":
        margin = y * mean / variance**0.5
        return y * np.exp(norm.logpdf(margin) - log_ndtr(margin)) / variance**0.5
    nodes, weights = np.polynomial.hermite_e.hermegauss(40)
    probability = expit(y[:, None] * (mean[:, None] + variance**0.5 * nodes))
    return y * ((probability * (1 - probability)) @ weights) / (probability @ weights)


def simulate_message_passing(model, seed):
    """Return the test error of Rangan's generalized message passing, with the posterior mean of a `Sparse` teacher."""
    data = model.sample(seed)
    # The realized prior removes most of the variation between trials.
    density, slab_variance = np.mean(data.coef != 0), np.mean(data.coef[data.coef != 0] ** 2)
    coef, scores, variance = np.zeros(model.n_features), np.zeros(model.n_samples), density * slab_variance
    for _ in range(30):
        scores = compute_label_score(model, data.y, data.X @ coef - variance * scores, variance)
        tau_squared = model.n_features / (scores @ scores)
        inputs = coef + tau_squared * (scores @ data.X)
        gain = slab_variance / (slab_variance + tau_squared)
        probability = expit(np.log(density / (1 - density)) + (np.log1p(-gain) + gain * inputs**2 / tau_squared) / 2)
        coef = probability * gain * inputs
        variance = np.mean(probability * (gain * tau_squared + (gain * inputs) ** 2) - coef**2)
    if isinstance(model, rc.Regression):
        return model.noise + np.mean((coef - data.coef) ** 2)
    z = norm.ppf((np.arange(4000) + 0.5) / 4000)
    correlation = coef @ data.coef / np.linalg.norm(coef) / np.linalg.norm(data.coef)
    positive = z > 0 if model.link == "sign" else expit(z * np.mean(data.coef**2) ** 0.5)
    return 2 * np.mean(positive * ndtr(-z * correlation / (1 - correlation**2) ** 0.5))


@pytest.mark.parametrize(
    "model",
    [
        SPARSE,
        HARD.replace(n_samples=400, n_features=2000),
        PERCEPTRON.replace(n_samples=600, teacher=rc.Sparse(0.2)),
        PERCEPTRON.replace(n_samples=600, teacher=rc.Sparse(0.2, 20), link="logistic"),
    ],
)
def test_message_passing_error_matches_its_simulation(model):
    errors = [simulate_message_passing(model, seed) for seed in range(24)]
    standard_error = np.std(errors, ddof=1) / len(errors) ** 0.5
    _, expected = compute_errors(model)
    assert standard_error < 0.04 * expected
    assert np.mean(errors) == pytest.approx(expected, abs=3 * standard_error + 0.02 * expected)


DOCUMENTED_MODELS = {
    "Regression with normal noise, or none": [
        SPARSE,
        SPARSE.replace(noise=0),
        SPARSE.replace(noise=rc.Mixture([1], [0], [2])),
    ],
    "Classification with either link": [PERCEPTRON, PERCEPTRON.replace(link="logistic")],
    "IID entries of any distribution": [SPARSE.replace(design=rc.IID("laplace"))],
    "A teacher vector of up to 100 distinct values": [SPARSE.replace(teacher=np.arange(1000) % 3)],
    "Any other teacher vector": [SPARSE.replace(teacher=np.arange(1000) % 101)],
    "Any other noise": [
        SPARSE.replace(noise=rc.Mixture([0.9, 0.1], [0, 0], [1, 9])),
        SPARSE.replace(noise=rc.Mixture([1], [1], [1])),
    ],
    "Any other design": [
        SPARSE.replace(design=rc.Diagonal([1, 2])),
        SPARSE.replace(design=rc.RandomFeatures("tanh", n_inputs=50)),
    ],
    "TwoClasses, Multiclass and real rows": [
        rc.TwoClasses(n_samples=10, means=np.eye(2), lam=1),
        rc.Multiclass(n_samples=10, means=np.eye(3), lam=1),
        rc.Regression.from_data(np.eye(5), np.arange(5), 3, 1),
    ],
}


def test_coverage_is_as_documented():
    text = (Path(__file__).parents[2] / "docs/bayes.md").read_text(encoding="utf-8").replace("`", "")
    rows = dict(re.findall(r"^\| (.+?) \| (yes|no) \|$", text, re.MULTILINE))
    assert rows.keys() == DOCUMENTED_MODELS.keys()
    for name, models in DOCUMENTED_MODELS.items():
        for model in models:
            if rows[name] == "yes":
                assert 0 <= rc.compute_bayes_error(model).test_error < rc.theory(model).test_error
                continue
            with pytest.raises(NotImplementedError, match="Bayes error does not cover"):
                rc.compute_bayes_error(model)


def plot_lines(curve, **options):
    return curve.plot(ax=Figure().add_subplot(), bayes=True, **options).lines


def test_plot_draws_one_bayes_line_for_curves_that_share_it():
    sizes = [100, 250, 500]
    curve = pickle.loads(pickle.dumps(rc.sweep(HARD, n_samples=sizes, lam=[0.01, 0.1])))
    lines = {line.get_label(): line.get_ydata() for line in plot_lines(curve) if line.get_linestyle() != "-"}
    expected = np.array([compute_errors(HARD, n_samples=size) for size in sizes])
    np.testing.assert_array_equal([lines.pop("Bayes error"), lines.pop("message passing")], expected.T)
    assert not lines


def test_plot_draws_a_bayes_line_in_the_color_of_each_curve():
    curve = rc.sweep(lambda n, noise: SPARSE.replace(n_samples=n, noise=noise), n=[100, 200, 300], noise=[0.1, 1])
    lines = [line for line in plot_lines(curve) if len(line.get_ydata())]
    assert [line.get_linestyle() for line in lines] == ["-", "-", "--", "--"]
    for theory, bayes in zip(lines[:2], lines[2:], strict=True):
        assert bayes.get_color() == theory.get_color()
        assert np.all(bayes.get_ydata() < theory.get_ydata())


def test_plot_refines_the_bayes_line_with_the_theory():
    curve = rc.sweep(SPARSE.replace(n_features=40), n_samples=[20, 60], trials=2)
    lines = {line.get_label(): line.get_xdata() for line in plot_lines(curve)}
    np.testing.assert_array_equal(lines["Bayes error"], lines["theory"])


def test_plot_rejects_what_has_no_bayes_error():
    with pytest.raises(ValueError, match="bayes=True draws test_error"):
        plot_lines(rc.sweep(SPARSE, lam=[0.1, 1]), metric="density")
    with pytest.raises(NotImplementedError, match="Diagonal"):
        plot_lines(rc.sweep(SPARSE.replace(design=rc.Diagonal([1, 2])), lam=[0.1, 1]))
