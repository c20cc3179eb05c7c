# Type stubs for the native module, which is written in Rust and documented in python/src.

from pathlib import Path
from typing import Any, Final, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ._arguments import BoardLike, Cells, SizeLike
from ._solve import GaveUp

__all__ = [
    "VERSION",
    "Cancel",
    "Engine",
    "Episodes",
    "Goal",
    "Questions",
    "Rules",
    "Solution",
    "all_boards",
    "apply",
    "best_moves",
    "count",
    "distances",
    "is_solvable",
    "legal_moves",
    "random_boards",
    "read_start",
    "scramble",
    "step",
]

_Boards: TypeAlias = NDArray[np.uint8]
_Actions: TypeAlias = NDArray[np.int64]
# The arguments (board, goal, size).
_Case: TypeAlias = tuple[BoardLike, BoardLike, SizeLike | None]
# The arguments (time_limit, max_nodes, memory_limit, cancel).
_Limits: TypeAlias = tuple[float | None, float | None, int | None, Cancel | None]
# The arguments (algorithm, weight, width, order, max_moves, cost, goal_test).
_Search: TypeAlias = tuple[str | None, float | None, int | None, str, int | None, str, str | None]
# If a search gave up: its error, the rows with no label, and whether every board was tried.
_Unfinished: TypeAlias = tuple[GaveUp, list[int], bool] | None
# The boards' (rows, columns), if they were given as rows.
_Sides: TypeAlias = tuple[int, int] | None
# Cases of any puzzle: an array with a row of tiles for each, or a list with each as text or tiles.
_Cases: TypeAlias = tuple[NDArray[np.int16], _Sides] | list[str | tuple[list[int], _Sides]]
# The fields of an `Estimate`: (board, estimate, distance).
_Sample: TypeAlias = tuple[list[int], float, int]
# The fields of a `Violations`: (count, nearest, neighbour).
_Faults: TypeAlias = tuple[int, _Sample | None, _Sample | None]

VERSION: Final[str]

def count(name: str, value: float | None) -> int | None: ...
def is_solvable(case: _Case) -> bool: ...
def read_start(case: _Case) -> tuple[list[int], tuple[int, int]]: ...
def distances(
    engine: Engine, boards: _Boards, first: int, goal: Goal, limits: _Limits, out: NDArray[np.int16]
) -> _Unfinished: ...
def best_moves(
    engine: Engine, boards: _Boards, first: int, goal: Goal, limits: _Limits, out: NDArray[np.bool_]
) -> _Unfinished: ...
def random_boards(
    engine: Engine,
    goal: Goal,
    seed: int,
    distances: tuple[int, int] | None,
    distinct_and_balanced: tuple[bool, bool],
    cancel: Cancel | None,
    out: _Boards,
) -> int: ...
def scramble(
    engine: Engine,
    goal: Goal,
    seed: int,
    moves: tuple[int, int],
    cancel: Cancel | None,
    out: _Boards,
) -> None: ...
def all_boards(engine: Engine, goal: Goal) -> tuple[_Boards, NDArray[np.int16]]: ...
def apply(case: _Case, path: str | _Actions) -> Cells: ...
def step(
    engine: Engine, boards: _Boards, first: int, goal: Goal, actions: _Actions, out: _Boards
) -> None: ...
def legal_moves(
    engine: Engine, boards: _Boards, first: int, goal: Goal, out: NDArray[np.bool_]
) -> None: ...
@final
class Solution:
    """The moves that solve a board. A notebook displays a solution as an animation."""

    def __new__(
        cls,
        start: str,
        moves: str,
        shortest: bool,
        at_least: int,
        expanded: int,
        generated: int,
        more: tuple[int, int] | None = None,
    ) -> Solution: ...
    @property
    def moves(self) -> str:
        """The blank's moves, as the letters u, d, l and r."""
    @property
    def length(self) -> int:
        """The number of moves."""
    @property
    def cost(self) -> int:
        """The total cost of the moves. It is their number, unless they cost their tiles."""
    @property
    def shortest(self) -> bool:
        """Whether the search has proven that no solution is shorter, or with costs, cheaper."""
    @property
    def at_least(self) -> int:
        """A proven lower bound: no solution has fewer moves than this."""
    @property
    def boards(self) -> list[Cells]:
        """The start, and then the board after each move, as flat tuples."""
    @property
    def size(self) -> tuple[int, int]:
        """The board's size, as (rows, columns)."""
    @property
    def expanded(self) -> int:
        """The number of boards whose successors the search generated; 0 if no search was needed."""
    @property
    def generated(self) -> int:
        """The number of successor boards that the search generated."""
    @property
    def peak_frontier(self) -> int:
        """The most boards that waited at once to be expanded."""
    def to_dict(self) -> dict[str, Any]:
        """Return the moves, what is proven and the counts of work, as a row for a table."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def _repr_svg_(self) -> str: ...

@final
class Cancel:
    """A switch that stops calls on other threads. Leaving a `with` block cancels it."""

    def __new__(cls) -> Cancel: ...
    def cancel(self) -> None:
        """Stop every call that has this switch, now or later. This cannot be undone."""
    @property
    def cancelled(self) -> bool:
        """Whether the switch has been cancelled."""
    def __enter__(self) -> Cancel: ...
    def __exit__(self, *_error: object) -> None: ...

@final
class Goal:
    def __new__(cls, goal: BoardLike, size: SizeLike | None, cells: int = 9) -> Goal: ...
    @property
    def size(self) -> tuple[int, int]: ...

@final
class Rules:
    def __new__(cls, judge: str | None, keys: str) -> Rules: ...
    @property
    def has_goal_per_case(self) -> bool: ...
    def solve(
        self, engine: Engine, case: _Cases, limits: _Limits
    ) -> tuple[list[str], list[list[int]], tuple[int, int]] | None: ...
    def distances(
        self, engine: Engine, cases: _Cases, first: int, limits: _Limits, out: NDArray[np.int32]
    ) -> _Unfinished: ...
    def answer(self, engine: Engine, input: bytes, limits: _Limits) -> str: ...
    def check(self, engine: Engine, input: bytes, output: bytes, limits: _Limits) -> list[str]: ...

@final
class Questions:
    def __new__(cls, is_batched: bool) -> Questions: ...
    def next(self) -> Cells | _Boards | None: ...
    def answer(self, returned: object) -> None: ...
    def close(self) -> None: ...

@final
class Episodes:
    def __new__(cls, engine: Engine, boards: _Boards, goal: Goal) -> Episodes: ...
    def unsolved(self) -> _Boards: ...
    def step(self, actions: _Actions) -> None: ...
    def follow(self, paths: list[str], max_moves: int) -> None: ...
    def scores(self, engine: Engine, limits: _Limits, out: NDArray[np.int32]) -> None: ...

@final
class Engine:
    def __new__(cls, threads: int) -> Engine: ...
    def search(
        self, case: _Case, search: _Search, limits: _Limits, heuristic: str | Questions | None
    ) -> Solution | None: ...
    def has_full_table(self, goal: Goal) -> bool: ...
    def audit(
        self, goal: Goal, cancel: Cancel | None, heuristic: str | Questions
    ) -> tuple[int, float, float, float, _Faults, _Faults]: ...
    def build_table(self, goal: Goal, cancel: Cancel | None) -> Path: ...
