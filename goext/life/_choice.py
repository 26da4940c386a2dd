"""Choosing among the frames of a position, and among the moves that work."""

from collections.abc import Iterable, Sequence

from goext.life._problem import Problem
from goext.life._search import Search
from goext.life._table import LocalCache
from goext.life._values import Status
from goext.life._verdict import Budget, Verdict, find_verdict


def widen(problems: Iterable[Problem], cache: LocalCache, budget: Budget) -> Verdict:
    best = None
    for problem in problems:
        verdict = find_verdict(problem, Search(problem, cache), budget)
        if best is None or verdict.complete:
            best = verdict
        if not verdict.complete or verdict.status is Status.ALIVE:
            break
    assert best is not None
    return best


def best_reading(readings: Sequence[Iterable[Problem]], cache: LocalCache, budget: Budget) -> Verdict:
    return widen(readings[0], cache, budget)
