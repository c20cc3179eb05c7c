"""Makes arrays of boards: random ones, scrambles, or every board of a small puzzle."""

from __future__ import annotations

import operator
import secrets

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import BoardLike, SizeLike, Span
from ._arrays import shaped
from ._engine import Cancel, Goal, count
from ._tables import engine


def random_boards(
    n: int,
    size: SizeLike | None = None,
    *,
    seed: int | None = None,
    distance: Span | None = None,
    goal: BoardLike = "last",
    distinct: bool = False,
    balanced: bool = False,
    cancel: Cancel | None = None,
    threads: int | None = None,
) -> NDArray[np.uint8]:
    """Return random solvable boards. They match the output of `eight gen` for the same seed.

    By default every board is equally likely, and may come more than once. So two calls share
    boards, and nearly all boards are far from the goal. For a training set and a test set, draw
    `distinct` boards once and split them.

    The array has the shape (n, cells) for square boards, and (n, rows, columns) for others.

    >>> random_boards(2, seed=1).shape, random_boards(2, (2, 8), seed=1).shape
    ((2, 9), (2, 2, 8))

    Args:
        n: The number of boards.
        size: The side of a square, or (rows, columns). The default is the goal's size, or 3.
        seed: From 0 to 2**64 - 1. By default, each call picks a random seed.
        distance: The length of each board's shortest solution: a number, a `range`, or an inclusive
            pair (min, max). On more than 12 cells, boards at a rare distance are found by random
            walks from the goal, so they are not uniformly distributed.
        distinct: Whether no board may come twice.
        balanced: Whether each distance has equally many boards. The distances then take turns.
        goal, cancel, threads: As for `solve`.

    Raises:
        ValueError: There are too few such boards, or they are too far from the goal to find.
    """
    target = Goal(goal, size)
    out = _empty(n, target)
    ends = None if distance is None else _ends("distance", distance)
    found = _engine.random_boards(
        engine(threads), target, _seed(seed), ends, (distinct, balanced), cancel, out
    )
    if found < len(out):
        why = "; a distance near either end of the range has few boards" if balanced else ""
        raise ValueError(f"only {found} such boards can be distinct, not {len(out)}{why}")
    return shaped(out, target)


def scramble(
    n: int,
    moves: Span,
    size: SizeLike | None = None,
    goal: BoardLike = "last",
    *,
    seed: int | None = None,
    cancel: Cancel | None = None,
) -> NDArray[np.uint8]:
    """Return `n` boards that are each some random moves from the goal.

    No move undoes the one before, but a board may still be nearer than its scramble is long. This
    needs no search, so it is quick on any size. For an exact distance, use `random_boards`.

    >>> scramble(2, 6, size=2).tolist()
    [[0, 3, 2, 1], [0, 3, 2, 1]]

    Args:
        moves: A number, or a `range` or an inclusive pair from which each board's is drawn evenly.
        n, size, goal, seed, cancel: As for `random_boards`.
    """
    target = Goal(goal, size)
    out = _empty(n, target)
    _engine.scramble(engine(1), target, _seed(seed), _ends("moves", moves), cancel, out)
    return shaped(out, target)


def all_boards(
    size: SizeLike | None = None, goal: BoardLike = "last"
) -> tuple[NDArray[np.uint8], NDArray[np.int16]]:
    """Return every solvable board of a puzzle of up to 10 cells, and the distance of each.

    The nearest boards come first. `size`, `goal` and the boards' shape are as for `random_boards`.

    >>> boards, distances = all_boards(3)
    >>> boards.shape, int(distances[-1])
    ((181440, 9), 31)
    """
    return _engine.all_boards(engine(1), Goal(goal, size))


def _empty(n: int, goal: Goal) -> NDArray[np.uint8]:
    return np.empty((_number("n", n), goal.size[0] * goal.size[1]), np.uint8)


def _seed(seed: int | None) -> int:
    seed = secrets.randbits(64) if seed is None else operator.index(seed)
    if not 0 <= seed < 1 << 64:
        raise ValueError("a seed is from 0 to 2**64 - 1")
    return seed


def _ends(name: str, span: Span) -> tuple[int, int]:
    """Return the least and the greatest number of the argument called `name`."""
    if isinstance(span, range):
        if span.step != 1:
            raise ValueError(f"a range for {name} has a step of 1")
        span = (span.start, span.stop - 1) if span else (1, 0)
    if isinstance(span, tuple | list) and len(span) != 2:
        raise ValueError(f"{name} is a number, a range or a pair, not {span}")
    least, most = span if isinstance(span, tuple | list) else (span, span)
    least, most = _number(name, least), _number(name, most)
    if least > most:
        raise ValueError(f"a range for {name} must go from low to high")
    return least, most


def _number(name: str, value: int) -> int:
    """Return the argument called `name`, which must be a whole number, 0 or more."""
    number = count(name, value)
    if number is None:
        raise TypeError(f"{name} must be a whole number, not None")
    return number
