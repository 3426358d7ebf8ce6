"""The conversion of losses and penalties to the core's objects."""

from abc import abstractmethod
from collections.abc import Collection
from functools import cached_property
from typing import Any

from riskcurve._model.component import Component
from riskcurve._model.parameters import SINGLE_POINT, ParameterTable

# A class that cpp/bindings/components.cpp registers, and the keyword arguments of its constructor.
type CoreConstructor = tuple[Any, dict[str, Any]]


class ObjectiveTerm[CoreTerm, CoreTable](Component):
    """A loss or a penalty. A subclass only has to implement `_get_core_constructor`."""

    @abstractmethod
    def _get_core_constructor(self) -> CoreConstructor:
        """Return the core's class and its arguments. An argument with the name of a field must have its value."""

    def _to_core(self) -> CoreTerm:
        return self._core_term

    def _to_core_table(self, parameters: ParameterTable) -> CoreTable:
        """Return the term at each point of a sweep."""
        return self._build_core_table(parameters) if parameters.columns else self._constant_core_table

    def _get_tabulated_fields(self) -> Collection[str]:
        _, arguments = self._get_core_constructor()
        return arguments.keys()

    @cached_property
    def _core_term(self) -> CoreTerm:
        return self._build_core_term()

    @cached_property
    def _constant_core_table(self) -> CoreTable:
        return self._build_core_table(SINGLE_POINT)

    def _build_core_term(self) -> CoreTerm:
        core_class, arguments = self._get_core_constructor()
        return core_class(**arguments)  # type: ignore[no-any-return]

    def _build_core_table(self, parameters: ParameterTable) -> CoreTable:
        core_class, arguments = self._get_core_constructor()
        columns = {name: parameters.get(name, value) for name, value in arguments.items()}
        return core_class.tabulate(**columns)  # type: ignore[no-any-return]
