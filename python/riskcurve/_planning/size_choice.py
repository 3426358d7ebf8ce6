"""One choice of theory for a whole search, since a cost that switches between two theories has jumps."""

import dataclasses
from collections.abc import Callable

from riskcurve._model.base import Model
from riskcurve._theory.predict import needs_finite_size
from riskcurve._theory.request import TheoryRequest


def run_search[M: Model](search: Callable[[TheoryRequest], M], fallback_model: Model, request: TheoryRequest) -> M:
    """Search in the limit, and repeat with the conditional theory if `theory` would use that for the model found.

    If the search in the limit fails, `fallback_model` decides instead.
    """
    if request.finite_size is not None:
        return search(request)
    try:
        found = search(dataclasses.replace(request, finite_size=False))
        if not needs_finite_size(found, request):
            return found
    except NotImplementedError, ValueError:
        if not needs_finite_size(fallback_model, request):
            raise
    return search(dataclasses.replace(request, finite_size=True))
