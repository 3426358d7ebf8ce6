"""Real data sets from .npz files, and their random splits.

A file holds `X` and `y`, or `y` and the CSR parts `data`, `indices`, `indptr` and `shape`.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse

# Labels that are integers, with at most this many distinct values, are classes.
MAX_CLASS_COUNT = 30
SMALL_ROW_COUNT = 150
LARGE_ROW_COUNT = 1000


@dataclass(frozen=True)
class Dataset:
    name: str
    X: np.ndarray | sparse.csr_array
    y: np.ndarray
    class_count: int
    """Zero for regression."""

    def select_rows(self, rows):
        return Dataset(self.name, self.X[rows], self.y[rows], self.class_count)

    def get_training_sizes(self):
        """Return a small and a large size, which leave at least a half and a quarter of the rows for testing."""
        return min(SMALL_ROW_COUNT, len(self.y) // 2), min(LARGE_ROW_COUNT, 3 * len(self.y) // 4)

    def split(self, row_count, seed):
        """Return training and test rows. Classes keep their proportions."""
        generator = np.random.default_rng(seed)
        order = generator.permutation(len(self.y))
        if self.class_count:
            ranks = np.empty(len(order))
            for label in range(self.class_count):
                members = np.flatnonzero(self.y[order] == label)
                ranks[members] = (np.arange(len(members)) + generator.random()) / len(members)
            order = order[np.argsort(ranks)]
        training_rows = generator.permutation(order[:row_count])
        return self.select_rows(training_rows), self.select_rows(order[row_count:])


def load_dataset(path):
    with np.load(path) as file:
        y = file["y"]
        if "X" in file:
            X = file["X"].astype(float)
        else:
            X = sparse.csr_array((file["data"].astype(float), file["indices"], file["indptr"]), shape=file["shape"])
    classes, class_indices = np.unique(y, return_inverse=True)
    if len(classes) <= MAX_CLASS_COUNT and (y.dtype.kind != "f" or (y == y.round()).all()):
        return Dataset(Path(path).stem, X, class_indices, len(classes))
    return Dataset(Path(path).stem, X, y.astype(float), 0)
