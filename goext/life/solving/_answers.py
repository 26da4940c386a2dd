"""Every first move of a solved problem: which are correct, what refutes the others, and the tree of it all."""

from itertools import islice
from typing import NamedTuple

from goext._types import PASS, Move
from goext.life.problem._conditions import AlsoTarget
from goext.life.problem._problem import PASS_MOVE, Problem
from goext.life.problem._values import Claim
from goext.life.search._search import Search
from goext.life.search._table import LocalCache
from goext.life.solving._budget import Budget
from goext.life.solving._lines import Line, played_out
from goext.sgf import Game, Node

_WRONG_MOVES = 4  # in a tree, and no more than these replies to a correct move:
_REPLIES = 3


class Try(NamedTuple):
    """A first move. `correct` says whether it reaches the solution's result, and is None where a limit came first.

    `lines` start with the move: for a correct one the strongest resistances, and otherwise its refutation.
    """

    move: Move
    correct: bool | None
    lines: tuple[Line, ...]


def find_tries(problem: Problem, claim: Claim, budget: Budget) -> list[Try]:
    """Judge each legal move by the question of a claim: the claim's own move first, and then the likeliest."""
    search, question = Search(problem, LocalCache()), claim[:2]
    moves = sorted(search.moves(*question), key=lambda move: move != claim.move)
    tries = dict.fromkeys(moves or filter(None, [claim.move]), Try(PASS, None, ()))
    for share in (0.2, 1.0):
        for code in [code for code, known in tries.items() if known.correct is None]:
            answer = budget.ask(search, *question, [code], share=share)
            if answer is None:
                tries[code] = Try(problem.move(code), True if code == claim.move and share == 1 else None, ())
                continue
            proved = Claim(*question, answer.attacker_wins)
            lines = [played_out(problem, search, proved, [code], budget)]
            correct = answer.attacker_wins == problem.attacking
            for reply in islice(search.moves(*question, [code]), _REPLIES * correct):
                if reply != PASS_MOVE and budget.ask(search, *question, [code, reply], most=1000):
                    lines.append(played_out(problem, search, proved, [code, reply], budget))
            by_reply = {line[:2]: line for line in reversed(lines) if line}
            tries[code] = Try(
                problem.move(code), correct, tuple(line for line in dict.fromkeys(lines) if line in by_reply.values())
            )
    return list(tries.values())


def add_answers(root: Node, tries: list[Try], result: str) -> None:
    """Add the correct moves, and then the likeliest wrong ones. The end of each line says which it is."""
    correct = [each for each in tries if each.correct]
    wrong = [each for each in tries if each.correct is False and each.move is not PASS]
    for each in correct + wrong[:_WRONG_MOVES]:
        for line in each.lines:
            end = root.add_line([move for _, move in line], line[0][0])
            end.comment = f"Correct: {result}." if each.correct else "Wrong."
        if not each.lines and each.correct:
            root.add_move(each.move, comment=f"Correct: {result}.")


def answer_game(problem: Problem, tries: list[Try], result: str, notes: list[str]) -> Game:
    game = Game.from_board(problem.board)
    others = [each.point for each in problem.conditions if isinstance(each, AlsoTarget)]
    game.root.set_points("MA", [problem.target, *others])
    undecided = [str(each.move) for each in tries if each.correct is None]
    game.root.comment = "\n".join(notes + [f"Not decided within the limit: {' '.join(undecided)}."] * bool(undecided))
    add_answers(game.root, tries, result)
    return game
