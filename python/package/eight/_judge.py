"""Answers the input of a judge's problem, and checks a program's output for it."""

from __future__ import annotations

import json
import os
from typing import TypeAlias, TypedDict

from ._engine import Cancel, Rules
from ._problem import Problem
from ._tables import engine

_Judge: TypeAlias = str | os.PathLike[str] | Problem | None


class _Costs(TypedDict, total=False):
    cost: int | None
    least_cost: int | None


class Verdict(_Costs):
    """The verdict on one answer: a dict with the fields of a line of `eight check --each`.

    A number is None if it does not apply to the answer, or is too costly to find.

    Attributes:
        case: The number of the case, from 1.
        verdict: "ok", "wrong", "malformed" or "missing".
        length: The number of moves that the answer lists or states.
        distance: The length of a shortest solution.
        bad_move: The number of the first illegal move, from 1.
        left: The distance to the goal from where the legal moves end.
        cost, least_cost: The answer's cost and the least, if moves cost their tiles.
        cause: Why the answer is not accepted.
    """

    case: int | None
    verdict: str
    length: int | None
    distance: int | None
    bad_move: int | None
    left: int | None
    cause: str | None


def answer(
    text: str | bytes,
    judge: _Judge = None,
    *,
    cancel: Cancel | None = None,
    threads: int | None = None,
) -> str:
    """Return what the `eight` command prints for this input.

    `judge` is a preset's name, the path of a problem file, or a `Problem`. A bad input or a bad
    problem file is a `ValueError` that names its line.

    >>> answer("283104765", "luogu1379")
    '4\\n'
    """
    return _rules(judge).answer(engine(threads), _encoded(text), (None, None, None, cancel))


def check(
    text: str | bytes,
    output: str | bytes,
    judge: _Judge = None,
    *,
    cancel: Cancel | None = None,
    threads: int | None = None,
) -> list[Verdict]:
    """Judge a program's output for an input, and return the verdict on each case.

    If more text follows the last answer, one more verdict rejects that. Its case is None. The
    other arguments and the errors are as for `answer`.

    >>> [it["cause"] for it in check("283104765", "6", "luogu1379")]
    ['it has 6 moves, but the shortest has 4']
    """
    limits = (None, None, None, cancel)
    lines = _rules(judge).check(engine(threads), _encoded(text), _encoded(output), limits)
    return [json.loads(line) for line in lines]


def _rules(judge: _Judge) -> Rules:
    return (judge if isinstance(judge, Problem) else Problem(judge))._rules


def _encoded(text: str | bytes) -> bytes:
    if not isinstance(text, str | bytes):
        raise TypeError(f"an input or an output is text, not {type(text).__name__}")
    return text.encode(errors="replace") if isinstance(text, str) else text
