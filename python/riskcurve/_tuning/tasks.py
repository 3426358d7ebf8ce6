"""What is fitted, and how held-out scores are judged. Scores and labels have a last axis over the outputs."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from riskcurve._model.losses import Logistic, Loss, Squared
from riskcurve._types import Array


class Task(ABC):
    loss: ClassVar[Loss]
    min_alpha_fraction: ClassVar[float]
    """The end of the grid, relative to the alpha at which the column in the smallest units starts to matter."""
    min_improvement: ClassVar[float] = 0
    """A smaller change in the criterion, relative to its null value, leaves the reported error as it is."""
    unseen_error: ClassVar[float] = 0
    """The error of a row, which a sample may fail to show at all."""

    @abstractmethod
    def encode_labels(self, y: Array) -> Array:
        """Return the labels of each output."""

    @abstractmethod
    def compute_expected_labels(self, scores: Array) -> Array: ...

    @abstractmethod
    def compute_criterion(self, labels: Array, scores: Array) -> Array:
        """Return each row's term in the squared error that alpha minimizes."""

    @abstractmethod
    def compute_error(self, labels: Array, scores: Array) -> Array:
        """Return each row's term in the reported test error."""


class RegressionTask(Task):
    loss = Squared()
    min_alpha_fraction = 1e-9

    def encode_labels(self, y: Array) -> Array:
        return y[:, None]

    def compute_expected_labels(self, scores: Array) -> Array:
        return scores

    def compute_criterion(self, labels: Array, scores: Array) -> Array:
        return np.square(labels - scores)[..., 0]

    def compute_error(self, labels: Array, scores: Array) -> Array:
        return self.compute_criterion(labels, scores)


class ClassificationTask(Task):
    """Two classes are one output, and more are fitted one against the rest. `y` holds class indices.

    The criterion is the squared error of an expected label in [-1, 1], which is four times the Brier score. It is
    bounded, so no single row can dominate it.
    """

    min_improvement = 1e-3
    unseen_error = 1

    def __init__(self, class_count: int) -> None:
        self._class_count = class_count

    def encode_labels(self, y: Array) -> Array:
        positive_classes = [1] if self._class_count == 2 else np.arange(self._class_count)
        return np.where(y[:, None] == positive_classes, 1.0, -1.0)

    def compute_criterion(self, labels: Array, scores: Array) -> Array:
        return np.asarray(np.square(labels - self.compute_expected_labels(scores)).mean(axis=-1))

    def compute_error(self, labels: Array, scores: Array) -> Array:
        return np.asarray(predict_class_indices(scores) != predict_class_indices(labels), float)


class SquaredClassificationTask(ClassificationTask):
    loss = Squared()
    min_alpha_fraction = 1e-9

    def compute_expected_labels(self, scores: Array) -> Array:
        return np.clip(scores, -1, 1)


class LogisticClassificationTask(ClassificationTask):
    loss = Logistic()
    # Columns that separate a few rows make a smaller alpha slow, and only lengthen their coefficients.
    min_alpha_fraction = 1e-5

    def compute_expected_labels(self, scores: Array) -> Array:
        return np.tanh(scores / 2) if self._class_count == 2 else 2 * compute_probabilities(scores) - 1


def predict_class_indices(scores: Array) -> NDArray[np.intp]:
    """A tie goes to the first class, as in scikit-learn."""
    return np.asarray(scores[..., 0] > 0 if scores.shape[-1] == 1 else scores.argmax(axis=-1), np.intp)


def compute_probabilities(scores: Array) -> Array:
    """Return the logistic function of each class's score, normalized over the classes."""
    if scores.shape[-1] == 1:
        scores = np.concatenate([-scores, scores], axis=-1)
    log_probabilities = np.minimum(scores, 0) - np.log1p(np.exp(-np.abs(scores)))
    probabilities = np.exp(log_probabilities - log_probabilities.max(axis=-1, keepdims=True))
    return np.asarray(probabilities / probabilities.sum(axis=-1, keepdims=True))
