"""Tests Python functions as heuristics, in `solve` and in `audit`."""

import threading
from typing import Any

import numpy as np
import pytest
from common import KORF_1, SAMPLE, manhattan
from numpy.typing import NDArray

import eight

HOMES = np.array([0, *range(8)])


def manhattan_of_each(boards: NDArray[np.uint8]) -> NDArray[np.int64]:
    homes, cells = HOMES[boards], np.arange(9)
    steps = abs(homes // 3 - cells // 3) + abs(homes % 3 - cells % 3)
    return np.asarray((steps * (boards != 0)).sum(axis=1))


@pytest.mark.parametrize("algorithm", [None, "idastar", "greedy"])
def test_a_function_searches_as_the_heuristic_that_it_copies(algorithm: str | None) -> None:
    built_in = eight.solve(SAMPLE, algorithm=algorithm, heuristic="manhattan")
    assert built_in
    copies: list[eight.Heuristic] = [manhattan, lambda board: np.float32(manhattan(board))]
    for copy in copies:
        own = eight.solve(SAMPLE, algorithm=algorithm, heuristic=copy)
        assert own
        assert (own.moves, own.expanded, own.shortest) == (built_in.moves, built_in.expanded, False)


def test_a_function_may_call_the_package() -> None:
    own = eight.solve("867254301", heuristic=lambda board: eight.distances([board])[0])
    assert own
    assert (own.length, own.expanded) == (31, 31)


def test_a_function_runs_on_the_callers_thread_though_the_search_has_several() -> None:
    callers = set()

    def heuristic(board: tuple[int, ...]) -> int:
        callers.add(threading.get_ident())
        return 0

    with pytest.raises(eight.GaveUp, match="nodes"):
        eight.solve(KORF_1, "first", algorithm="auto", heuristic=heuristic, max_nodes=300_000)
    assert callers == {threading.get_ident()}


def test_an_audit_tries_every_board() -> None:
    audit = eight.audit(manhattan)
    assert audit == eight.audit("manhattan")
    assert (audit.boards, audit.admissible, audit.consistent) == (181_440, True, True)
    assert eight.audit(lambda board: 0.25, size=(2, 3)).mean_estimate == 0.25


def test_an_audit_shows_the_nearest_fault() -> None:
    audit = eight.audit(lambda board: 1.5 * manhattan(board))
    assert not audit.admissible
    assert not audit.consistent
    nearest, neighbour = audit.inconsistencies.nearest, audit.inconsistencies.neighbour
    assert nearest == audit.overestimates.nearest
    assert nearest
    assert (manhattan(nearest.board), nearest.estimate, nearest.distance) == (1, 1.5, 1)
    assert neighbour == eight.Estimate((1, 2, 3, 4, 5, 6, 7, 8, 0), 0.0, 0)
    with pytest.raises(ValueError, match="10 cells"):
        eight.audit(manhattan, size=4)


@pytest.mark.parametrize(
    ("heuristic", "error"),
    [
        (lambda board: 1 // board[0], ZeroDivisionError),
        (lambda board: None, TypeError),
        (lambda board: float("nan"), ValueError),
        (lambda: 0, TypeError),
        (7, TypeError),
    ],
)
def test_a_function_that_fails_ends_the_work(heuristic: Any, error: type[Exception]) -> None:
    with pytest.raises(error):
        eight.solve(KORF_1, "first", heuristic=heuristic)
    with pytest.raises(error):
        eight.audit(heuristic)


@pytest.mark.parametrize(("factor", "shift"), [(0.01, 0), (1, -100), (10**7, 0)])
def test_greedy_search_needs_only_the_order_of_estimates(factor: float, shift: float) -> None:
    def scaled(board: tuple[int, ...]) -> float:
        return manhattan(board) * factor + shift

    own = eight.solve(SAMPLE, algorithm="greedy", heuristic=scaled)
    assert own
    assert own.length == 55


@pytest.mark.parametrize("algorithm", ["astar", "beam"])
def test_a_batched_function_is_called_for_many_boards_at_once(algorithm: str) -> None:
    sizes = []

    def heuristic(boards: NDArray[np.uint8]) -> NDArray[np.int64]:
        sizes.append(len(boards))
        return manhattan_of_each(boards)[:, np.newaxis]

    own = eight.solve("867254301", algorithm=algorithm, heuristic=heuristic, batch=True)
    assert own
    assert (own.length, own.boards[-1]) == (31, (1, 2, 3, 4, 5, 6, 7, 8, 0))
    assert len(sizes) * 100 < sum(sizes)


def test_a_batched_audit_is_the_same_audit() -> None:
    assert eight.audit(manhattan_of_each, batch=True) == eight.audit("manhattan")
    # A board that is not square keeps its rows, so the other calls read it rightly.
    assert eight.audit(eight.distances, size=(2, 4), batch=True).mean_error == 0


@pytest.mark.parametrize(
    ("heuristic", "cause"),
    [
        (lambda boards: 3, "a number for each board"),
        (lambda boards: boards, "has the shape"),
        (lambda boards: np.full(len(boards), np.inf), "finite"),
    ],
)
def test_a_batched_function_must_give_a_number_for_each_board(heuristic: Any, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        eight.solve(SAMPLE, heuristic=heuristic, batch=True)
    with pytest.raises(ValueError, match=cause):
        eight.audit(heuristic, batch=True)


def test_an_audit_allows_for_the_rounding_of_32_bits() -> None:
    def euclidean(boards: NDArray[np.uint8]) -> Any:
        homes, cells = HOMES[boards], np.arange(9)
        lengths = np.hypot(homes // 3 - cells // 3, homes % 3 - cells % 3, dtype=np.float32)
        return (lengths * (boards != 0)).sum(axis=1)

    assert eight.audit(euclidean, batch=True).consistent
