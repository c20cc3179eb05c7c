"""Solves any small puzzle, by the keys of a problem file."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arguments import BoardLike, BoardsLike, Cells
from ._arrays import listed
from ._engine import Cancel, Rules
from ._labels import gather
from ._tables import engine

if TYPE_CHECKING:
    from ._engine import _Cases, _Sides, _Unfinished

_Boards: TypeAlias = NDArray[Any] | Sequence[BoardLike]

# The most cases that the engine gets in one call, so that its copies of them stay small.
_PART = 1 << 16


@dataclass(frozen=True)
class ProblemSolution:
    """A shortest solution of one case of a `Problem`.

    Attributes:
        moves: The name of each move.
        boards: The start, and then the board after each move, as flat tuples of numbers.
        size: The boards' (rows, columns).
    """

    moves: tuple[str, ...]
    boards: tuple[Cells, ...]
    size: tuple[int, int]

    @property
    def length(self) -> int:
        """The number of moves."""
        return len(self.moves)


class Problem:
    """A puzzle with any moves and tiles. It keeps the tables that it builds, so reuse it.

    >>> Problem(moves="swap").solve("2 1 3/4 5 9/7 8 6").moves
    ('1112', '2333')
    >>> Problem("hdu1430").solve("12345678", "82754631").moves
    ('A', 'C')

    A board is text in the problem's own tiles, or a list or an array of numbers. Among numbers, 0
    is a blank, n is the nth of the problem's `tiles`, and -1 in a goal is any tile.

    Args:
        judge: A preset's name, or the path of a problem file, to start from.
        keys: Keys of a problem file, with `_` in place of `-`, such as `max_moves=15`.

    Raises:
        ValueError: A key is unknown or invalid, or has no meaning with the others.
    """

    def __init__(
        self, judge: str | os.PathLike[str] | None = None, **keys: str | int | Sequence[str]
    ) -> None:
        self._judge, self._keys = None if judge is None else os.fspath(judge), keys
        for key, value in keys.items():
            items = value if isinstance(value, list | tuple) else []
            if not isinstance(value, str | int | float | list | tuple) or not all(
                isinstance(it, str) for it in items
            ):
                raise TypeError(
                    f"{key} is written as in a problem file, such as size='2x3' or move=['A=21']"
                )
        # A string, a number, a bool and a list are written alike in JSON and in TOML.
        text = partial(json.dumps, ensure_ascii=False)
        lines = [f"{text(key.replace('_', '-'))} = {text(value)}" for key, value in keys.items()]
        self._rules = Rules(self._judge, "\n".join(lines))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Problem, self._judge, **self._keys), ()

    def __repr__(self) -> str:
        judge = [] if self._judge is None else [repr(self._judge)]
        return f"Problem({', '.join(judge + [f'{k}={v!r}' for k, v in self._keys.items()])})"

    def solve(
        self,
        board: BoardLike,
        goal: BoardLike | None = None,
        *,
        time_limit: float | None = None,
        max_nodes: float | None = None,
        memory_limit: int | None = None,
        cancel: Cancel | None = None,
        threads: int | None = None,
    ) -> ProblemSolution | None:
        """Return the first shortest solution, or None if there is none within `max_moves`.

        Args:
            board: The start. If the problem has a fixed `start`, it is the goal.
            goal: The goal, if the problem has `goal="input"`.
            time_limit, max_nodes, memory_limit, cancel, threads: As for `eight.solve`.

        Raises:
            ValueError: A board is invalid.
            GaveUp: The search reached a limit.
        """
        case = self._cases([board], None if goal is None else [goal], None)
        limits = (time_limit, max_nodes, memory_limit, cancel)
        found = self._rules.solve(engine(threads), case, limits)
        return found and ProblemSolution(tuple(found[0]), tuple(map(tuple, found[1])), found[2])

    def distances(
        self,
        boards: BoardsLike,
        goals: BoardsLike | None = None,
        *,
        time_limit: float | None = None,
        max_nodes: float | None = None,
        memory_limit: int | None = None,
        cancel: Cancel | None = None,
        threads: int | None = None,
    ) -> NDArray[np.int32]:
        """Return the length of each case's shortest solution, or -1 if `solve` would give None.

        With `cost="tile"`, it is the solution's cost.

        >>> Problem("cses1670").distances([[9, 8, 7, 6, 5, 4, 3, 2, 1]])
        array([16], dtype=int32)

        Args:
            boards: An array of shape (n, cells) or (n, rows, columns), or a list of boards.
            goals: A goal for each board, if the problem has `goal="input"`.
            time_limit, max_nodes, memory_limit, cancel, threads: As for `eight.solve`. The limits
                apply to each case.

        Raises:
            ValueError: A board is invalid. The message names its row.
            GaveUp: The search for some case reached a limit. As with `eight.distances`, its
                `partial` has the distances that were found.
        """
        starts, ends = listed(boards), None if goals is None else listed(goals)
        if isinstance(boards, str) or (ends is not None and len(ends) != len(starts)):
            raise ValueError("pass a list or an array of boards, and as many goals if any")
        out = np.empty(len(starts), np.int32)
        limits = (time_limit, max_nodes, memory_limit, cancel)

        def label(first: int) -> tuple[slice, _Unfinished]:
            span = slice(first, first + _PART)
            cases = self._cases(starts[span], None if ends is None else ends[span], first)
            return span, self._rules.distances(engine(threads), cases, first, limits, out[span])

        return gather(map(label, range(0, len(starts), _PART)), out)

    def _cases(self, boards: _Boards, goals: _Boards | None, first: int | None) -> _Cases:
        """Return cases in the engine's form. `first` is the row that an error gives the first."""
        if (goals is not None) != self._rules.has_goal_per_case:
            raise ValueError('pass a goal if the problem has goal="input", and only then')
        lists = [boards] if goals is None else [boards, goals]
        # One array is quickest. Anything else is taken a case at a time, which finds any fault.
        with suppress(ValueError):
            return _numbers(lists)
        cases: list[str | tuple[list[int], _Sides]] = []
        for row, case in enumerate(zip(*lists, strict=True), first or 0):
            try:
                texts = [it.decode() if isinstance(it, bytes) else it for it in case]
                if all(isinstance(text, str) for text in texts):
                    cases.append("\n".join(map(str, texts)))
                else:
                    tiles, sides = _numbers([[board] for board in case])
                    cases.append((tiles[0].tolist(), sides))
            except ValueError as error:
                raise ValueError(error if first is None else f"row {row}: {error}") from None
        return cases


def _numbers(lists: Sequence[_Boards]) -> tuple[NDArray[np.int16], _Sides]:
    """Return an array with a row of tiles for each case, and the boards' size if they have rows.

    `lists` has the starts, and perhaps the goals. It is a ValueError unless all are alike.
    """
    arrays = [np.asarray(boards) for boards in lists]
    if any(it.dtype.kind not in "iuf" or it.ndim not in (2, 3) or it.size == 0 for it in arrays):
        raise ValueError("a case is all text, or all lists or arrays of numbers")
    sides = {(it.shape[1], it.shape[2]) for it in arrays if it.ndim == 3}
    if len(sides) > 1 or arrays[0].size != arrays[-1].size:
        raise ValueError("the start and the goal differ in size")
    given = np.hstack([it.reshape(len(it), -1) for it in arrays])
    with np.errstate(invalid="ignore"):
        tiles = np.ascontiguousarray(given, np.int16)
    if (is_wrong := (tiles != given) | (tiles < -1)).any():
        raise ValueError(f"no board has a tile {given[is_wrong][0]}")
    return tiles, next(iter(sides), None)
