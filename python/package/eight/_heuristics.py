"""Answers the engine's questions with a Python function."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from ._arguments import Heuristic
from ._engine import Questions

_Result = TypeVar("_Result")


def guided(work: Callable[[str | Questions], _Result], heuristic: Heuristic) -> _Result:
    """Do some work that takes a heuristic. A function is called on this thread alone."""
    if isinstance(heuristic, str):
        return work(heuristic)
    if not callable(heuristic):
        raise TypeError("a heuristic is a name or a function")
    questions = Questions()
    result: Future[_Result] = Future()

    def run() -> None:
        try:
            result.set_result(work(questions))
        except BaseException as error:
            result.set_exception(error)
        questions.close()

    # An executor's thread would keep the interpreter from ending while a daemon searches.
    worker = threading.Thread(target=run, daemon=True)
    try:
        worker.start()
        while (board := questions.next()) is not None:
            questions.answer(heuristic(board))
    finally:
        questions.close()
    return result.result()
