"""One board at a time."""

from __future__ import annotations

from functools import partial

from . import _engine
from ._arguments import BoardLike, Heuristic, SizeLike
from ._engine import Solution
from ._heuristics import guided
from ._tables import engine


class GaveUp(RuntimeError):
    """A search ended with neither a solution nor a proof that there is none.

    Attributes:
        reason: What ended it.
        at_least: The moves that the board is proven to need.
        row: Which board of an array it was, or None.
    """

    def __init__(self, reason: str, at_least: int, row: int | None = None) -> None:
        super().__init__(reason, at_least, row)
        self.reason, self.at_least, self.row = reason, at_least, row

    def __str__(self) -> str:
        where = "" if self.row is None else f"row {self.row}: "
        return (
            f"{where}the search gave up: {self.reason}; the board needs {self.at_least} moves or"
            ' more, and solve(board, algorithm="beam") gives a short solution'
        )


def solve(
    board: BoardLike,
    goal: BoardLike = "last",
    *,
    size: SizeLike | None = None,
    algorithm: str | None = None,
    heuristic: Heuristic | None = None,
    weight: float | None = None,
    width: int | None = None,
    order: str = "udlr",
    max_moves: int | None = None,
    time_limit: float | None = None,
    max_nodes: int | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> Solution | None:
    """Solve a board of up to 256 cells. By default, this gives the first shortest solution.

    >>> solve([[4, 1, 2], [5, 0, 3]])
    Solution(moves='lurrd', length=5, shortest=True, expanded=0)
    >>> solve("213456780") is None
    True

    Args:
        board: Text, a flat or nested list, or an array.
        goal: A board, or "last", "first" or "snail".
        size: Needed only if the boards are flat and not square.
        algorithm: "auto", "bfs", "bibfs", "dfs", "iddfs", "layer-best", "greedy", "astar",
            "idastar", "rows", or "beam", which gives a short solution on any board. The default is
            "auto"; but "astar" if there is a heuristic or a weight, and "beam" if there is a width.
        heuristic: "blank", "misplaced", "manhattan", "linear-conflict" or "patterns"; or a
            function that takes a board as a flat tuple. Its fractions are rounded up, and no
            solution that it guides counts as proven shortest: `audit` tests it for that.
        weight: A factor on the heuristic, for "astar" and "idastar".
        width: The boards that "beam" keeps of each layer.
        order: The order of the moves, which decides between shortest solutions.
        max_moves: The longest solution to look for.
        time_limit: In seconds. "beam" improves its solution for so long; the others give up.
        max_nodes: The most boards to expand. With neither this nor a time limit, a search that has
            no pattern tables gives up after a billion.
        memory_limit: The megabytes in which to store boards. The default is 1,024.
        threads: The default is one for each core.

    Returns:
        None if the board is unsolvable, or is proven to need more than `max_moves`.

    Raises:
        ValueError: A board or a setting is bad.
        GaveUp: The search reached a limit, or a dead end.
    """
    search, case = engine(threads).search, (board, goal, size)
    how, limits = (
        (algorithm, weight, width, order, max_moves),
        (time_limit, max_nodes, memory_limit),
    )
    if heuristic is None:
        return search(case, how, limits, None)
    return guided(partial(search, case, how, limits), heuristic)


def is_solvable(
    board: BoardLike, goal: BoardLike = "last", *, size: SizeLike | None = None
) -> bool:
    """Whether a board can reach its goal. It takes no search, and sides of up to 1,000.

    >>> is_solvable("283104765"), is_solvable("283104765", "snail")
    (False, True)
    """
    return _engine.is_solvable((board, goal, size))
