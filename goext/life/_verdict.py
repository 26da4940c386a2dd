"""From yes-or-no searches to a status: which questions to ask of a problem, in what order, within a budget."""

import math
import numbers
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from goext._errors import ArgumentError
from goext._types import Color
from goext.life.problem._limits import MAX_THREATS
from goext.life.problem._problem import Problem
from goext.life.problem._values import Answer, Claim, Goal, Status
from goext.life.search._search import Search
from goext.life.search._table import LocalCache

_ENDLESS = 1 << 60  # nodes


class Budget:
    """The time and the nodes that one call of `solve` has left."""

    def __init__(self, time_limit: float | None, node_limit: int | None) -> None:
        for name, value, kind in (
            ("time_limit", time_limit, numbers.Real),
            ("node_limit", node_limit, numbers.Integral),
        ):
            if value is not None and (isinstance(value, bool) or not isinstance(value, kind)):
                wanted = "a number" if kind is numbers.Real else "an int"
                raise TypeError(f"{name} must be {wanted} or None, not {type(value).__name__}")
            if value is not None and not value >= 0:
                raise ArgumentError(f"{name} must be 0 or more")
        self.deadline = math.inf if time_limit is None else time.monotonic() + float(min(time_limit, 1e15))
        self.node_limit = None if node_limit is None else int(min(node_limit, _ENDLESS))
        self.nodes = 0

    @property
    def spent(self) -> bool:
        return time.monotonic() >= self.deadline or (self.node_limit is not None and self.nodes >= self.node_limit)

    @property
    def nodes_left(self) -> int:
        return _ENDLESS if self.node_limit is None else self.node_limit - self.nodes

    @contextmanager
    def part(self, share: float) -> Iterator[None]:
        """Allow only a share of what is left, for a while."""
        now, deadline, node_limit = time.monotonic(), self.deadline, self.node_limit
        self.deadline = now + (deadline - now) * share
        self.node_limit = None if node_limit is None else self.nodes + math.ceil(self.nodes_left * share)
        try:
            yield
        finally:
            self.deadline, self.node_limit = deadline, node_limit

    def ask(
        self, search: Search, goal: Goal, threats: int, line: Sequence[int] = (), *, share: float = 1.0,
        most: int | None = None,
    ) -> Answer | None:  # fmt: skip
        """Ask with a share of what is left, and no more than `most` nodes. The cache answers even when none is."""
        now, before = time.monotonic(), search.nodes
        if self.node_limit is not None:
            left = math.ceil(self.nodes_left * share)
            most = left if most is None else min(most, left)
        answer = search.ask(goal, threats, line, most, now + (self.deadline - now) * share)
        self.nodes += search.nodes - before
        return answer


class Rung(NamedTuple):
    """A result that the side to move may reach, and the question that it has to win for it."""

    status: Status
    goal: Goal
    threats: int


_KO_THREATS = range(1 - MAX_THREATS, MAX_THREATS + 1)

# Each side's results, from its best down. Winning one question implies winning all that follow.
ATTACKER_RUNGS = (
    Rung(Status.DEAD, Goal.KILL, -MAX_THREATS),
    *(Rung(Status.KO, Goal.KILL, threats) for threats in _KO_THREATS),
    Rung(Status.SEKI, Goal.LIVE, MAX_THREATS),
)
DEFENDER_RUNGS = (
    Rung(Status.ALIVE, Goal.LIVE, MAX_THREATS),
    Rung(Status.SEKI, Goal.KILL, MAX_THREATS),
    *(Rung(Status.KO, Goal.KILL, -threats) for threats in _KO_THREATS),
)


@dataclass(slots=True, eq=False)
class Verdict:
    """How far the side to move gets in a problem: it fails every rung before `failed`, and wins `reached`."""

    problem: Problem
    search: Search
    rungs: Sequence[Rung]
    reached: int  # len(rungs) if none
    failed: int = 0
    move: int | None = None
    plies: int = 0

    @staticmethod
    def start(problem: Problem, cache: LocalCache) -> "Verdict":
        rungs = ATTACKER_RUNGS if problem.attacking else DEFENDER_RUNGS
        return Verdict(problem, Search(problem, cache), rungs, len(rungs))

    @property
    def complete(self) -> bool:
        return self.failed == self.reached

    @property
    def succeeds(self) -> bool:
        return self.reached < len(self.rungs)

    @property
    def status(self) -> Status:
        if self.succeeds:
            return self.rungs[self.reached].status
        if not self.complete:
            return Status.UNKNOWN
        return Status.ALIVE if self.problem.attacking else Status.DEAD

    @property
    def first_threat(self) -> Color | None:
        """In a ko, the side that loses it if neither has a threat."""
        if self.status is not Status.KO:
            return None
        mover, threats = self.problem.board.to_play, self.rungs[self.reached].threats
        return mover if (threats if self.problem.attacking else -threats) > 0 else mover.opponent

    @property
    def claims(self) -> tuple[Claim, ...]:
        """What has to be proved: that the result is reached, and that the next better one is not."""
        claims, attacking = [], self.problem.attacking
        if self.succeeds:
            claims.append(Claim(*self.rungs[self.reached][1:], attacking, self.move))
        if self.failed:
            claims.append(Claim(*self.rungs[self.failed - 1][1:], not attacking))
        return tuple(claims)

    def settle(self, budget: Budget, share: float) -> None:
        """Try for the best result first. While that is open, fall back on lesser ones, to have something proved."""
        for part in (0.6 * share, share):
            for index in self._order():
                self._try_rung(index, budget, part, None)
        if self.status is Status.DEAD and self.problem.attacking and self.move is None:
            self.move = self.search.capture()
        elif self.status is Status.SEKI and self.problem.attacking and self.complete:
            firm = budget.ask(self.search, Goal.LIVE, -MAX_THREATS, share=share / 2)  # a seki that needs no ko
            self.move = firm.move if firm and firm.attacker_wins else self.move

    def advance(self, budget: Budget, nodes: int, narrower: "Verdict") -> None:
        """Spend some nodes on each open question that could overturn the verdict of a narrower frame."""
        if self.problem.attacking and narrower.complete and narrower.succeeds:
            self._try_rung(narrower.reached, budget, 1.0, nodes)
            if self.reached > narrower.reached >= self.failed:
                return
        for index in self._order():
            if not self._try_rung(index, budget, 1.0, nodes) and index:
                return

    def wins_with(self, move: int, budget: Budget, nodes: int, rung: int | None = None) -> bool | None:
        """Whether a move wins a rung, by default the one reached. None if some nodes do not tell."""
        question = self.rungs[self.reached if rung is None else rung][1:]
        answer = budget.ask(self.search, *question, [move], most=nodes)
        return None if answer is None else answer.attacker_wins == self.problem.attacking

    def _order(self) -> list[int]:
        last_ko = max(index for index, rung in enumerate(self.rungs) if rung.status is Status.KO)
        return [0, last_ko, *range(1, len(self.rungs))]

    def _try_rung(self, index: int, budget: Budget, share: float, most: int | None) -> bool:
        if self.failed <= index < self.reached:
            answer = budget.ask(self.search, *self.rungs[index][1:], share=share, most=most)
            if answer is None:
                return False
            if answer.attacker_wins == self.problem.attacking:
                self.reached, self.move, self.plies = index, answer.move, answer.plies
            else:
                self.failed = index + 1
                self.plies = self.plies if self.succeeds else answer.plies
        return True
