"""The base class of models and their components: frozen dataclasses that may hold arrays."""

import copy
import dataclasses
from collections.abc import Collection
from functools import cached_property
from typing import Any, Self, dataclass_transform

import numpy as np

from riskcurve._formatting import format_shape

# `repr` shows only the shape of a larger array.
_MAX_DISPLAYED_ENTRIES = 8


class Component:
    """An immutable value, compared and hashed by its fields. Copies and pickles omit each `cached_property`."""

    __dataclass_fields__: dict[str, Any]

    def __init_subclass__(cls) -> None:
        # Makes instantiating an abstract class a TypeError. ABCMeta would too, but it slows every `isinstance`.
        super().__init_subclass__()
        abstract_names = (name for name in dir(cls) if getattr(getattr(cls, name, None), "__isabstractmethod__", False))
        cls.__abstractmethods__ = frozenset(abstract_names)  # type: ignore[attr-defined]

    def replace(self, **changes: Any) -> Self:
        """Return a validated copy with some fields changed.

        Parameters
        ----------
        **changes
            The new values, by field name.

        Returns
        -------
        Self
            The copy. The original is unchanged.

        Examples
        --------
        >>> rc.Sparse(0.1).replace(variance=4)
        Sparse(density=0.1, variance=4, tail=0)
        """
        return dataclasses.replace(self, **changes)  # type: ignore[type-var]

    def _get_fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in getattr(self, "__dataclass_fields__", ())}

    def _get_tabulated_fields(self) -> Collection[str]:
        """Return the fields that theory can read from a `ParameterTable`. A sweep of another builds every model.

        The valid values of these fields must form a convex set, except as `Model._check_axis` checks, since a sweep
        validates only the corners of its grid.
        """
        return ()

    def _set_fields(self, **values: Any) -> None:
        """Bypass immutability. Only for an instance that is still under construction."""
        self.__dict__.update(values)

    def _share_fields(self, other: Component) -> Self:
        """Return an equal copy that refers to `other`'s arrays, tuples and components wherever they equal its own."""
        shared = copy.copy(self)
        candidates = other._get_fields()
        for name, value in self._get_fields().items():
            candidate = candidates.get(name)
            is_shareable = isinstance(value, np.ndarray | tuple | Component) and type(candidate) is type(value)
            if is_shareable and _values_equal(value, candidate):
                shared._set_fields(**{name: candidate})
        return shared

    def __getstate__(self) -> dict[str, Any]:
        cls = type(self)
        return {
            name: value for name, value in vars(self).items() if type(getattr(cls, name, None)) is not cached_property
        }

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Component) or type(other) is not type(self):
            return NotImplemented
        return all(map(_values_equal, self._get_fields().values(), other._get_fields().values(), strict=True))

    def __hash__(self) -> int:
        return self._content_hash

    @cached_property
    def _content_hash(self) -> int:
        return hash(tuple(map(_hash_value, self._get_fields().values())))

    def __repr__(self) -> str:
        items = (f"{name}={_format_value(value)}" for name, value in self._get_fields().items() if value is not None)
        return f"{type(self).__name__}({', '.join(items)})"


@dataclass_transform(frozen_default=True)
def component[T](cls: type[T]) -> type[T]:
    """Make a subclass of `Component` a frozen dataclass that inherits its comparison and `repr`."""
    return dataclasses.dataclass(frozen=True, eq=False, repr=False)(cls)


@dataclass_transform(frozen_default=True, kw_only_default=True)
def keyword_component[T](cls: type[T]) -> type[T]:
    """As `component`, with keyword-only fields."""
    return dataclasses.dataclass(frozen=True, eq=False, repr=False, kw_only=True)(cls)


def _values_equal(first: Any, second: Any) -> bool:
    if first is second:
        return True
    if isinstance(first, np.ndarray) or isinstance(second, np.ndarray):
        return np.array_equal(first, second)
    return bool(first == second)


def _hash_value(value: Any) -> int:
    if isinstance(value, np.ndarray):
        # Adding 0.0 turns -0.0 into the 0.0 that it equals. Hashing by row avoids a copy of the whole array.
        return hash(tuple(hash((row + 0.0).tobytes()) for row in np.atleast_2d(value)))
    try:
        return hash(value)
    except TypeError:  # a user's callable object need not be hashable
        return 0


def _format_value(value: Any) -> str:
    if not isinstance(value, np.ndarray):
        return repr(value)
    return repr(value.tolist()) if value.size <= _MAX_DISPLAYED_ENTRIES else format_shape(value)
