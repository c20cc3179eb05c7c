"""Tests the functions on arrays of boards: `distances`, `best_moves` and `random_boards`."""

import itertools
import pickle
import tracemalloc
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pytest
from common import HOPELESS, command
from numpy.typing import NDArray

import eight

SOME = eight.random_boards(300, seed=1)


def test_every_board_has_the_distance_of_a_plain_search() -> None:
    goal = (1, 2, 3, 4, 5, 6, 7, 8, 0)
    known, queue = {goal: 0}, [goal]
    for board in queue:
        blank = board.index(0)
        for cell in range(9):
            if abs(cell // 3 - blank // 3) + abs(cell % 3 - blank % 3) == 1:
                cells = list(board)
                cells[blank], cells[cell] = cells[cell], 0
                if (after := tuple(cells)) not in known:
                    known[after] = known[board] + 1
                    queue.append(after)
    boards = list(itertools.permutations(range(9)))
    assert eight.distances(boards).tolist() == [known.get(board, -1) for board in boards]


@pytest.mark.parametrize(("size", "goal"), [("3x3", "snail"), ("2x4", "first"), ("3x4", "last")])
def test_labels_are_the_commands(size: str, goal: str) -> None:
    flags = [f"--size={size}", f"--goal={goal}"]
    lines = command("gen", *flags, "-n20", "--seed=1", "--solvable=mixed", "--distance=0..20")
    said = command(*flags, "--format={length} {best}", "--unsolvable=-1 ", given="\n".join(lines))
    lengths, best = (call(lines, goal, size=size) for call in (eight.distances, eight.best_moves))
    letters = ("".join(itertools.compress("udlr", row)) for row in best)
    assert [f"{length} {moves}" for length, moves in zip(lengths, letters, strict=True)] == said


@pytest.mark.parametrize(
    "boards",
    [
        *(SOME.astype(dtype) for dtype in ("i1", "u2", ">i4", "i8", "u8", "f4", object, str)),
        np.asfortranarray(SOME),
        np.asfortranarray(SOME.reshape(-1, 3, 3), "i4"),
        np.repeat(SOME, 2, axis=1)[:, ::2],
        SOME[::-1].copy()[::-1],
        np.frombuffer(SOME.tobytes(), np.uint8).reshape(-1, 3, 3),
        SOME.tolist(),
    ],
)
def test_any_dtype_and_memory_order_will_do(boards: Any) -> None:
    assert np.array_equal(eight.distances(boards), eight.distances(SOME))
    assert np.array_equal(eight.best_moves(boards), eight.best_moves(SOME))


def test_no_boards_have_no_labels() -> None:
    for boards in ([], np.empty((0, 9), int), eight.random_boards(0, 4)):
        assert (eight.distances(boards).shape, eight.best_moves(boards).shape) == ((0,), (0, 4))


def test_the_shape_comes_from_the_array_the_goal_or_the_size() -> None:
    drawn = eight.random_boards(5, (2, 8), seed=1, distance=7)
    assert eight.distances(drawn).tolist() == [7] * 5
    boards = drawn.reshape(5, 16)
    goal = np.roll(np.arange(16), -1)
    assert eight.distances(boards.reshape(5, 2, 8), goal).tolist() == [7] * 5
    assert eight.distances(boards, goal.reshape(2, 8)).tolist() == [7] * 5
    assert eight.distances(boards, size=(2, 8)).tolist() == [7] * 5
    with pytest.raises(ValueError, match="pass size="):
        eight.distances(boards[:, :6])
    with pytest.raises(ValueError, match="the goal is 8x2"):
        eight.distances(boards.reshape(5, 2, 8), size=(8, 2))
    for one in (SOME[0], SOME[0].reshape(3, 3)):
        with pytest.raises(ValueError, match=r"pass \[board\]"):
            eight.distances(one)


def test_numpy_makes_no_copy_of_bytes() -> None:
    boards = np.tile(SOME, (1000, 1))
    tracemalloc.start()
    labels = eight.distances(boards)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert labels.nbytes <= peak < labels.nbytes + boards.nbytes / 10


@pytest.mark.parametrize("call", [eight.distances, eight.best_moves])
@pytest.mark.parametrize("row", [0, 129, 1_100_000])
@pytest.mark.parametrize(
    ("dtype", "change", "cause"),
    [
        ("u1", 9, "no tile 9"),
        ("i4", 256, "256"),
        ("i2", -256, "-256"),
        ("f4", 0.5, "0.5"),
        ("f4", np.nan, "nan"),
        ("u1", 8, "tile 8 appears twice"),
    ],
)
def test_a_bad_board_names_its_row(
    call: Callable[[NDArray[Any]], object], row: int, dtype: str, change: float, cause: str
) -> None:
    boards = np.tile(np.arange(9, dtype=dtype), (row + 7, 1))
    boards[row, 0] = change
    with pytest.raises(ValueError, match=f"^row {row}: .*{cause}"):
        call(boards)


def test_cells_are_refused_alike_as_numbers_as_strings_and_under_a_mask() -> None:
    for boards in (SOME + 1, (SOME + 1).astype(str), (SOME + 1).reshape(-1, 3, 3).astype(str)):
        with pytest.raises(ValueError, match=r"^row 0: .*no tile 9"):
            eight.distances(boards)
    masked = np.ma.masked_array(SOME, np.arange(SOME.size) == 20)
    for boards in (masked, list(masked)):
        with pytest.raises(ValueError, match=r"^row 2: a cell is masked"):
            eight.distances(boards)
    for blank in ("0", "x"):
        with pytest.raises(ValueError, match="differ in length"):
            eight.solve([[blank, "2", "3"], ["4", "5"], ["6", "7", "1", "8"]])
    assert eight.distances([["123", "456", "708"], list("123456x78")]).tolist() == [1, 2]


def test_a_file_of_text_reads_alike_wherever_a_block_would_end() -> None:
    # The reader's first read takes 24,576 bytes. The padding moves that boundary through the case.
    for spaces in range(24_550, 24_590):
        case = f"#{' ' * spaces}\n283104765\nGoal: 123804765\n"
        assert eight.distances([case], "snail").tolist() == [4]
        with pytest.raises(ValueError, match="not the problem's"):
            eight.distances([case], "first")


def test_a_bad_board_in_a_list_and_one_that_is_too_hard_name_theirs() -> None:
    for bad in (SOME[1, :8], None):
        with pytest.raises(ValueError, match=r"^row 1: "):
            eight.distances([SOME[0], bad])
    with pytest.raises(eight.GaveUp, match=r"^row 2: ") as caught:
        eight.distances([*eight.random_boards(2, 5, distance=3), HOPELESS], max_nodes=1000)
    assert caught.value.row == 2


@pytest.mark.parametrize(
    ("settings", "flags"),
    [
        ({}, []),
        ({"size": 7}, ["--size=7"]),
        ({"distance": 31}, ["--distance=31"]),
        ({"distance": (5, 9), "goal": "snail"}, ["--distance=5..9", "--goal=snail"]),
        ({"size": 4, "distance": range(20, 26)}, ["--size=4", "--distance=20..25"]),
    ],
)
def test_random_boards_are_those_of_gen(settings: dict[str, Any], flags: list[str]) -> None:
    lines = command("gen", "-n40", f"--seed={2**64 - 1}", *flags)
    expected = [[int(cell) for cell in line.replace("x", "0").split()] for line in lines]
    assert eight.random_boards(40, seed=2**64 - 1, **settings).tolist() == expected


def test_each_call_with_no_seed_has_its_own() -> None:
    assert not np.array_equal(eight.random_boards(10), eight.random_boards(10))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"n": -1}, "negative"),
        ({"seed": -1}, "seed"),
        ({"size": 17}, "256"),
        ({"size": 1}, "2 or more"),
        ({"distance": 32}, "that far"),
        ({"distance": (3, 2)}, "low to high"),
    ],
)
def test_boards_that_cannot_be_drawn_are_refused(settings: dict[str, Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        eight.random_boards(**{"n": 1, **settings})


def test_too_many_boards_are_a_memory_error() -> None:
    with pytest.raises(MemoryError):
        eight.random_boards(10**15)
    with pytest.raises(MemoryError):
        eight.distances(np.broadcast_to(SOME[0], (10**15, 9)))


def test_boards_may_come_from_a_generator_a_file_or_a_table() -> None:
    wanted = eight.distances(SOME).tolist()
    texts = ["".join(map(str, board)) for board in SOME]
    for boards in (
        lambda: (board for board in SOME),
        lambda: list(np.array(texts)),
        lambda: [text.encode() for text in texts],
        lambda: pd.DataFrame(SOME),
        lambda: pd.Series(texts, index=range(5, 5 + len(texts))),
    ):
        assert eight.distances(boards()).tolist() == wanted
        assert eight.Problem().distances(boards()).tolist() == wanted
    assert eight.distances(pd.DataFrame({"board": texts})).tolist() == wanted


@pytest.mark.parametrize("call", [eight.distances, eight.best_moves])
def test_a_search_that_gives_up_loses_no_other_label(call: Any) -> None:
    easy = eight.scramble(70, 9, 5, seed=1)
    boards, reports = [*easy[:3], HOPELESS, *easy[3:], HOPELESS], []
    with pytest.raises(eight.GaveUp, match=r"^row 3: .*partial") as caught:
        call(boards, max_nodes=1000, progress=lambda *done: reports.append(done))
    partial = pickle.loads(pickle.dumps(caught.value)).partial
    assert np.flatnonzero(partial.mask.reshape(72, -1).any(axis=1)).tolist() == [3, 71]
    assert (partial.compressed() == call(easy).ravel()).all()
    assert reports == [(32, 72), (64, 72), (72, 72)]

    with eight.Cancel() as stop, pytest.raises(eight.GaveUp, match="was cancelled") as caught:
        call(boards, max_nodes=1000, cancel=stop, progress=lambda *done: stop.cancel())
    assert caught.value.partial is not None
    assert caught.value.partial[32:].mask.all()
    assert not caught.value.partial.data[64:].any()
