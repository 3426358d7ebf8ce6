"""Access to the numeric fields of a model and its components, by name or by path."""

from collections.abc import Iterator, Mapping
from typing import Any

from riskcurve._model.base import Model
from riskcurve._model.component import Component
from riskcurve._model.parameters import FieldPath

_MAX_LISTED_PATHS = 20


def find_path(model: Model, name: str) -> FieldPath:
    """Return the path of the one numeric field that ends with the dotted `name`."""
    if not isinstance(name, str):
        raise TypeError(f"field must be a name such as 'lam', not {name!r}")
    if name in model.__dataclass_fields__ and _is_number(getattr(model, name)):
        return (name,)
    suffix = tuple(name.split("."))
    paths = list(_iterate_numeric_paths(model))
    matches = [suffix] if suffix in paths else [path for path in paths if path[-len(suffix) :] == suffix]
    if len(matches) == 1:
        return matches[0]
    listing = ", ".join(".".join(path) for path in (matches or paths)[:_MAX_LISTED_PATHS])
    if matches:
        raise ValueError(f"{name!r} is ambiguous: use one of {listing}")
    raise ValueError(
        f"{name!r} is not a numeric field of this model, which has {listing}. "
        "A sweep can vary anything else through a function that returns the model"
    )


def get_value(model: Model, path: FieldPath) -> float:
    node: Any = model
    for name in path:
        node = _get_children(node)[name]
    return node  # type: ignore[no-any-return]


def is_tabulated(model: Model, path: FieldPath) -> bool:
    """Return whether theory can read the field at `path` from a `ParameterTable`."""
    node: Any = model
    is_listed = False
    for name in path:
        if isinstance(node, Component):
            is_listed = name in node._get_tabulated_fields()
        node = _get_children(node)[name]
    return is_listed


def replace_values[T](node: T, values: Mapping[FieldPath, Any]) -> T:
    """Return a validated copy of a component or a tuple with the values at these paths replaced."""
    if () in values:
        return values[()]  # type: ignore[no-any-return]
    children = _get_children(node)
    changes = {}
    for name in {path[0] for path in values}:
        child_values = {path[1:]: value for path, value in values.items() if path[0] == name}
        changes[name] = replace_values(children[name], child_values)
    if not isinstance(node, Component):
        return tuple((children | changes).values())  # type: ignore[return-value]
    return node.replace(**changes)


def _is_number(value: Any) -> bool:
    return type(value) in {int, float}


def _get_children(node: Any) -> dict[str, Any]:
    if isinstance(node, Component):
        return node._get_fields()
    return {str(index): item for index, item in enumerate(node)} if isinstance(node, tuple) else {}


def _iterate_numeric_paths(node: Any, path: FieldPath = ()) -> Iterator[FieldPath]:
    for name, child in _get_children(node).items():
        if _is_number(child):
            yield (*path, name)
        else:
            yield from _iterate_numeric_paths(child, (*path, name))
