"""Plays moves: on one board, on arrays of boards, or by a policy until the boards are solved."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._arguments import BoardLike, BoardsLike, Cells, Policy, SizeLike
from ._arrays import flat, parts, read_boards
from ._engine import Cancel, Episodes, count
from ._tables import engine

# The default number of moves that a policy gets for a board. No 4x4 board needs more than 80.
MAX_EPISODE_MOVES = 200


def apply(board: BoardLike, moves: str | ArrayLike, *, size: SizeLike | None = None) -> Cells:
    """Return the board after the blank makes some moves, as a flat tuple.

    The moves are letters, words or runs, such as "ddr", "down down right" or "D2R". They may also
    be a list of actions. An illegal move is a `ValueError` that names it.

    >>> apply("123405786", "rd"), apply("123405786", [3])
    ((1, 2, 3, 4, 5, 6, 7, 8, 0), (1, 2, 3, 4, 5, 0, 7, 8, 6))
    """
    if not isinstance(moves, str):
        listed = np.atleast_1d(moves)
        moves = (
            " ".join(listed) if listed.dtype.kind == "U" else _whole(_actions(listed, len(listed)))
        )
    return _engine.apply((board, "last", size), moves)


def legal_moves(boards: BoardsLike, *, size: SizeLike | None = None) -> NDArray[np.bool_]:
    """Return, for each board, which of the moves u, d, l and r keep the blank on the board.

    The result has the shape (n, 4). `boards` and `size` are as for `distances`.

    >>> legal_moves([[1, 2, 3, 4, 5, 6, 7, 8, 0]])
    array([[ True, False,  True, False]])
    """
    rows, target = read_boards(boards, "last", size)
    out = np.empty((len(rows), 4), np.bool_)
    for span, part in parts(rows):
        _engine.legal_moves(engine(None), part, span.start, target, out[span])
    return out


def step(
    boards: BoardsLike,
    actions: ArrayLike,
    *,
    size: SizeLike | None = None,
    threads: int | None = None,
) -> NDArray[np.uint8]:
    """Make one move on each board, and return the new boards in a new array of the same shape.

    An action is 0, 1, 2 or 3, for the blank's move up, down, left or right. One that would take the
    blank off its board leaves that board as it was.

    >>> step([[1, 2, 0, 3], [1, 2, 0, 3]], [3, 1]).tolist()
    [[1, 2, 3, 0], [1, 2, 0, 3]]

    Args:
        actions: An action for each board, or one for all.
        boards, size, threads: As for `distances`.

    Raises:
        ValueError: A board or an action is invalid. The message names its row.
    """
    rows, target = read_boards(boards, "last", size)
    chosen = _actions(actions, len(rows))
    out = np.empty(rows.shape, np.uint8)
    for span, part in parts(rows):
        moves, next_boards = _whole(chosen[span], span.start), out[span].reshape(part.shape)
        _engine.step(engine(threads), part, span.start, target, moves, next_boards)
    return out


def evaluate(
    boards: BoardsLike,
    policy: Policy | Iterable[str],
    max_moves: int | None = None,
    *,
    goal: BoardLike = "last",
    size: SizeLike | None = None,
    time_limit: float | None = None,
    max_nodes: float | None = None,
    cancel: Cancel | None = None,
    threads: int | None = None,
) -> np.recarray[Any, Any]:
    """Let a policy play each board, or play a string of moves on each, and score the results.

    >>> scores = evaluate(["123405786", "123405786", "123405786"], ["rd", "rudd", "r"])
    >>> scores.solved.tolist(), scores.length.tolist(), scores.excess.tolist()
    ([True, True, False], [2, 4, 1], [0, 2, -1])

    Args:
        policy: A function from an array of boards to an action for each. It is called once for
            each move, on the boards that are still unsolved, in the shape that `boards` has them.
            An illegal action wastes a move.
            Or else a string of moves for each board, which solves it only if every move is legal
            and the last ends at the goal. A string that is not moves at all is a ValueError.
        max_moves: The most moves for a board. The default is 200 for a function, and any number
            for strings.
        time_limit, max_nodes: Limits on the search for each solved board's distance. By default,
            that search is brief on more than 16 cells.
        boards, goal, size, cancel, threads: As for `distances`.

    Returns:
        A record for each board, which `pandas.DataFrame` takes. Its fields are `solved`; `length`,
        the moves that were made; and `excess`, the moves beyond those of a shortest solution.
        The excess is -1 if the board was not solved, or if the search for its distance gave up.
    """
    rows, target = read_boards(boards, goal, size)
    episodes = Episodes(engine(threads), flat(rows), target)
    limit = count("max_moves", max_moves)
    if callable(policy):
        for _ in range(MAX_EPISODE_MOVES if limit is None else limit):
            unsolved = episodes.unsolved().reshape(-1, *rows.shape[1:])
            if len(unsolved) == 0 or (cancel and cancel.cancelled):
                break
            episodes.step(_whole(_actions(policy(unsolved), len(unsolved))))
    else:
        episodes.follow(_paths(policy, len(rows)), sys.maxsize if limit is None else limit)

    out = np.empty((len(rows), 3), np.int32)
    episodes.scores(engine(threads), (time_limit, max_nodes, None, cancel), out)
    fields = np.dtype([("solved", np.bool_), ("length", np.int32), ("excess", np.int32)])
    return np.rec.fromarrays(list(out.T), dtype=fields)


def _paths(policy: Iterable[str], boards: int) -> list[str]:
    """Return a policy that is a string of moves for each board, as a list."""
    if isinstance(policy, str) or not isinstance(policy, Iterable):
        raise TypeError("a policy is a function, or a list with a string of moves for each board")
    paths = list(policy)
    if len(paths) != boards:
        raise ValueError(f"each board needs a string of moves: found {len(paths)}, not {boards}")
    for row, path in enumerate(paths):
        if not isinstance(path, str):
            raise ValueError(f"row {row}: the moves are a string, not {path!r}")
    return paths


def _actions(actions: ArrayLike, boards: int) -> NDArray[Any]:
    """Return an array with an action for each board. A single action stands for all."""
    chosen = np.asarray(actions)
    if chosen.shape not in ((), (boards,), (boards, 1)):
        advice = "; for scores, take their argmax(axis=1)" if chosen.shape == (boards, 4) else ""
        raise ValueError(f"the actions must have the shape ({boards},), not {chosen.shape}{advice}")
    if chosen.dtype.kind not in "iuf" and chosen.size > 0:
        raise ValueError(f"an action is the number 0, 1, 2 or 3, not {chosen.item(0)!r}")
    return np.full(boards, chosen) if chosen.ndim == 0 else chosen.reshape(boards)


def _whole(actions: NDArray[Any], first: int = 0) -> NDArray[np.int64]:
    """Return actions as `int64`. A fraction is a ValueError, which counts the rows from `first`."""
    if actions.dtype.kind == "f" and (is_bad := ~np.isin(actions, range(4))).any():
        row = is_bad.argmax()
        raise ValueError(f"row {first + row}: an action is 0, 1, 2 or 3, not {actions[row]}")
    return np.ascontiguousarray(actions, np.int64)
