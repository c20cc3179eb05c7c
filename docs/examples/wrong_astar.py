"""A* for the 8-puzzle, with a common mistake: its Manhattan distance counts the blank."""

import heapq
import sys
from itertools import combinations

GOAL = "12345678x"
STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}


def estimate(board: str) -> int:
    homes = enumerate(map(GOAL.index, board))
    return sum(abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3) for cell, home in homes)


def solve(start: str) -> str:
    if sum(a > b for a, b in combinations(start.replace("x", ""), 2)) % 2:
        return "unsolvable"
    frontier = [(0, start, "")]
    closed = set()
    while True:
        _, board, path = heapq.heappop(frontier)
        if board == GOAL:
            return path
        if board in closed:
            continue
        closed.add(board)
        row, col = divmod(board.index("x"), 3)
        for letter, (down, right) in STEPS.items():
            if 0 <= row + down < 3 and 0 <= col + right < 3:
                tile = board[3 * (row + down) + col + right]
                child = board.translate(str.maketrans(tile + "x", "x" + tile))
                heapq.heappush(frontier, (len(path) + 1 + estimate(child), child, path + letter))


for line in sys.stdin:
    print(solve("".join(line.split())))
