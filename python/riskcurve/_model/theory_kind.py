"""The theories that a model or a design can select."""

import enum


class TheoryKind(enum.IntEnum):
    SCALAR_CHANNEL = enum.auto()
    """A teacher on independent features or random features."""
    FULL_COVARIANCE = enum.auto()
    """A teacher on Gaussian features with a covariance matrix."""
    SPECTRAL_RIDGE = enum.auto()
    """A teacher and the ridge penalty, on a covariance matrix or on many variances."""
    IDENTITY_CLASSES = enum.auto()
    """Gaussian classes with identity covariance."""
    IDENTITY_MULTICLASS = enum.auto()
    """The same, fitted one against the rest."""
    SAMPLED_CLASSES = enum.auto()
    """Classes with covariance matrices."""
    REAL_ROWS = enum.auto()
    """The models of `from_data`."""


# These average over random draws, so they are slow, have standard errors, and compute one point at a time.
MONTE_CARLO_KINDS = frozenset({TheoryKind.FULL_COVARIANCE, TheoryKind.SAMPLED_CLASSES, TheoryKind.REAL_ROWS})
# These compute all the points of a sweep in one call.
TABULATED_KINDS = frozenset({TheoryKind.SCALAR_CHANNEL, TheoryKind.IDENTITY_CLASSES})
