from pathlib import Path
from typing import Final, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ._arguments import BoardLike, Cells, SizeLike

__all__ = ["VERSION", "Engine", "Goal", "Questions", "Solution", "is_solvable", "read_start"]

_Case: TypeAlias = tuple[BoardLike, BoardLike, SizeLike | None]
_Limits: TypeAlias = tuple[float | None, int | None, int | None]
_Search: TypeAlias = tuple[str | None, float | None, int | None, str, int | None]
_Sample: TypeAlias = tuple[list[int], float, int]
_Faults: TypeAlias = tuple[int, _Sample | None, _Sample | None]

VERSION: Final[str]

def is_solvable(case: _Case) -> bool: ...
def read_start(case: _Case) -> tuple[list[int], tuple[int, int]]: ...
@final
class Solution:
    """The moves that solve a board. In a notebook, it plays them."""

    def __new__(
        cls, start: str, moves: str, shortest: bool, at_least: int, expanded: int, generated: int
    ) -> Solution: ...
    @property
    def moves(self) -> str:
        """The blank's moves, as the letters u, d, l and r."""
    @property
    def length(self) -> int:
        """The number of moves."""
    @property
    def shortest(self) -> bool:
        """Whether the search has proven that no solution is shorter."""
    @property
    def at_least(self) -> int:
        """The moves that every solution is proven to need."""
    @property
    def boards(self) -> list[Cells]:
        """The start, and then the board after each move, as flat tuples."""
    @property
    def size(self) -> tuple[int, int]:
        """The rows and columns of those boards."""
    @property
    def expanded(self) -> int:
        """The boards whose children were made; 0 if no search was needed."""
    @property
    def generated(self) -> int:
        """The children made."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def _repr_svg_(self) -> str: ...

@final
class Goal:
    def __new__(cls, goal: BoardLike, size: SizeLike | None, cells: int = 9) -> Goal: ...
    @property
    def size(self) -> tuple[int, int]: ...

@final
class Questions:
    def __new__(cls) -> Questions: ...
    def next(self) -> Cells | None: ...
    def answer(self, estimate: object) -> None: ...
    def close(self) -> None: ...

@final
class Engine:
    def __new__(cls, threads: int) -> Engine: ...
    def search(
        self, case: _Case, search: _Search, limits: _Limits, heuristic: str | Questions | None
    ) -> Solution | None: ...
    def distances(
        self,
        boards: NDArray[np.uint8],
        first: int,
        goal: Goal,
        limits: _Limits,
        out: NDArray[np.int16],
    ) -> None: ...
    def best_moves(
        self,
        boards: NDArray[np.uint8],
        first: int,
        goal: Goal,
        limits: _Limits,
        out: NDArray[np.bool_],
    ) -> None: ...
    def random_boards(
        self, goal: Goal, seed: int, distances: tuple[int, int] | None, out: NDArray[np.uint8]
    ) -> None: ...
    def audit(
        self, goal: Goal, heuristic: str | Questions
    ) -> tuple[int, float, float, float, _Faults, _Faults]: ...
    def build_table(self, goal: Goal) -> Path: ...
