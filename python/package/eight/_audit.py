"""Tests a heuristic on every solvable board."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from ._arguments import BatchHeuristic, BoardLike, Cells, Heuristic, SizeLike
from ._engine import Cancel, Goal
from ._heuristics import guided
from ._tables import engine

_Sample = tuple[list[int], float, int]


@dataclass(frozen=True)
class Estimate:
    """A board, a heuristic's estimate for it, and its true distance to the goal."""

    board: Cells
    estimate: float
    distance: int


@dataclass(frozen=True)
class Violations:
    """A summary of the boards on which a heuristic overestimates, or is inconsistent.

    Attributes:
        count: The number of such boards.
        nearest: The failing board that is nearest the goal, or None if no board fails.
        neighbour: For an inconsistency, a board one move from `nearest` whose estimate is lower by
            more than 1. Otherwise None.
    """

    count: int
    nearest: Estimate | None
    neighbour: Estimate | None


@dataclass(frozen=True, repr=False)
class Audit:
    """The result of `audit`: how a heuristic's estimates compare with the true distances.

    Attributes:
        boards: The number of boards tested.
        mean_estimate: The mean of the estimates. Among admissible heuristics, higher is better.
        mean_distance: The mean of the true distances.
        mean_error: The mean absolute difference between a board's estimate and its distance.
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
        """Whether the heuristic never overestimates. If so, "idastar" finds shortest solutions."""
        return self.overestimates.count == 0

    @property
    def consistent(self) -> bool:
        """Whether no move lowers the estimate by more than 1.

        To find shortest solutions, "astar" needs a heuristic that is consistent and admissible.
        """
        return self.inconsistencies.count == 0

    def __repr__(self) -> str:
        return (
            f"Audit(boards={self.boards}, admissible={self.admissible},"
            f" consistent={self.consistent}, mean_estimate={self.mean_estimate:.3f},"
            f" mean_distance={self.mean_distance:.3f})"
        )


def audit(
    heuristic: Heuristic | BatchHeuristic,
    goal: BoardLike = "last",
    *,
    size: SizeLike | None = None,
    batch: bool = False,
    cancel: Cancel | None = None,
) -> Audit:
    """Test a heuristic on every board that can reach a goal of up to 10 cells.

    >>> audit("manhattan", size=2)
    Audit(boards=12, admissible=True, consistent=True, mean_estimate=3.000, mean_distance=3.000)

    Args:
        heuristic: A built-in heuristic's name, or a function that takes a board as a flat tuple.
        goal: A board, or "last", "first" or "snail".
        size: The size of the boards. The default is the goal's size, or 3x3 for a named goal.
        batch: Whether the function takes an array of boards, and returns a number for each.
        cancel: As for `solve`.
    """
    found = guided(partial(engine(1).audit, Goal(goal, size), cancel), heuristic, batch)
    return Audit(*found[:4], _violations(*found[4]), _violations(*found[5]))


def _violations(count: int, nearest: _Sample | None, neighbour: _Sample | None) -> Violations:
    return Violations(count, _estimate(nearest), _estimate(neighbour))


def _estimate(sample: _Sample | None) -> Estimate | None:
    return None if sample is None else Estimate(tuple(sample[0]), sample[1], sample[2])
