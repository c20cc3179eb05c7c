"""A heuristic for `eight audit`, with a common mistake: two moves for each conflicting pair."""

import sys
from itertools import combinations


def estimate(board: list[int]) -> int:
    tiles = [(divmod(cell, 3), divmod(tile - 1, 3)) for cell, tile in enumerate(board) if tile]
    moves = sum(abs(at[0] - home[0]) + abs(at[1] - home[1]) for at, home in tiles)
    for (at, home), (later, later_home) in combinations(tiles, 2):
        for axis in (0, 1):
            if at[axis] == home[axis] == later[axis] == later_home[axis] and home > later_home:
                moves += 2
    return moves


for line in sys.stdin:
    print(estimate([int(word) for word in line.split()]))
