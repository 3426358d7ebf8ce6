"""The points of a sweep that failed."""

import math
from collections.abc import Sequence


class FailureLog:
    """The indices of the failed points, and the error of the first one in grid order."""

    def __init__(self) -> None:
        self.indices: set[int] = set()
        self.first_error: Exception | None = None
        self._first_index = math.inf

    def record(self, indices: Sequence[int], error: Exception) -> None:
        """Record that the points at `indices`, which are in ascending order, failed with `error`."""
        self.indices.update(indices)
        if indices[0] < self._first_index:
            self._first_index = indices[0]
            self.first_error = error
