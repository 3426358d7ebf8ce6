"""The result of a sweep."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy import pandas as pd
lazy from matplotlib.axes import Axes

from riskcurve._errors import require_optional_dependency
from riskcurve._results.metrics import PER_CLASS, Metrics
from riskcurve._results.plot_series import Series, SweepAxes
from riskcurve._results.prediction import Prediction
from riskcurve._results.simulation import Simulation
from riskcurve._types import Array
from riskcurve._validation.scalars import validate_bool
lazy from riskcurve._results.plot import plot_curve

_MAX_DISPLAYED_POINTS = 20
# The suffixes of the columns of a metric that has a value for each class.
_CLASS_NAMES = ("negative", "positive")


class _TableColumn(NamedTuple):
    source: str
    metric: str
    values: Array


class Curve:
    """Theory and simulation over a grid, from `sweep`.

    Attributes
    ----------
    theory : Prediction
        Each metric is an array of shape `shape`.
    simulation : Simulation
        Likewise, if the sweep had trials.
    axes : dict of ndarray
        The values of each axis, by name.
    shape : tuple of int
        The lengths of the axes.
    finished : ndarray of bool
        The points that were computed: all of them, unless the sweep failed or was interrupted.

    Examples
    --------
    >>> model = rc.Regression(n_samples=200, n_features=100, teacher=rc.Sparse(0.1), noise=1, lam=0)
    >>> rc.sweep(model, n_samples=[200, 300, 600])
    Curve over 3 n_samples
    n_samples  theory_test_error
          200                  2
          300                1.5
          600                1.2
    """

    def __init__(
        self,
        axes: Mapping[str, NDArray[Any]],
        theory: Prediction | Exception,
        simulation: Simulation | None = None,
        finished: NDArray[np.bool_] | None = None,
        refiner: Callable[[str], tuple[Array, Prediction] | None] | None = None,
        bayes_source: Callable[[SweepAxes], Series] | None = None,
    ) -> None:
        self.axes = dict(axes)
        self.shape = tuple(len(values) for values in axes.values())
        self.finished = np.ones(self.shape, bool) if finished is None else finished
        self._prediction = None if isinstance(theory, Exception) else theory
        self._theory_error = theory if isinstance(theory, Exception) else None
        self._simulation = simulation
        self._refiner = refiner
        self._bayes_source = bayes_source

    @property
    def theory(self) -> Prediction:
        """The predictions. If no point has one, this raises the error of the first point."""
        if self._prediction is None:
            assert self._theory_error is not None
            raise self._theory_error
        return self._prediction

    @property
    def simulation(self) -> Simulation:
        """The means over the trials. If no point has any, this raises AttributeError."""
        if self._simulation is None:
            raise AttributeError("this curve has no simulation: the sweep had trials=0, or none of its points finished")
        return self._simulation

    def plot(
        self, metric: str = "test_error", ax: Axes | None = None, *, x: str | None = None, bayes: bool = False
    ) -> Axes:
        """Draw theory as lines and simulation as points with error bars, or a heat map if two axes are long.

        Beside a simulation, theory is drawn on a finer grid if the sweep is over fields and its theory is quick.

        Parameters
        ----------
        metric : str, default "test_error"
            A metric with one number at each point.
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default, in a new figure.
        x : str, optional
            An axis of the sweep, or another metric, as in `plot("fdp", x="tpp")`. By default, the longest axis.
        bayes : bool, default False
            Whether to draw the errors of `compute_bayes_error` under the lines of `test_error`. That of message
            passing is drawn only if it differs.

        Returns
        -------
        matplotlib.axes.Axes
            The axes that were drawn in.

        Examples
        --------
        >>> from matplotlib.figure import Figure
        >>> model = rc.Regression(n_samples=200, n_features=100, teacher=rc.Sparse(0.1), noise=1, lam=0)
        >>> ax = rc.sweep(model, lam=np.geomspace(0.01, 1, 20)).plot("density", Figure().add_subplot())
        >>> ax.get_xlabel(), ax.get_xscale(), ax.get_ylabel()
        ('lam', 'log', 'density')
        """
        with require_optional_dependency("matplotlib", "plot"):
            draw = plot_curve  # resolves the lazy import
        sources = self._select_series(metric, "metric", self._get_series())
        if x is not None and x not in self.axes:
            sources = self._select_series(x, "x, if it is not an axis,", sources)
        bayes_source = None
        if validate_bool(bayes, "bayes"):
            if metric != "test_error" or (x is not None and x not in self.axes):
                raise ValueError(f"bayes=True draws test_error against an axis, not metric={metric!r} with x={x!r}")
            if (bayes_source := self._bayes_source) is None:
                raise ValueError("bayes=True needs a curve that sweep returned")
        return draw(sources, self._refine_theory, bayes_source, metric, x, ax)

    def to_pandas(self) -> pd.DataFrame:
        """Return a table with a row for each finished point.

        Returns
        -------
        pandas.DataFrame
            A column for each axis, then `theory_*`, `simulation_*` and `stderr_*` for each metric.

        Examples
        --------
        >>> model = rc.Regression(n_samples=200, n_features=100, teacher=rc.Sparse(0.1), noise=1, lam=0)
        >>> rc.sweep(model, n_samples=[200, 300]).to_pandas()[["n_samples", "theory_test_error"]]
           n_samples  theory_test_error
        0        200                2.0
        1        300                1.5
        """
        with require_optional_dependency("pandas", "pandas"):
            frame_class = pd.DataFrame  # resolves the lazy import
        return frame_class(self._build_table())

    def __repr__(self) -> str:
        columns = [
            _format_column(name, values[:_MAX_DISPLAYED_POINTS])
            for name, values in self._build_table("test_error").items()
        ]
        lines = [f"Curve over {' x '.join(f'{len(values)} {name}' for name, values in self.axes.items())}"]
        lines += ["  ".join(row) for row in zip(*columns, strict=True)]
        omitted_count = int(self.finished.sum()) - _MAX_DISPLAYED_POINTS
        if omitted_count > 0:
            lines.append(f"... {omitted_count} more points")
        return "\n".join(lines)

    def _get_sources(self) -> dict[str, Metrics]:
        sources: dict[str, Metrics] = {}
        if self._prediction is not None:
            sources["theory"] = self._prediction
        if self._simulation is not None:
            sources |= {"simulation": self._simulation, "stderr": self._simulation.stderr}
        return sources

    def _get_series(self) -> dict[str, Series]:
        series = {}
        if self._prediction is not None:
            series["theory"] = Series(self.axes, self._prediction._values, self._prediction._errors)
        if self._simulation is not None:
            series["simulation"] = Series(self.axes, self._simulation._values, self._simulation.stderr._values)
        return series

    def _select_series(self, metric: str, argument: str, sources: Mapping[str, Series]) -> dict[str, Series]:
        """Return the sources that have the metric. Raise ValueError unless it is one number at each point."""
        selected = {source: series for source, series in sources.items() if metric in series.means}
        if not selected or any(series.means[metric].shape != self.shape for series in selected.values()):
            names = (column.metric for column in self._iterate_columns() if not column.metric.startswith(PER_CLASS))
            raise ValueError(f"{argument} must be one of {', '.join(dict.fromkeys(names))}, not {metric!r}")
        return selected

    def _refine_theory(self, axis_name: str) -> Series | None:
        """Return theory at more values of an axis. A Monte Carlo theory is too slow and too noisy for that."""
        if self._refiner is None or self.theory._errors or (refined := self._refiner(axis_name)) is None:
            return None
        values, prediction = refined
        return Series(self.axes | {axis_name: values}, prediction._values, prediction._errors)

    def _iterate_columns(self, only_metric: str | None = None) -> Iterator[_TableColumn]:
        """Yield the metrics that have one number at each point, and each class of those that have one per class."""
        for source, metrics in self._get_sources().items():
            for name in metrics._values if only_metric is None else [only_metric]:
                values = metrics._values[name]
                if name in PER_CLASS and values.ndim == len(self.shape) + 1:
                    for class_index, class_name in enumerate(_CLASS_NAMES):
                        yield _TableColumn(source, f"{name}_{class_name}", values[..., class_index])
                elif values.shape == self.shape:
                    yield _TableColumn(source, name, values)

    def _build_table(self, only_metric: str | None = None) -> dict[str, NDArray[Any]]:
        coordinates = np.meshgrid(*self.axes.values(), indexing="ij")
        table = {name: values[self.finished] for name, values in zip(self.axes, coordinates, strict=True)}
        for source, metric, values in self._iterate_columns(only_metric):
            label = f"{source}_{metric}"
            table[f"{label}_" if label in self.axes else label] = values[self.finished]
        return table


def _format_column(name: str, values: NDArray[Any]) -> list[str]:
    """Return the header and the cells, right-aligned."""
    cells = [name, *(f"{value:.5g}" if isinstance(value, float) else str(value) for value in values.tolist())]
    width = max(map(len, cells))
    return [cell.rjust(width) for cell in cells]
