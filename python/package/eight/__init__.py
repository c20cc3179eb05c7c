"""Exact answers to sliding puzzles.

>>> import eight
>>> eight.solve("2 3 4 1 5 x 7 6 8").moves
'ullddrurdllurdruldr'
>>> eight.distances(eight.random_boards(3, seed=1, distance=20)).tolist()
[20, 20, 20]

A board is text, a flat or nested list, or an array, with 0 for the blank. A goal is a board, or
one of the names "last", "first" and "snail". The letters u, d, l and r say which way the blank
moves, and as actions they are 0, 1, 2 and 3. `Problem` solves puzzles with other moves or tiles.

Every call that may take long lets other threads run. On the main thread, Ctrl-C ends it. To end
calls on other threads, give them a `Cancel`.
"""

from ._arguments import BatchHeuristic, BoardLike, BoardsLike, Heuristic, Policy, SizeLike
from ._audit import Audit, Estimate, Violations, audit
from ._draw import all_boards, random_boards, scramble
from ._engine import VERSION as _VERSION
from ._engine import Cancel, Solution
from ._judge import Verdict, answer, check
from ._labels import best_moves, distances
from ._play import apply, evaluate, legal_moves, step
from ._problem import Problem, ProblemSolution
from ._solve import GaveUp, is_solvable, solve
from ._tables import build_table

__version__ = _VERSION

__all__ = [
    "Audit",
    "BatchHeuristic",
    "BoardLike",
    "BoardsLike",
    "Cancel",
    "Estimate",
    "GaveUp",
    "Heuristic",
    "Policy",
    "Problem",
    "ProblemSolution",
    "SizeLike",
    "Solution",
    "Verdict",
    "Violations",
    "all_boards",
    "answer",
    "apply",
    "audit",
    "best_moves",
    "build_table",
    "check",
    "distances",
    "evaluate",
    "is_solvable",
    "legal_moves",
    "random_boards",
    "scramble",
    "solve",
    "step",
]

# Make tracebacks and pickles use the public names, such as `eight.GaveUp`, which will not change.
for _public in (Audit, Estimate, GaveUp, Problem, ProblemSolution, Violations):
    _public.__module__ = __name__
