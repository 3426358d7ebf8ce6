"""Plots show every point and cell, and the user's text is drawn literally."""

import io
import pickle

import matplotlib.pyplot as plt
import numpy as np
import pytest
import riskcurve as rc

from helpers.models import SMALL_LASSO

LASSO = rc.Regression(n_samples=30, n_features=40, teacher=rc.Sparse(0.2), noise=0.1, lam=0.1)
DENSITIES = np.linspace(0.1, 0.9, 9)


def get_cell_widths(ax):
    """Return the cell widths as fractions of the width of the axes."""
    ax.figure.canvas.draw()
    edges = (ax.transData + ax.transAxes.inverted()).transform(ax.collections[0].get_coordinates()[0])[:, 0]
    np.testing.assert_allclose(edges[[0, -1]], [0, 1], atol=1e-9)
    return np.diff(edges)


def test_logarithmic_axis_has_equal_cells():
    curve = rc.sweep(LASSO, lam=np.geomspace(100, 1e-6, 9), density=DENSITIES)
    ax = curve.plot()
    assert ax.get_xscale() == "log"
    np.testing.assert_allclose(get_cell_widths(ax), 1 / 9)
    np.testing.assert_array_equal(ax.collections[0].get_array(), curve.theory.test_error[::-1].T)


def test_logarithmic_axis_with_zero_shows_every_cell():
    ax = rc.sweep(LASSO, lam=[0, *np.geomspace(1e-6, 10, 8)], density=DENSITIES).plot()
    assert get_cell_widths(ax).min() > 0.1


def test_axis_with_inf_is_labeled():
    curve = rc.sweep(LASSO, 2, lam=[np.inf, *np.geomspace(0.01, 1, 8)], density=DENSITIES)
    ax = curve.plot()
    np.testing.assert_allclose(get_cell_widths(ax), 1 / 9)
    assert ax.get_xticklabels()[-1].get_text() == "inf"
    np.testing.assert_array_equal(ax.collections[0].get_array()[:, -1], curve.theory.test_error[0])
    dots = ax.collections[1]
    np.testing.assert_array_equal(dots.get_array()[dots.get_offsets()[:, 0] == 8], curve.simulation.test_error[0])


def test_axis_of_components_keeps_order():
    teachers = [rc.Sparse(density / 10) for density in range(9, 0, -1)]
    curve = rc.sweep(LASSO.replace, teacher=teachers, lam=np.linspace(0.1, 1, 9))
    ax = curve.plot()
    np.testing.assert_allclose(get_cell_widths(ax), 1 / 9)
    assert [label.get_text() for label in ax.get_xticklabels()] == [str(teacher) for teacher in teachers]
    np.testing.assert_array_equal(ax.collections[0].get_array(), curve.theory.test_error.T)


@pytest.mark.parametrize("line_count", [2, 9], ids=["lines", "heat map"])
def test_user_text_is_literal(line_count):
    # Each of these is invalid mathtext.
    axes = {"$x^^$": [f"${i}^^$" for i in range(10)], "_cost": [f"${i}__$" for i in range(line_count)]}
    curve = rc.sweep(lambda **_: LASSO, 1, statistics={"$s^^$": lambda coef, teacher: 1}, **axes)
    with plt.rc_context({"svg.fonttype": "none"}):
        image = io.StringIO()
        curve.plot("$s^^$").figure.savefig(image, format="svg")
    for text in ("$x^^$", "$9^^$", "$s^^$", "_cost", "$1__$"):
        assert text in image.getvalue()


def test_plot_selects_lines_or_heat_map_by_axis_lengths():
    curve = rc.sweep(SMALL_LASSO, 2, lam=np.geomspace(0.01, 1, 5), noise=[0.1, 0.2])
    ax = curve.plot("density")
    assert (ax.get_xlabel(), ax.get_xscale(), len(ax.containers)) == ("lam", "log", 2)
    x, y = ax.lines[0].get_data()
    np.testing.assert_allclose(y[np.isin(x, curve.axes["lam"])], curve.theory.density[:, 0])
    heat_map_ax = rc.sweep(SMALL_LASSO, lam=np.geomspace(0.01, 1, 12), density=np.linspace(0, 1, 10)).plot()
    assert heat_map_ax.collections[0].get_array().shape == (10, 12)
    with pytest.raises(ValueError, match="metric"):
        curve.plot("accuracy")


def get_legend_labels(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_theory_shows_a_peak_between_the_simulated_points():
    curve = pickle.loads(pickle.dumps(rc.sweep(LASSO.replace(lam=1e-3), 2, n_samples=[10, 25, 60, 100])))
    x, y = curve.plot().lines[0].get_data()
    assert x[y.argmax()] == pytest.approx(40, abs=2)
    assert y.max() == pytest.approx(rc.theory(LASSO.replace(lam=1e-3, n_samples=x[y.argmax()])).test_error)
    assert curve.theory.test_error.shape == (4,)


def test_divergence_leaves_the_axes_without_a_gap():
    curve = rc.sweep(LASSO.replace(lam=0, n_samples=40), 2, n_samples=[10, 40, 100])
    ax = curve.plot()
    y = ax.lines[0].get_ydata()
    assert np.isinf(curve.theory.test_error[1])
    assert np.isfinite(y).all()
    assert curve.simulation.test_error.max() < ax.get_ylim()[1] < y.max()


def test_function_is_not_called_between_its_axis_values():
    curve = rc.sweep(lambda lam: LASSO.replace(lam=lam), 2, lam=[0.1, 0.2, 0.4])
    np.testing.assert_array_equal(curve.plot().lines[0].get_xdata(), [0.1, 0.2, 0.4])


def test_x_selects_a_metric_or_an_axis():
    curve = rc.sweep(LASSO, 2, noise=[0.1, 0.2], lam=[0.05, 0.1, 0.3])
    ax = curve.plot("fdp", x="tpp")
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("tpp", "fdp")
    np.testing.assert_allclose(ax.lines[0].get_xydata()[0], [curve.theory.tpp[0, 0], curve.theory.fdp[0, 0]])
    points = ax.containers[1].lines[0].get_xydata()
    np.testing.assert_array_equal(points.T, [curve.simulation.tpp[1], curve.simulation.fdp[1]])
    assert len(curve.plot(x="noise").containers) == 3
    with pytest.raises(ValueError, match=r"x, if .*tpp"):
        curve.plot(x="recall")


def test_legend_names_the_marks_of_theory_and_simulation():
    ax = rc.sweep(LASSO, 2, noise=[0.1, 0.2], lam=[0.05, 0.1, 0.3]).plot()
    assert get_legend_labels(ax) == ["noise = 0.1", "noise = 0.2", "theory", "simulation"]
    assert get_legend_labels(rc.sweep(LASSO, 2, lam=[0.05, 0.1]).plot()) == ["theory", "simulation"]
