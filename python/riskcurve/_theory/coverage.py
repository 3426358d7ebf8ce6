"""The models with random features that the limit does not describe."""

from riskcurve._model.mixtures import is_symmetric_mixture
from riskcurve._model.supervised import Supervised
from riskcurve._theory.request import make_unsupported_error

# Tuned: a noise mean under this fraction of the components' mean absolute value is roundoff.
_ZERO_MEAN_TOLERANCE = 1e-12


def check_layer_coverage(model: Supervised, layer_count: int) -> None:
    """Raise NotImplementedError unless the limit covers the model."""
    if limitation := describe_layer_limitation(model, layer_count):
        raise make_unsupported_error(f"{limitation} in the limit, only with finite_size=True")


def describe_layer_limitation(model: Supervised, layer_count: int) -> str | None:
    """Return what the limit omits, or None. No field that a parameter table can hold affects it."""
    teacher = model._get_teacher()
    if layer_count > 1 and not teacher._acts_on_features():
        return "a Latent teacher with hidden layers"
    if not model.design._unwrap()._has_even_component():
        return None
    # An even component leaves a spike in the covariance along the all-ones vector, which the equations omit.
    if not (teacher._is_symmetric() and model.penalty._is_even()):
        return "an activation that is not odd, with an asymmetric teacher or a penalty that is not even"
    return _describe_noise_limitation(model)


def _describe_noise_limitation(model: Supervised) -> str | None:
    """At finite widths these features have nonzero means, so they fit an intercept, which the equations omit."""
    noise = model._get_noise_components()
    mean_terms = [weight * mean for weight, mean, *_ in noise]
    if abs(sum(mean_terms)) > _ZERO_MEAN_TOLERANCE * sum(map(abs, mean_terms)):
        return f"an activation that is not odd, with noise of nonzero mean ({sum(mean_terms):g})"
    # Under any other loss, the best intercept for skewed noise is not its mean.
    if not model.loss._properties.is_quadratic and not is_symmetric_mixture(noise):
        return f"an activation that is not odd, with asymmetric noise and loss={model.loss}"
    return None
