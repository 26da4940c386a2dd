"""Choosing among the frames of a position.

A frame errs on the attacker's side, since all beyond it is the attacker's. So a group that lives in a narrow frame
lives, while any other result is put to the test in wider frames, as far as an allowance of nodes goes.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, tee

from goext._errors import LimitError
from goext.life._verdict import Budget, Verdict
from goext.life.problem._problem import PASS_MOVE, Problem
from goext.life.problem._values import Status
from goext.life.search._table import LocalCache

_FIRST_STEP = 3_000  # nodes for each open question in a wider frame; it doubles in every round
_SURE_ALLOWANCE = 100_000  # to test a kill that no other move matches, where a kill is expected
_ALLOWANCE = 3_000_000  # to test any other result
_FIRST_SHARE = 0.6  # of the budget, for the likeliest reading before any other is tried
_OTHER_SHARE = 0.3  # of what is left, for each other reading
_RIVALS = 8  # moves that are tried beside the one that kills
_REMEMBERED = 4096  # choices


class Chooser:
    """Makes the choices of one solver, and remembers them, so that a search that was given up is not made again."""

    def __init__(self, cache: LocalCache) -> None:
        self._cache = cache
        self._frames: dict[tuple[int, ...], tuple[int, int | None]] = {}
        self._stakes: dict[int, bool] = {}

    def choose(self, readings: Sequence[Iterable[Problem]], budget: Budget, posed: bool) -> Verdict:
        """The verdict of the first reading in which the side to move has something to gain, or else of the first.

        A position is `posed` if it came with no target, as a book's does: the side to move is then meant to succeed.
        """
        if not len(self._cache) or len(self._frames) + len(self._stakes) > _REMEMBERED:
            self._frames.clear()
            self._stakes.clear()
        others = readings[1:]
        for likeliest, share in zip(tee(readings[0]), (_FIRST_SHARE if others else 1.0, 1.0), strict=True):
            with budget.part(share):
                first = self._widen(likeliest, budget, posed)
                cut_short = budget.spent
            if others and first.complete and not self._is_at_stake(first, budget):
                for problems in others:
                    verdict = self._try_other(iter(problems), first, budget, posed)
                    if verdict and self._is_at_stake(verdict, budget):
                        return verdict
                others = []
            if not cut_short or budget.spent:
                break
        return first

    def _try_other(self, frames: Iterator[Problem], first: Verdict, budget: Budget, posed: bool) -> Verdict | None:
        """Another reading of the same colour's group is harder on it, and so of use only if that lived too easily."""
        try:
            problem = next(frames, None)
        except LimitError:
            return None
        if problem is None or (problem.defender is first.problem.defender and first.status is not Status.ALIVE):
            return None
        with budget.part(_OTHER_SHARE):
            return self._widen(chain([problem], frames), budget, posed)

    def _is_at_stake(self, verdict: Verdict, budget: Budget) -> bool:
        """Whether the side to move succeeds, and is not seen to do as well by passing."""
        if verdict.move is None:
            return False
        if verdict.problem.key not in self._stakes:
            self._stakes[verdict.problem.key] = not verdict.wins_with(PASS_MOVE, budget, 20_000)
        return self._stakes[verdict.problem.key]

    def _widen(self, problems: Iterable[Problem], budget: Budget, posed: bool) -> Verdict:
        frames, start = iter(problems), budget.nodes
        best = Verdict.start(next(frames), self._cache)
        best.settle(budget, 0.6)
        if best.status is not Status.ALIVE and (rest := list(frames)):
            series = [best.problem, *rest]
            key = (posed, *(problem.key for problem in series))
            if key in self._frames:
                index, move = self._frames[key]
                best = Verdict.start(series[index], self._cache)
                best.settle(budget, 1.0)
                best.move = move if best.complete else best.move
                return best
            wider = [Verdict.start(problem, self._cache) for problem in rest]
            best = _test(best, wider, budget, posed, budget.nodes - start)
            if best.complete and not budget.spent:
                self._frames[key] = series.index(best.problem), best.move
        best.settle(budget, 1.0)
        return best


def _rivals(verdict: Verdict, budget: Budget, nodes: int) -> list[int]:
    """The attacker's other moves that are soon seen to do as well as the verdict's."""
    if not verdict.problem.attacking or verdict.move is None:
        return []
    moves = verdict.search.moves(*verdict.rungs[verdict.reached][1:])
    others = islice((move for move in moves if move not in (verdict.move, PASS_MOVE)), _RIVALS)
    return [move for move in others if verdict.wins_with(move, budget, min(nodes + 2_000, 60_000))]


def _test(best: Verdict, wider: list[Verdict], budget: Budget, posed: bool, cost: int) -> Verdict:
    """Search the wider frames in turn, and return the verdict of the widest that gives one."""
    attacking, start, step = best.problem.attacking, budget.nodes, _FIRST_STEP
    rivals, refuted = _rivals(best, budget, cost), False
    while wider and not budget.spent and best.status is not Status.ALIVE:
        sure = posed and best.reached == 0 and not rivals and not refuted
        if budget.nodes - start > (_SURE_ALLOWANCE if sure else _ALLOWANCE):
            break
        for place, verdict in enumerate(wider):
            before = budget.nodes
            # It is far cheaper to refute one move in a wide frame than to prove another.
            if attacking and best.move and verdict.wins_with(best.move, budget, step, best.reached) is False:
                refuted = not rivals
                best.move = rivals.pop(0) if rivals else best.move
            if place == 0 or not rivals:
                verdict.advance(budget, step, best)
            if verdict.status is Status.ALIVE and posed and attacking:  # its ways out are not meant
                del wider[place:]
                break
            overturns = verdict.failed > best.reached if attacking else verdict.reached < best.reached
            if verdict.complete or (overturns and verdict.succeeds):
                best = verdict
                del wider[: place + verdict.complete]
                cost = max(step, budget.nodes - before)
                rivals, refuted = _rivals(best, budget, cost) if wider else [], False
                break
        else:
            step *= 2
    return best
