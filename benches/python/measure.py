"""Times the Python package on a file of solvable 3x3 boards, stored as nine bytes each.

Each line of output is a name and a figure, which benches/ratios/python.rs reads."""

import statistics
import sys
import time
import timeit
from collections.abc import Callable

import numpy as np
import slidingpuzzle

import eight

ROUNDS = 9
# The number of boards to solve one at a time. It is small because `slidingpuzzle`, the package that
# we compare with, takes a fifth of a second for each.
SOLVED = 100


def seconds(call: Callable[[], object]) -> float:
    return statistics.median(timeit.repeat(call, number=1, repeat=ROUNDS))


def per_board(boards: list[eight.BoardLike]) -> float:
    return seconds(lambda: [eight.solve(board) for board in boards]) / len(boards)


def main() -> None:
    boards = np.fromfile(sys.argv[1], np.uint8).reshape(-1, 9)
    wide = boards.astype(np.int64)
    print("moves", eight.distances(boards).sum())
    print("distances", seconds(lambda: eight.distances(boards)))
    print("int64", seconds(lambda: eight.distances(wide)))
    print("best_moves", seconds(lambda: eight.best_moves(boards)))

    # The actions are NumPy's usual integers, and a third of them are illegal.
    actions = np.random.default_rng(1).integers(4, size=len(boards))
    is_legal = eight.legal_moves(boards)[np.arange(len(boards)), actions]
    change = eight.distances(eight.step(boards, actions)) - eight.distances(boards)
    assert (abs(change) == is_legal).all()
    print("step", seconds(lambda: eight.step(boards, actions)))
    print("legal_moves", seconds(lambda: eight.legal_moves(boards)))

    grids = [slidingpuzzle.from_iter(3, 3, board) for board in boards[:SOLVED].tolist()]
    began = time.perf_counter()
    lengths = [len(slidingpuzzle.search(grid).solution) for grid in grids]
    print("peer", (time.perf_counter() - began) / SOLVED)
    assert lengths == eight.distances(grids).tolist()
    print("array", per_board(grids))
    print("list", per_board(boards[:SOLVED].tolist()))
    print("text", per_board([" ".join(map(str, board)) for board in boards[:SOLVED]]))


if __name__ == "__main__":
    main()
