"""Tests the calls that make boards and play moves on them."""

import re
from typing import Any

import numpy as np
import pandas as pd
import pytest
from common import HOPELESS, SAMPLE, SAMPLE_MOVES
from numpy.typing import NDArray

import eight

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def best(boards: NDArray[np.uint8]) -> NDArray[np.intp]:
    return eight.best_moves(boards).argmax(axis=1)


def test_apply_takes_moves_in_any_notation_and_names_an_illegal_one() -> None:
    actions = ["udlr".index(move) for move in SAMPLE_MOVES]
    for moves in (SAMPLE_MOVES, SAMPLE_MOVES.upper(), list(SAMPLE_MOVES), actions):
        assert eight.apply(SAMPLE, moves) == GOAL
    assert eight.apply("023156478", "D2 right, right") == GOAL
    assert eight.apply(SAMPLE, "") == eight.apply(SAMPLE, []) == SAMPLE
    assert eight.apply([1, 2, 3, 4, 5, 0], "u", size=(3, 2)) == (1, 2, 3, 0, 5, 4)
    for moves, cause in [("uu", "move 2 (u) is illegal"), ("uq", "q"), ([0, 4], "move 2: an act")]:
        with pytest.raises(ValueError, match=re.escape(cause)):
            eight.apply(SAMPLE, moves)


@pytest.mark.parametrize("size", [2, 3, (2, 8), 6])
def test_step_and_legal_moves_agree_with_apply(size: Any) -> None:
    boards = eight.random_boards(200, size, seed=1)
    before, actions = boards.copy(), np.arange(200) % 4
    after, legal = eight.step(boards, actions), eight.legal_moves(boards)
    assert (after.shape, after.dtype, (boards == before).all()) == (boards.shape, np.uint8, True)
    for board, action, got, is_legal in zip(boards, actions, after, legal, strict=True):
        try:
            wanted = (True, eight.apply(board, [action]))
        except ValueError:
            wanted = (False, tuple(board.flat))
        assert (is_legal[action], tuple(got.flat)) == wanted


def test_step_takes_any_form_of_boards_and_actions() -> None:
    boards = eight.random_boards(6, seed=1)
    wanted = eight.step(boards, [2] * 6)
    for actions in (2, np.full(6, 2.0), np.full((6, 1), 2, np.uint8), np.full(12, 2)[::2]):
        assert (eight.step(np.asfortranarray(boards, float), actions) == wanted).all()
    assert (eight.step(boards.reshape(6, 3, 3), 2) == wanted.reshape(6, 3, 3)).all()
    assert eight.step(["1 2 3/4 5 0"], [0]).tolist() == [[[1, 2, 0], [4, 5, 3]]]
    assert eight.step(boards[:0], []).shape == (0, 9)


@pytest.mark.parametrize("row", [0, 1_100_000])
def test_step_names_the_row_of_a_bad_board_or_action(row: int) -> None:
    boards, actions = np.tile(np.uint8(GOAL), (row + 3, 1)), np.zeros(row + 3)
    for bad in (4, -1, 256, 0.5, np.nan):
        actions[row] = bad
        with pytest.raises(ValueError, match=f"^row {row}: an action is 0, 1, 2 or 3"):
            eight.step(boards, actions.astype(type(bad)))
    with pytest.raises(ValueError, match="argmax"):
        eight.step(boards, np.zeros((row + 3, 4)))
    boards[row, 0] = 2
    for call in (lambda: eight.step(boards, 0), lambda: eight.legal_moves(boards)):
        with pytest.raises(ValueError, match=f"^row {row}: tile 2 appears twice"):
            call()


def test_a_scramble_is_seeded_and_within_its_moves() -> None:
    boards = eight.scramble(500, 9, 3, "snail", seed=1)
    assert (boards == eight.scramble(500, (9, 9), goal="snail", seed=1)).all()
    assert set(eight.distances(boards, "snail").tolist()) <= {3, 5, 7, 9}
    assert set(eight.distances(eight.scramble(500, range(4), (2, 5), seed=1)).tolist()) == {
        0,
        1,
        2,
        3,
    }
    with pytest.raises(ValueError, match="a million"):
        eight.scramble(1, 10**12)


def test_a_list_that_is_no_range_of_moves_is_refused() -> None:
    with pytest.raises(ValueError, match=r"moves is a number, a range or a pair, not \(1, 3, 5\)"):
        eight.scramble(2, (1, 3, 5))


def test_all_boards_are_listed_once_with_their_distances() -> None:
    boards, distances = eight.all_boards((2, 3), "first")
    assert (boards.shape, len(np.unique(boards, axis=0))) == ((360, 2, 3), 360)
    assert (eight.distances(boards, "first") == distances).all()
    assert eight.all_boards()[1].sum() == 3_986_672
    with pytest.raises(ValueError, match="10 cells"):
        eight.all_boards((3, 4))


def test_random_boards_can_be_distinct_and_balanced() -> None:
    boards = eight.random_boards(2000, distance=(8, 27), distinct=True, balanced=True, seed=1)
    assert len(np.unique(boards, axis=0)) == 2000
    assert np.bincount(eight.distances(boards))[8:].tolist() == [100] * 20
    with pytest.raises(ValueError, match="only 4 such boards"):
        eight.random_boards(5, distance=2, distinct=True)


def test_a_policy_gets_the_unsolved_boards_until_none_is_left() -> None:
    boards = eight.random_boards(300, (2, 4), seed=1)
    scores = pd.DataFrame(eight.evaluate(boards, best))
    assert list(scores) == ["solved", "length", "excess"]
    assert scores.solved.all()
    assert not scores.excess.any()
    assert (scores.length == eight.distances(boards)).all()

    short = eight.evaluate([GOAL, SAMPLE, "213456780"], best, max_moves=5)
    assert short.tolist() == [(True, 0, 0), (False, 5, -1), (False, 5, -1)]
    with pytest.raises(ValueError, match="the policy, on row 1: an action"):
        eight.evaluate([GOAL, SAMPLE], lambda boards: np.full(len(boards), 7))


@pytest.mark.parametrize("shape", [(1, 6), (1, 2, 3)])
def test_a_policy_gets_boards_in_the_callers_shape(shape: tuple[int, ...]) -> None:
    boards, seen = np.reshape([1, 2, 3, 4, 0, 5], shape), []
    eight.evaluate(boards, lambda it: seen.append(it.shape) or [3], size=(2, 3))
    assert seen == [shape]


def test_strings_of_moves_are_judged_as_answers() -> None:
    paths = [SAMPLE_MOVES, "ud" + SAMPLE_MOVES, "uu", ""]
    scores = eight.evaluate([SAMPLE] * 4, paths)
    assert scores.tolist() == [(True, 19, 0), (True, 21, 2), (False, 1, -1), (False, 0, -1)]
    assert eight.evaluate([SAMPLE] * 4, paths, max_moves=20).solved.sum() == 1
    short = eight.solve(HOPELESS, width=10)
    assert short
    assert eight.evaluate([HOPELESS], [short.moves]).tolist() == [(True, short.length, -1)]
    for paths, cause in [
        (["r"], "found 1, not 2"),
        (["r", "q"], "row 1: "),
        (["r", None], "row 1: "),
    ]:
        with pytest.raises(ValueError, match=cause):
            eight.evaluate([SAMPLE] * 2, paths)
