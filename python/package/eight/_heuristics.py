"""Lets a search in Rust use a Python function as its heuristic. See python/src/heuristic.rs."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import BatchHeuristic, Heuristic
from ._engine import Questions

_Result = TypeVar("_Result")


def guided(
    work: Callable[[str | Questions], _Result], heuristic: Heuristic | BatchHeuristic, batch: bool
) -> _Result:
    """Call `work`, which is a search or an audit, with a heuristic, and return its result.

    A heuristic's name is passed straight to `work`. For a function, `work` runs on a new thread and
    sends boards through a `Questions` object. This thread calls the function on each of them, or
    with `batch` on each array of them. So the function only ever runs on the caller's thread.
    """
    if isinstance(heuristic, str):
        return work(heuristic)
    if not callable(heuristic):
        raise TypeError("a heuristic is a name or a function")
    function: Callable[[Any], Any] = heuristic
    questions = Questions(bool(batch))
    result: Future[_Result] = Future()

    def run() -> None:
        try:
            result.set_result(work(questions))
        except BaseException as error:
            result.set_exception(error)
        questions.close()

    # Use a daemon thread, not an executor. If the caller is itself a daemon thread, an executor
    # would keep the interpreter from exiting until the search ended.
    worker = threading.Thread(target=run, daemon=True)
    try:
        worker.start()
        while (asked := questions.next()) is not None:
            returned = function(asked)
            questions.answer(_estimates(returned, len(asked)) if batch else returned)
    finally:
        questions.close()
    return result.result()


def _estimates(returned: ArrayLike, boards: int) -> NDArray[np.float64]:
    """Return what a batched heuristic returned, as an array with a number for each board."""
    estimates = np.asarray(returned, np.float64)
    if estimates.size != boards or estimates.ndim > 2:
        raise ValueError(
            f"the heuristic must give a number for each board, so the shape ({boards},);"
            f" its result has the shape {estimates.shape}"
        )
    return estimates.reshape(boards)
