"""The theories of `Multiclass`."""

import numpy as np
from numpy.typing import NDArray

from riskcurve import _core
from riskcurve._model.base import Model
from riskcurve._model.grouping import group_equal_columns
from riskcurve._model.multiclass import Multiclass
from riskcurve._resources.context import make_context
from riskcurve._resources.memory import check_available_memory
from riskcurve._results.prediction import Prediction
from riskcurve._theory.request import TheoryRequest, select_values

# The sorted means, the spread of a running output, and the moments of the coefficients, with their copies.
_BYTES_PER_COEFFICIENT = 150


def predict_identity_multiclass(model: Multiclass, request: TheoryRequest) -> Prediction:
    means = np.asarray(model.means)
    check_available_memory(_BYTES_PER_COEFFICIENT * means.size, "the theory of these means")
    groups = group_equal_columns(means)
    result = _core.predict_identity_multiclass(
        penalty=model.penalty._to_core(),
        lam=model.lam,
        sample_count=model.n_samples,
        proportions=np.array(model._get_proportions()),
        has_intercept=model.intercept,
        means=groups.columns.T,
        group_sizes=groups.sizes,
        context=make_context(request.threads),
    )
    return build_multiclass_prediction(model, result, groups.group_indices)


def build_multiclass_prediction(
    model: Model, result: _core.MulticlassPrediction, group_indices: NDArray[np.intp]
) -> Prediction:
    """`group_indices` has the row of the result's coefficients for each feature."""
    metrics = select_values(result.metrics, model._get_metric_names())
    metrics |= {"coef_mean": result.coef_mean.T[:, group_indices], "coef_std": result.coef_std.T[:, group_indices]}
    return Prediction(metrics, {"kappa": result.kappa.copy(), "q": result.q.copy()}, None)
