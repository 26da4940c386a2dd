"""Answers to the other moves that a player may want to try in place of a mistake."""

import time
from typing import NamedTuple

from goext._errors import GoError
from goext._network import Network
from goext._types import Color, Point
from goext.core._grid import Grid, mask_of, points_of
from goext.life import Solution, Try, solve
from goext.life.solving._budget import Budget
from goext.review._explain import _is_as_good
from goext.review._mistake import Mistake
from goext.review._practice import task_of
from goext.review._weighing import Scales

_NODES = 300_000  # for the solution, and again for its tries
_REACH = 2  # steps from the stones, or from the better move
_MOST_TRIES = 32
_VISITS = 10, 80  # the second only for a try that is not clearly worse after the first
_MOST_LONG_LOOKS = 4


class Answers(NamedTuple):
    tries: list[Try]
    proved: bool  # by the solver, for the stones alone. Otherwise they are weighed on the whole board.


def answers_to(mistake: Mistake, time_limit: float | None = None) -> Answers:
    deadline = Budget(time_limit, None).deadline
    if mistake.proved and (solved := solved_again(mistake, time_limit and time_limit / 3, _NODES)):
        return Answers(solved[1], True)
    return Answers([*mistake.tries, *_weighed(mistake, deadline)], False)


def main_stones(mistake: Mistake) -> list[Point]:
    """In a race, stones of both colours are at stake: those of the side that has more."""
    return max(([stone for stone in mistake.stones if mistake.board[stone] is color] for color in Color), key=len)


def solved_again(
    mistake: Mistake, time_limit: float | None, node_limit: int | None = None
) -> tuple[Solution, list[Try]] | None:
    """The solver's answer and tries, if from the position alone it sees the problem that the review saw."""
    board = mistake.board
    target = max(main_stones(mistake), key=lambda stone: len(board.string(stone).stones))
    try:
        solution = solve(board, target, time_limit=time_limit, node_limit=node_limit)
    except GoError:  # no frame fits
        return None
    tries = solution.tries(time_limit, node_limit) if task_of(solution) and solution.complete else []
    right = {each.move for each in tries if each.correct}
    return (solution, tries) if mistake.better in right and mistake.move not in right else None


def _weighed(mistake: Mistake, deadline: float) -> list[Try]:
    """The likeliest moves near the stones, but for those that the mistake has."""
    board, color, network = mistake.board, mistake.color, Network(4 << 20)
    grid, scales, policy = Grid(board), Scales(network, board), network.evaluate(board, color)[1]
    centre = mask_of([*mistake.stones, *(move for move in [mistake.better] if isinstance(move, Point))])
    near = set(points_of(grid.grow(centre, grid.all, _REACH))).intersection(board.legal_moves(color))
    near -= {mistake.better, mistake.move, *(each.move for each in mistake.tries)}
    best, tries, long_looks = scales.prospect(board, color, mistake.better, _VISITS[1]).lead, [], _MOST_LONG_LOOKS
    for move in sorted(near, key=lambda point: (-policy.get(point, 0), point))[:_MOST_TRIES]:
        if time.monotonic() >= deadline:
            break
        prospect = scales.prospect(board, color, move, _VISITS[0])
        correct = _is_as_good(best - prospect.lead, mistake.points)
        if correct is not False and long_looks:
            prospect, long_looks = scales.prospect(board, color, move, _VISITS[1]), long_looks - 1
            correct = _is_as_good(best - prospect.lead, mistake.points)
        elif correct:
            correct = None
        tries.append(Try(move, correct, (prospect.line,)))
    return tries
