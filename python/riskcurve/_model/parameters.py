"""The values of a model's swept fields, for the theories that compute many points in one call."""

from collections.abc import Mapping

from riskcurve._types import Array

# The field names and tuple indices that lead from a model to a value, such as ("teacher", "0", "density").
type FieldPath = tuple[str, ...]
# One value for all points, or one for each.
type Column = float | Array


class ParameterTable:
    """A column of validated values for each swept field of a component. The other fields keep the component's values.

    A field may be a column only if its owner lists it in `_get_tabulated_fields`.
    """

    __slots__ = ("columns", "point_count")

    def __init__(self, columns: Mapping[FieldPath, Array], point_count: int) -> None:
        self.columns = columns
        self.point_count = point_count

    def get(self, name: str, default: float) -> Column:
        """Return the column of the component's own field `name`, or `default` if that field is not swept."""
        return self.columns.get((name,), default)

    def select(self, name: str) -> ParameterTable:
        """Return the table of the component or the tuple in the field `name`."""
        if not self.columns:
            return self
        columns = {path[1:]: column for path, column in self.columns.items() if path[0] == name}
        return ParameterTable(columns, self.point_count)


# One point, at the model's own values.
SINGLE_POINT = ParameterTable({}, 1)
