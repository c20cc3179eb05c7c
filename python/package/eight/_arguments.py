"""Type aliases for the arguments and results of the public functions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol, SupportsFloat, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray


class _Array(Protocol):
    """Anything that converts itself to a NumPy array, such as a data frame or a tensor."""

    def __array__(self) -> NDArray[Any]: ...


Cells: TypeAlias = tuple[int, ...]
"""A board as this package returns it: a flat tuple, row by row, with 0 for the blank."""

_Cell: TypeAlias = SupportsIndex | str
_Row: TypeAlias = Sequence[_Cell] | _Array

BoardLike: TypeAlias = str | bytes | _Row | Sequence[_Row] | Iterator[_Cell | _Row]
"""A board: text in any form that the `eight` command reads, a flat or nested list, or an array."""

BoardsLike: TypeAlias = _Array | Iterable[BoardLike]
"""Many boards: an array of shape (n, cells) or (n, rows, columns), or any iterable of boards."""

SizeLike: TypeAlias = int | str | tuple[int, int]
"""A board's size: the side of a square, `(rows, columns)`, or text such as "2x3"."""

Span: TypeAlias = int | tuple[int, int] | range
"""A number, a `range` of numbers, or an inclusive pair (least, most)."""

Heuristic: TypeAlias = str | Callable[[Cells], SupportsFloat]
"""The name of a built-in heuristic, or a function that estimates a board's distance to the goal."""

BatchHeuristic: TypeAlias = Callable[[NDArray[np.uint8]], ArrayLike]
"""A function that takes an array of boards, and estimates the distance of each."""

Policy: TypeAlias = Callable[[NDArray[np.uint8]], ArrayLike]
"""A function that takes an array of boards, and chooses an action for each."""
