"""Metrics that are computed on first access, so that results which never use them do not pay for them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

type Values = Mapping[str, Any]


class LazyValues(Mapping[str, Any]):
    """A mapping whose keys are `names`. A pickle or a copy of it is a complete dictionary.

    `known` may have other keys too, which saves copying it.
    `compute(name)` returns a mapping with the value of a name that is not in `known`, and possibly with others.
    """

    __slots__ = ("_compute", "_names", "known")

    def __init__(self, names: Sequence[str], known: dict[str, Any], compute: Callable[[str], Values]) -> None:
        self._names = names
        self.known = known
        self._compute = compute

    def __getitem__(self, name: str) -> Any:
        if name not in self._names:
            raise KeyError(name)
        if name not in self.known:
            self.known = {**self._compute(name), **self.known}
        return self.known[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def get_known_values(values: Values) -> Values:
    """Return the values that are available without any computation."""
    return values.known if isinstance(values, LazyValues) else values


def combine_values(sources: Sequence[Values], combine: Callable[[list[Values]], Values]) -> Values:
    """Apply `combine`, which treats each name independently, to the names that every source has.

    A name that is still lazy in any source stays lazy.
    """
    common_names = [name for name in sources[0] if all(name in source for source in sources)]
    known_sources = [get_known_values(source) for source in sources]
    lazy_names = {name for name in common_names if any(name not in known for known in known_sources)}

    def combine_names(names: Sequence[str]) -> Values:
        return combine([{name: source[name] for name in names} for source in sources])

    combined = dict(combine_names([name for name in common_names if name not in lazy_names]))
    if not lazy_names:
        return combined
    names = [name for name in common_names if name in combined or name in lazy_names]
    return LazyValues(names, combined, lambda name: combine_names([name]))


def map_values(values: Values, function: Callable[[Any], Any]) -> Values:
    """Apply `function` to each value, and keep the lazy ones lazy."""
    return combine_values([values], lambda sources: {name: function(value) for name, value in sources[0].items()})
