"""Labels arrays of boards with their distances, or with their best moves."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import BoardLike, BoardsLike, SizeLike
from ._arrays import PART, parts, read_boards
from ._engine import Cancel, Engine, Goal
from ._tables import engine

if TYPE_CHECKING:
    from ._engine import _Limits, _Unfinished

_Labels = TypeVar("_Labels", bound=NDArray[Any])

# The number of boards between two reports of progress, where each board takes a search.
_SEARCHES_PER_REPORT = 32


def distances(
    boards: BoardsLike,
    goal: BoardLike = "last",
    *,
    size: SizeLike | None = None,
    time_limit: float | None = None,
    max_nodes: float | None = None,
    progress: Callable[[int, int], object] | None = None,
    cancel: Cancel | None = None,
    threads: int | None = None,
) -> NDArray[np.int16]:
    """Return the length of each board's shortest solution, or -1 if it is unsolvable.

    >>> distances([[1, 2, 3, 4, 5, 6, 7, 0, 8], [2, 1, 3, 4, 5, 6, 7, 8, 0]])
    array([ 1, -1], dtype=int16)

    Args:
        boards: An array of shape (n, cells) or (n, rows, columns), with 0 for the blank, or any
            iterable of boards. Any dtype and order will do; `uint8` in C order is not copied.
        progress: A function that is called now and then with the boards done, and their total.
        goal, size, time_limit, max_nodes, cancel, threads: As for `solve`. The limits apply to
            each board.

    Raises:
        ValueError: A board is invalid. The message names its row.
        GaveUp: The search for some board reached a limit. Its `partial` has the labels that were
            found. With a `time_limit` or `max_nodes`, all the other boards are tried first.
    """
    rows, target = read_boards(boards, goal, size)
    out = np.empty(len(rows), np.int16)
    limits = (time_limit, max_nodes, None, cancel)
    return _label(_engine.distances, engine(threads), rows, target, limits, progress, out)


def best_moves(
    boards: BoardsLike,
    goal: BoardLike = "last",
    *,
    size: SizeLike | None = None,
    time_limit: float | None = None,
    max_nodes: float | None = None,
    progress: Callable[[int, int], object] | None = None,
    cancel: Cancel | None = None,
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """Return, for each board, which of the moves u, d, l and r start a shortest solution.

    The result has the shape (n, 4). The row of a solved or an unsolvable board is all False. The
    arguments and the errors are the same as for `distances`.

    >>> best_moves([[2, 3, 4, 1, 5, 0, 7, 6, 8]])
    array([[ True,  True,  True, False]])
    """
    rows, target = read_boards(boards, goal, size)
    out = np.empty((len(rows), 4), np.bool_)
    limits = (time_limit, max_nodes, None, cancel)
    return _label(_engine.best_moves, engine(threads), rows, target, limits, progress, out)


def _label(
    call: Callable[[Engine, NDArray[np.uint8], int, Goal, _Limits, Any], _Unfinished],
    solver: Engine,
    rows: NDArray[Any],
    goal: Goal,
    limits: _Limits,
    progress: Callable[[int, int], object] | None,
    out: _Labels,
) -> _Labels:
    """Fill `out` by an engine's call on each part of the boards, and return it."""
    length = _SEARCHES_PER_REPORT if progress and not solver.has_full_table(goal) else PART
    calls = (
        (span, call(solver, part, span.start, goal, limits, out[span]))
        for span, part in parts(rows, length)
    )
    return gather(calls, out, progress)


def gather(
    calls: Iterable[tuple[slice, _Unfinished]],
    out: _Labels,
    progress: Callable[[int, int], object] | None = None,
) -> _Labels:
    """Run the calls that each label some rows of `out`, and return `out`.

    If a search gave up, this raises the error that ended the calls, or else the first one. The
    error has the labels that were found.
    """
    reported = None
    unknown: list[list[int] | slice] = []
    for span, unfinished in calls:
        if unfinished:
            error, rows_left, tried_all = unfinished
            reported = (reported or error) if tried_all else error
            unknown.append(rows_left)
            if not tried_all:
                # No call will write these rows, and a mask hides old memory without clearing it.
                out[span.stop :] = 0
                unknown.append(slice(span.stop, None))
                break
        if progress:
            progress(span.stop, len(out))
    if reported is None:
        return out
    reported.partial = np.ma.masked_array(out)
    for rows in unknown:
        reported.partial[rows] = np.ma.masked
    raise reported
