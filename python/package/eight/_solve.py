"""The functions that work on one board at a time."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from . import _engine
from ._arguments import BatchHeuristic, BoardLike, Heuristic, SizeLike
from ._engine import Cancel, Solution
from ._heuristics import guided
from ._tables import engine


class GaveUp(RuntimeError):
    """A search ended with no solution and no proof that there is none, or a call was cancelled.

    Attributes:
        reason: Why the search ended, such as the limit that it reached.
        at_least: A proven lower bound on the number of moves that the board needs.
        row: The board's index if the call was on an array of boards, or else None.
        expanded, generated, peak_frontier: The work that the search did, as for a `Solution`.
        partial: After a call that labels many boards, its result as a masked array. The rows that
            have no label are masked. After any other call, it is None.
    """

    partial: np.ma.MaskedArray[Any, Any] | None = None

    def __init__(
        self,
        reason: str,
        at_least: int,
        row: int | None = None,
        expanded: int = 0,
        generated: int = 0,
        peak_frontier: int = 0,
    ) -> None:
        super().__init__(reason, at_least, row, expanded, generated, peak_frontier)
        self.reason, self.at_least, self.row = reason, at_least, row
        self.expanded, self.generated, self.peak_frontier = expanded, generated, peak_frontier

    def to_dict(self) -> dict[str, Any]:
        """Return the reason, the bound and the counts of work, as a row for a table."""
        names = ("reason", "at_least", "expanded", "generated", "peak_frontier")
        return {name: getattr(self, name) for name in names}

    def __str__(self) -> str:
        if self.reason == "it was cancelled" and self.partial is None:
            return "the call was cancelled"
        where = "" if self.row is None else f"row {self.row}: "
        advice = (
            'on a sliding puzzle, eight.solve(board, algorithm="beam") with no heuristic always '
            "finds a short solution"
        )
        if self.partial is not None:
            advice = "this error's `partial` has the labels that were found"
        needs = f"; the board needs {self.at_least} moves or more" if self.at_least else ""
        return f"{where}the search gave up: {self.reason}{needs}; {advice}"


def solve(
    board: BoardLike,
    goal: BoardLike = "last",
    *,
    size: SizeLike | None = None,
    algorithm: str | None = None,
    heuristic: Heuristic | BatchHeuristic | None = None,
    batch: bool = False,
    weight: float | None = None,
    width: int | None = None,
    order: str = "udlr",
    cost: str = "unit",
    goal_test: str | None = None,
    max_moves: int | None = None,
    time_limit: float | None = None,
    max_nodes: float | None = None,
    memory_limit: int | None = None,
    cancel: Cancel | None = None,
    threads: int | None = None,
) -> Solution | None:
    """Solve a board of up to 256 cells. By default, the solution is a shortest one.

    >>> solve([[4, 1, 2], [5, 0, 3]])
    Solution(moves='lurrd', length=5, shortest=True, expanded=0)
    >>> solve("213456780") is None
    True

    Args:
        board: Text, a flat or nested list, or an array.
        goal: A board, or "last", "first" or "snail".
        size: The board's (rows, columns). Needed only if the boards are flat and not square.
        algorithm: "auto", "bfs", "ucs", "bibfs", "dfs", "iddfs", "layer-best", "greedy", "astar",
            "idastar", "rows", or "beam", which gives a short solution on any board. The default is
            "auto"; but "astar" if there is a heuristic or a weight, and "beam" if there is a width.
        heuristic: "blank", "misplaced" (or "hamming"), "euclidean", "manhattan", "linear-conflict"
            or "patterns"; or a function that takes a board as a flat tuple, and returns a number.
            A function might overestimate, so its solutions do not count as proven shortest. Use
            `audit` to test whether it does. With a function, "beam" is a plain beam search that
            keeps the lowest estimates, and may give up.
        batch: Whether the function takes an array of boards, and returns a number for each. "beam"
            then calls it once for each depth, and "astar" once for every 128 boards it expands.
        weight: The factor by which estimates are multiplied, for "astar" and "idastar".
        width: The number of boards that "beam" keeps at each depth.
        order: The order in which moves are tried. This decides between several shortest solutions:
            "auto" returns the first in this order.
        cost: "unit", or "tile" for moves that cost the number of their tile. "auto", "ucs", "astar"
            and "idastar" then find a solution of the least cost.
        goal_test: When "bfs" and "dfs" test for the goal: at "expansion" (the default), or at
            "generation".
        max_moves: The maximum length of a solution.
        time_limit: The maximum time, in seconds. "beam" spends it on improving its solution. Other
            algorithms give up when it runs out.
        max_nodes: The maximum number of boards to expand. With neither this nor a time limit, a
            search that has no pattern tables gives up after a billion.
        memory_limit: The maximum memory for stored boards, in megabytes. The default is 1,024.
        cancel: A switch with which another thread can end the search. "beam" then returns its best
            solution so far, and other algorithms give up.
        threads: The maximum number of threads. The default is one for each core.

    Returns:
        The solution, or None if the board is unsolvable or is proven to need more than `max_moves`.

    Raises:
        ValueError: A board or a setting is invalid.
        GaveUp: The search reached a limit, or a dead end.
    """
    search, case = engine(threads).search, (board, goal, size)
    how = (algorithm, weight, width, order, max_moves, cost, goal_test)
    limits = (time_limit, max_nodes, memory_limit, cancel)
    if batch and not callable(heuristic):
        raise ValueError("batch is for a heuristic that is a function")
    if heuristic is None:
        return search(case, how, limits, None)
    return guided(partial(search, case, how, limits), heuristic, batch)


def is_solvable(
    board: BoardLike, goal: BoardLike = "last", *, size: SizeLike | None = None
) -> bool:
    """Return whether a board can reach its goal.

    Parity decides this without a search, so the board may be as large as 1,000 by 1,000.

    >>> is_solvable("283104765"), is_solvable("283104765", "snail")
    (False, True)
    """
    return _engine.is_solvable((board, goal, size))
