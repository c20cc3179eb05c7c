"""A right answer to the homework, printed as students print: with a prompt, and as a list."""

import sys
from collections import deque

GOAL = "12345678x"
BACK = {"Down": -3, "Up": 3, "Right": -1, "Left": 1}

paths: dict[str, list[str]] = {GOAL: []}
queue = deque([GOAL])
for line in sys.stdin:
    print("Enter a board:")
    start = "".join(line.split())
    while queue and start not in paths:
        board = queue.popleft()
        blank = board.index("x")
        for move, step in BACK.items():
            cell = blank + step
            if 0 <= cell < 9 and (abs(step) == 3 or cell // 3 == blank // 3):
                child = board.translate(str.maketrans(board[cell] + "x", "x" + board[cell]))
                if child not in paths:
                    paths[child] = [move, *paths[board]]
                    queue.append(child)
    print(paths.get(start, "unsolvable"))
