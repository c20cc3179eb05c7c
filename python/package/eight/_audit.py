"""Tests a heuristic on every solvable board."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from ._arguments import BoardLike, Cells, Heuristic, SizeLike
from ._engine import Goal
from ._heuristics import guided
from ._tables import engine

_Sample = tuple[list[int], float, int]


@dataclass(frozen=True)
class Estimate:
    """What a heuristic made of a board, beside the board's true distance."""

    board: Cells
    estimate: float
    distance: int


@dataclass(frozen=True)
class Violations:
    """The boards on which a heuristic fails in one way.

    Attributes:
        count: How many there are.
        nearest: The one nearest the goal.
        neighbour: For an inconsistency, the board next to it whose estimate is too much lower.
    """

    count: int
    nearest: Estimate | None
    neighbour: Estimate | None


@dataclass(frozen=True, repr=False)
class Audit:
    """A heuristic's estimates against the true distances.

    Attributes:
        boards: How many were tried.
        mean_estimate: Of two admissible heuristics, the one with the higher is the better.
        mean_distance: The mean of the true distances.
        mean_error: The mean of the differences, without their signs.
        overestimates: The boards whose estimate is above their distance.
        inconsistencies: The boards whose estimate falls by more than 1 in some move.
    """

    boards: int
    mean_estimate: float
    mean_distance: float
    mean_error: float
    overestimates: Violations
    inconsistencies: Violations

    @property
    def admissible(self) -> bool:
        """Whether it never overestimates, so that "idastar" finds shortest solutions with it."""
        return self.overestimates.count == 0

    @property
    def consistent(self) -> bool:
        """Whether no move lowers it by more than 1, which "astar" needs besides."""
        return self.inconsistencies.count == 0

    def __repr__(self) -> str:
        return (
            f"Audit(boards={self.boards}, admissible={self.admissible},"
            f" consistent={self.consistent}, mean_estimate={self.mean_estimate:.3f},"
            f" mean_distance={self.mean_distance:.3f})"
        )


def audit(heuristic: Heuristic, goal: BoardLike = "last", *, size: SizeLike | None = None) -> Audit:
    """Test a heuristic on every board that can reach a goal of up to 10 cells.

    >>> audit("manhattan", size=2)
    Audit(boards=12, admissible=True, consistent=True, mean_estimate=3.000, mean_distance=3.000)

    Args:
        heuristic: A name, or a function that takes a board as a flat tuple.
        goal: A board, or "last", "first" or "snail".
        size: The default is the goal's, or 3x3.
    """
    found = guided(partial(engine(1).audit, Goal(goal, size)), heuristic)
    return Audit(*found[:4], _violations(*found[4]), _violations(*found[5]))


def _violations(count: int, nearest: _Sample | None, neighbour: _Sample | None) -> Violations:
    return Violations(count, _estimate(nearest), _estimate(neighbour))


def _estimate(sample: _Sample | None) -> Estimate | None:
    return None if sample is None else Estimate(tuple(sample[0]), sample[1], sample[2])
