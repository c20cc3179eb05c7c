"""What the calls take."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, SupportsFloat, SupportsIndex, TypeAlias

from numpy.typing import NDArray

Cells: TypeAlias = tuple[int, ...]
"""A board as the calls give it: row by row, with 0 for the blank."""

_Row: TypeAlias = Sequence[SupportsIndex | str] | NDArray[Any]

BoardLike: TypeAlias = str | _Row | Sequence[_Row]
"""Text in any spelling that the command reads, a flat or nested list, or an array."""

SizeLike: TypeAlias = int | str | tuple[int, int]
"""The side of a square, `(rows, columns)`, or text such as "2x3"."""

Heuristic: TypeAlias = (
    Literal["blank", "misplaced", "manhattan", "linear-conflict", "patterns"]
    | Callable[[Cells], SupportsFloat]
)
"""A name, or a function from a board's cells to an estimate of its distance."""
