"""Caches this process's solvers, and builds the table files that they use."""

from __future__ import annotations

import functools
import os
from pathlib import Path

from ._arguments import BoardLike, SizeLike
from ._engine import Cancel, Engine, Goal, count


@functools.cache
def engine(threads: int | None) -> Engine:
    """Return the solver for this number of threads. It is cached, so it opens each table once."""
    threads = count("threads", threads)
    if threads == 0:
        raise ValueError("threads must be 1 or more")
    # With more threads than cores, each search would get less done within its time limit.
    return Engine(0 if threads is None else min(threads, os.cpu_count() or 1))


# A forked child must create new solvers. The parent's other threads may hold a solver's locks, and
# those threads do not exist in the child to release them.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=engine.cache_clear)


def build_table(
    size: SizeLike,
    goal: BoardLike = "last",
    *,
    cancel: Cancel | None = None,
    threads: int | None = None,
) -> Path:
    """Build the best table for a goal of up to 25 cells, as `eight table build` does.

    Building takes seconds. The table makes hard 4x4 boards quick to solve, and 5x5 boards possible.
    The file is saved in `$EIGHT_TABLES`, or else in the user's cache directory, and its path is
    returned. This process and all later ones memory-map the file, so they share one copy in memory.

    `cancel` and `threads` are as for `solve`.
    """
    path = engine(threads).build_table(Goal(goal, size), cancel)
    # A solver looks for each table only once, so the cached solvers could miss the new file.
    engine.cache_clear()
    return path
