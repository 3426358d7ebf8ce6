"""The arguments and results that all theories share."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from riskcurve import _core
from riskcurve._model.parameters import SINGLE_POINT, ParameterTable
from riskcurve._resources.memory import check_available_memory
from riskcurve._resources.threads import resolve_thread_count
from riskcurve._types import Array
from riskcurve._validation.scalars import validate_bool, validate_integer, validate_seed

# Tuned: the Monte Carlo error falls with the product of the draw count and the feature count.
_DEFAULT_COEFFICIENT_COUNT = 30_000
# Derived: each draw keeps up to eight vectors of doubles.
_BYTES_PER_DRAWN_COEFFICIENT = 64


@dataclass(frozen=True, slots=True)
class TheoryRequest:
    """Validated options, and the points to compute. The defaults are those of `theory`."""

    seed: int = 0
    draws: int | None = None
    threads: int | None = None
    finite_size: bool | None = None
    parameters: ParameterTable = SINGLE_POINT
    """A row for each point of `shape`, in C order. A Monte Carlo theory takes only a single point."""
    shape: tuple[int, ...] = ()
    warm_start: _core.TheoryWarmStart | None = None
    """The roots at earlier points of a sweep, to which the theory adds its own."""

    def resolve_warm_start(self) -> _core.TheoryWarmStart:
        return self.warm_start or _core.TheoryWarmStart()

    def resolve_draw_count(self, feature_count: int, min_default: int, max_default: int) -> int:
        """Return `draws` or its default. Raise MemoryError if that many do not fit in memory."""
        draw_count = self.draws or max(min_default, min(max_default, _DEFAULT_COEFFICIENT_COUNT // feature_count))
        required_bytes = _BYTES_PER_DRAWN_COEFFICIENT * draw_count * feature_count
        check_available_memory(required_bytes, f"theory with {draw_count} draws")
        return draw_count


DEFAULT_REQUEST = TheoryRequest()


def make_request(seed: Any, draws: Any, threads: Any, finite_size: Any = None) -> TheoryRequest:
    """Validate the arguments of a public function."""
    seed = validate_seed(seed)
    if seed == 0 and draws is None and threads is None and finite_size is None:
        return DEFAULT_REQUEST  # constructing one would add a tenth to the fastest theory
    return TheoryRequest(
        seed=seed,
        draws=None if draws is None else validate_integer(draws, "draws", 2),
        threads=None if threads is None else resolve_thread_count(threads),
        finite_size=None if finite_size is None else validate_bool(finite_size, "finite_size"),
    )


def select_values(values: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: values[name] for name in names}


def estimate_moment_errors(coef_std: Array, draw_count: int) -> dict[str, Array]:
    """Return the standard errors of the coefficients' moments over this many draws."""
    return {"coef_mean": coef_std / math.sqrt(draw_count), "coef_std": coef_std / math.sqrt(2 * (draw_count - 1))}


def make_unsupported_error(description: str) -> NotImplementedError:
    return NotImplementedError(f"theory does not cover {description}; simulate does")
