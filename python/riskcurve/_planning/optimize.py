"""The best value of one field, by theory."""

from typing import Any

from riskcurve._model import fields
from riskcurve._model.base import Model, validate_model
from riskcurve._planning.cost_function import LAM_PATH
from riskcurve._planning.evaluation import has_real_rows
from riskcurve._planning.minimizer import SIZE_FIELDS, ScalarMinimizer
from riskcurve._planning.row_lam_search import RowLamSearch
from riskcurve._planning.size_choice import run_search
from riskcurve._results.metrics import PER_CLASS, Metrics
from riskcurve._theory.request import TheoryRequest, make_request
from riskcurve._validation.scalars import validate_choice


def optimize[M: Model](
    model: M,
    field: str = "lam",
    metric: str = "test_error",
    *,
    seed: int = 0,
    draws: int | None = None,
    finite_size: bool | None = None,
    threads: int | None = None,
) -> M:
    """Find the value of a numeric field that is best in theory, or for a `from_data` model in real fits.

    Parameters
    ----------
    model : Regression, Classification, TwoClasses or Multiclass
        The model to start from.
    field : str, default "lam"
        A numeric field of the model or of a component, such as "delta", or a path such as "teacher.0.density". The best
        lam may be 0 or inf. Any other field is searched within a factor of a million of its value, and a size that is
        an integer stays one.
    metric : str, default "test_error"
        The scalar metric to minimize, or "tpp", which is maximized.
    seed, draws, threads
        As in `theory`. On real rows `draws` is the number of fits at each value, by default from 20 to 200.
    finite_size : bool, optional
        As in `theory`. By default the search uses the limit, and is repeated with True if the limit is far off at its
        result. A search over a size defaults to False.

    Returns
    -------
    Regression, Classification, TwoClasses or Multiclass
        A copy of the model with the best value.

    Examples
    --------
    >>> model = rc.Regression(n_samples=50, n_features=100, teacher=rc.Sparse(1), noise=0.25, penalty=rc.L2(), lam=1)
    >>> round(float(rc.optimize(model).lam), 4)  # ridge is the posterior mean at lam = noise·m/n
    0.5
    """
    path = fields.find_path(validate_model(model), field)
    sign = get_metric_sign(model, metric)
    if finite_size is None and not SIZE_FIELDS.isdisjoint(path):
        finite_size = False  # the scan reaches sizes at which the conditional theory would take hours

    def compute_cost(metrics: Metrics) -> Any:
        return sign * getattr(metrics, metric)

    def search(request: TheoryRequest) -> M:
        if path == LAM_PATH and has_real_rows(model):
            row_search = RowLamSearch(model, compute_cost, request)
            return row_search.make_model(row_search.find_best_exponent())
        return ScalarMinimizer(model, path, compute_cost, request).find_best_model()

    return run_search(search, model, make_request(seed, draws, threads, finite_size))


def get_metric_sign(model: Model, metric: str) -> int:
    """Validate the name of a scalar metric. Return 1 if a lower value is better, and -1 if a higher one is."""
    validate_choice(metric, "metric", [name for name in model._get_metric_names() if name not in PER_CLASS])
    return -1 if metric == "tpp" else 1
