"""Text that several `repr` methods share."""

from typing import Any

from numpy.typing import NDArray


def format_shape(array: NDArray[Any]) -> str:
    """Return a placeholder for an array that is too large to display."""
    return f"<array {' x '.join(map(str, array.shape))}>"
