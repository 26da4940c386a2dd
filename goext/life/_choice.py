"""Choosing among the frames of a position.

A frame errs on the attacker's side, since all beyond it is the attacker's. So a group that lives in a narrow frame
lives, while any other result is put to the test in wider frames, as far as an allowance of nodes goes.
"""

from collections.abc import Iterable, Sequence

from goext.life._problem import PASS_MOVE, Problem
from goext.life._search import Search
from goext.life._table import LocalCache
from goext.life._values import Status
from goext.life._verdict import Budget, Verdict

C = dict(clean=300_000, doubt=2_500_000, first=3000, second=1)


def widen(problems: Iterable[Problem], cache: LocalCache, budget: Budget, posed: bool) -> Verdict:
    """The verdict of the widest frame that gives one. If the position is `posed`, the side to move should succeed."""
    frames = iter(problems)
    best = Verdict.start(next(frames), cache)
    best.settle(budget, 0.6)
    if best.status is Status.ALIVE:
        return best
    wider = [Verdict.start(problem, cache) for problem in frames]
    start, step = budget.nodes, C["first"]
    while wider and not budget.spent:
        if budget.nodes - start > (C["clean"] if best.reached == 0 else C["doubt"]):
            break
        for verdict in wider:
            verdict.advance(budget, step, best)
            if verdict.status is Status.ALIVE and (posed and verdict.problem.attacking):
                wider = wider[: wider.index(verdict)]
                break
            if verdict.complete or (verdict.reached < best.reached and not verdict.problem.attacking):
                best, wider = verdict, wider[wider.index(verdict) + verdict.complete :]
                break
        else:
            step *= 2
        if best.status is Status.ALIVE:
            return best
    best.settle(budget, 1.0)
    return best


def is_at_stake(verdict: Verdict, budget: Budget) -> bool:
    """Whether the side to move succeeds, and is not seen to do as well by passing."""
    if verdict.move is None:
        return False
    answer = budget.ask(verdict.search, *verdict.rungs[verdict.reached][1:], [PASS_MOVE], most=20_000)
    return answer is None or answer.attacker_wins != verdict.problem.attacking


def best_reading(readings: Sequence[Iterable[Problem]], cache: LocalCache, budget: Budget, posed: bool) -> Verdict:
    best = widen(readings[0], cache, budget, posed)
    if C["second"] and len(readings) > 1 and best.complete and not is_at_stake(best, budget):
        other = widen(readings[1], cache, budget, posed)
        if is_at_stake(other, budget):
            return other
    return best
