"""Tests `Problem`, which solves puzzles with other moves and tiles."""

import itertools
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import eight


def test_every_board_of_the_swap_game_has_its_distance() -> None:
    boards = np.array(list(itertools.permutations(range(1, 10))), np.uint8)
    distances = eight.Problem("cses1670").distances(boards)
    assert np.bincount(distances).tolist()[-5:] == [18975, 4024, 382, 24, 1]
    assert (eight.Problem(moves="swap").distances(boards.reshape(-1, 3, 3)) == distances).all()


def test_text_and_numbers_give_one_solution() -> None:
    frogs = eight.Problem("frogs")
    solution = frogs.solve("*WWBB", "WWBB*")
    assert solution is not None
    assert (solution.length, solution.size, solution.boards[-1]) == (2, (1, 5), (1, 1, 2, 2, 0))
    assert frogs.solve([0, 1, 1, 2, 2], np.array([1, 1, 2, 2, 0])) == solution
    assert frogs.solve("*WB", "*WW") is None
    assert frogs.distances(["*W", "WWW*BBB"], ["W*", "BBB*WWW"]).tolist() == [1, 10]
    assert frogs.distances([[0, 1, 2]] * 2, [[-1, -1, 0], [1, 1, 0]]).tolist() == [1, -1]
    assert frogs.distances([[0, 1], [1, 2, 0]], [[1, 0], [0, 2, 1]]).tolist() == [1, 1]


def test_keys_change_a_file(tmp_path: Path) -> None:
    file = tmp_path / "turn.toml"
    file.write_text('move = ["T=2341"]\nsize = "1x4"\n')
    assert eight.Problem(file).distances(["2341", "2143"]).tolist() == [3, -1]
    assert eight.Problem(file, max_moves=2).solve("2341") is None
    farthest = eight.Problem(file, move=["T=2341", "S=2134"], goal="farthest").solve("1234")
    assert farthest is not None
    assert farthest.length == 6


def test_the_sliding_puzzle_is_a_problem_too() -> None:
    solution = eight.Problem(move_names="N,S,W,E").solve("123405786")
    assert solution is not None
    assert solution.moves == ("E", "S")
    with pytest.raises(ValueError, match="20x20 board cannot be searched"):
        eight.Problem(format="yes").solve(np.arange(400))


def test_a_problem_and_its_solution_pickle() -> None:
    problem = pickle.loads(pickle.dumps(eight.Problem("luogu2730", max_moves=5)))
    assert repr(problem) == "Problem('luogu2730', max_moves=5)"
    solution = problem.solve("67418523")
    assert "".join(pickle.loads(pickle.dumps(solution)).moves) == "CCBBB"


def test_a_search_gives_up_at_its_limit() -> None:
    with pytest.raises(eight.GaveUp, match="row 1"):
        eight.Problem(moves="swap").distances([range(1, 26), range(25, 0, -1)], max_nodes=100)


@pytest.mark.parametrize(
    ("boards", "message"),
    [
        ([[1, 2, 3, 4], [1, 1, 3, 4]], "row 1: tile 1 appears twice"),
        ([[1, 2, 3, 4], [1.5, 2, 3, 4]], "row 1: "),
        ([[1, 2, 3, 4], [1, 2, 3, 65540]], "row 1: "),
        ([[1, 2, 3, 4], [1, 2, -3, 4]], "row 1: "),
        ([[1, 2, 3, -1]], "row 0: .*only a goal"),
        ([[]], "row 0: "),
        ("1234", "a list or an array"),
    ],
)
def test_a_bad_board_is_named(boards: Any, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        eight.Problem(moves="swap").distances(boards)


def test_a_long_cycle_has_its_whole_distance() -> None:
    ends = itertools.pairwise([0, 5, 12, 21, 32, 45])
    turned = [cell + 1 for first, end in ends for cell in [*range(first + 1, end), first]]
    problem = eight.Problem(move=[f"T={' '.join(map(str, turned))}"])
    assert problem.distances([turned]).tolist() == [5 * 7 * 9 * 11 * 13 - 1]


def test_bad_keys_and_goals_are_named() -> None:
    with pytest.raises(TypeError, match="as in a problem file"):
        eight.Problem(size=(2, 2))
    with pytest.raises(ValueError, match="2 names"):
        eight.Problem("frogs").solve([0, 3], [3, 0])
    with pytest.raises(ValueError, match="did you mean moves"):
        eight.Problem(movs="swap")
    with pytest.raises(ValueError, match=r"^move: .*no permutation"):
        eight.Problem(move=["A=1123"])
    with pytest.raises(ValueError, match='goal="input"'):
        eight.Problem(moves="swap").solve("2134", "1234")
    for goal in ("farthest", "1 2 ? ?"):
        with pytest.raises(ValueError, match="the goal: "):
            eight.solve("1230", goal)


def test_a_search_that_gives_up_loses_no_other_distance() -> None:
    goal = [*range(1, 17)]
    with pytest.raises(eight.GaveUp, match=r"^row 1: ") as caught:
        eight.Problem(moves="swap").distances([goal, goal[::-1], [2, 1, *goal[2:]]], max_nodes=99)
    assert caught.value.partial is not None
    assert caught.value.partial.tolist() == [0, None, 1]
