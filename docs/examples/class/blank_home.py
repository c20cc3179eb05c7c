"""A wrong answer to the homework: it takes the blank home, and hopes that the tiles follow."""

import sys

for line in sys.stdin:
    row, col = divmod(line.split().index("x"), 3)
    print(" -> ".join("D" * (2 - row) + "R" * (2 - col)))
