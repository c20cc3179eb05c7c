"""The solvers of this process, and the tables that they map."""

from __future__ import annotations

import functools
import os
from pathlib import Path

from ._arguments import BoardLike, SizeLike
from ._engine import Engine, Goal


@functools.cache
def engine(threads: int | None) -> Engine:
    """The solver with so many threads. It is kept, so that it opens each table once."""
    if threads is not None and threads < 1:
        raise ValueError("threads is 1 or more")
    # With more threads than cores, each search would get less done within its time limit.
    return Engine(0 if threads is None else min(threads, os.cpu_count() or 1))


# A forked child has none of its parent's other threads, which may hold a solver's locks.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=engine.cache_clear)


def build_table(size: SizeLike, goal: BoardLike = "last", *, threads: int | None = None) -> Path:
    """Build the best table for a goal of up to 25 cells, as `eight table build` does.

    It takes seconds, and makes hard 4x4 boards quick and 5x5 boards possible. The file is saved in
    `$EIGHT_TABLES`, or else in the user's cache directory, and its path is returned. This process
    and all later ones map it, and so share its memory.
    """
    path = engine(threads).build_table(Goal(goal, size))
    engine.cache_clear()
    return path
