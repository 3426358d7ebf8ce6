"""The core's enums, by the names that users pass."""

from collections.abc import Mapping

from riskcurve import _core


def _index_by_public_name[T](members: Mapping[str, T]) -> Mapping[str, T]:
    return {name.lower().replace("_", "-"): member for name, member in members.items()}


ACTIVATION_KINDS = _index_by_public_name(_core.ActivationKind.__members__)
ENTRY_DISTRIBUTIONS = _index_by_public_name(_core.EntryDistribution.__members__)
LINK_KINDS = _index_by_public_name(_core.LinkKind.__members__)
METHODS = _index_by_public_name(_core.Method.__members__)
SIMULATION_METHODS = _index_by_public_name(_core.SimulationMethod.__members__)
