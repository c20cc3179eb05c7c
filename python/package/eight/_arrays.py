"""Converts the boards that a caller passes to the arrays that the engine takes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import BoardLike, BoardsLike, SizeLike
from ._engine import Goal, read_start

# The maximum number of boards passed to the engine in one call. Splitting the input this way keeps
# temporary copies small, so that only the result grows with the number of boards.
PART = 1 << 20


def read_boards(
    boards: BoardsLike, goal: BoardLike, size: SizeLike | None
) -> tuple[NDArray[Any], Goal]:
    """Return the boards as a numeric array whose first index picks a board, and their goal."""
    boards = listed(boards)
    try:
        rows = np.asarray(boards)
    except ValueError:
        return _read_each(boards, goal, size)
    if rows.ndim > 0 and (rows.dtype.kind not in "iuf" or rows.shape == (0,)):
        return _read_each(boards, goal, size)
    # No board has only 3 cells, so an array of shape (3, 3) is a single board passed by mistake.
    if rows.ndim not in (2, 3) or rows.shape == (3, 3):
        raise ValueError(
            f"boards have the shape (n, cells) or (n, rows, columns), not {rows.shape};"
            " for one board, pass [board], and for boards such as 123405786, pass strings"
        )
    sides = rows.shape[1:]
    target = Goal(goal, (sides[0], sides[1]) if rows.ndim == 3 and size is None else size, sides[0])
    height, width = target.size
    if sides not in ((height, width), (height * width,)):
        raise ValueError(f"the boards have the shape {sides}, but the goal is {height}x{width}")
    return rows, target


def listed(boards: BoardsLike) -> NDArray[Any] | Sequence[BoardLike]:
    """Return boards as a sequence or an array, whose items are the boards.

    Raises ValueError if a cell is masked, since `np.asarray` would silently use the hidden value.
    """
    found: NDArray[Any] | Sequence[BoardLike]
    if isinstance(boards, Sequence):
        found = boards
    elif isinstance(boards, Iterable) and not hasattr(boards, "__array__"):
        found = list(boards)
    else:
        found = np.asanyarray(boards)
    if isinstance(found, list | tuple) or np.ma.is_masked(found):
        for row, board in enumerate(found):
            if isinstance(board, np.ma.MaskedArray) and np.ma.is_masked(board):
                raise ValueError(f"row {row}: a cell is masked")
    return found


def _read_each(
    boards: Iterable[BoardLike], goal: BoardLike, size: SizeLike | None
) -> tuple[NDArray[Any], Goal]:
    """Parse the boards one at a time, and return them as a numeric array, with their goal.

    This is the slow path, for boards that are text or are not all in the same form. The first board
    sets the size for the rest.
    """
    rows = []
    for row, board in enumerate(boards):
        try:
            cells, size = read_start((board, goal, size))
        except (TypeError, ValueError) as error:
            raise ValueError(f"row {row}: {error}") from None
        rows.append(cells)
    target = Goal(goal, size)
    return shaped(np.array(rows), target), target


def shaped(boards: NDArray[Any], goal: Goal) -> NDArray[Any]:
    """Give boards the shape (n, cells) if they are square, and otherwise (n, rows, columns).

    A flat 2x8 board would be mistaken for a 4x4 one when it was passed to another function.
    """
    height, width = goal.size
    return boards.reshape((-1, height * width) if height == width else (-1, height, width))


def parts(rows: NDArray[Any], length: int = PART) -> Iterator[tuple[slice, NDArray[np.uint8]]]:
    """Split the boards into parts, and yield each part's rows and its boards as `flat` has them."""
    for first in range(0, len(rows), length):
        span = slice(first, min(first + length, len(rows)))
        yield span, flat(rows[span], first)


def flat(rows: NDArray[Any], first: int = 0) -> NDArray[np.uint8]:
    """Return boards as a `uint8` array of shape (n, cells), in C order.

    Raises ValueError if that would change a value. The message counts the rows from `first`.
    """
    if rows.dtype == np.uint8:
        tiles = np.ascontiguousarray(rows)
    else:
        with np.errstate(invalid="ignore"):
            tiles = np.ascontiguousarray(rows, np.uint8)
        if (is_changed := tiles != rows).any():
            where = tuple(np.argwhere(is_changed)[0])
            raise ValueError(f"row {first + where[0]}: no board has a tile {rows[where]}")
    return tiles.reshape(len(tiles), math.prod(tiles.shape[1:]))
