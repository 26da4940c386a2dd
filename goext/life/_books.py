"""Problems as SGF files hold them: the position, the marked target and the stored answers."""

import re
from typing import NamedTuple

from goext._board import Board
from goext._types import PASS, Move, Point
from goext.life._solution import Solution
from goext.life.problem._conditions import AlsoTarget
from goext.life.problem._errors import FramingError
from goext.life.problem._limits import DEFAULT_TIME_LIMIT
from goext.sgf import Game, Node

_RIGHT = re.compile(r"^\W*((also|is)\s+)?(correct|right)\b|正解|正确|정해", re.MULTILINE | re.IGNORECASE)
_WRONG = re.compile(r"^\W*(wrong|incorrect|fail)|失敗|失败|실패", re.MULTILINE | re.IGNORECASE)


class BookProblem(NamedTuple):
    """What a record asks, as arguments for `solve`, and the first moves that it gives as correct."""

    board: Board
    target: Point | None
    conditions: tuple[AlsoTarget, ...]
    answers: tuple[Move, ...]


class Review(NamedTuple):
    """Stored answers, beside what the solver proves."""

    confirmed: tuple[Move, ...]
    wrong: tuple[Move, ...]  # stored answers that fall short of the best result
    second_solutions: tuple[Move, ...]  # other moves that reach it
    undecided: tuple[Move, ...]  # a limit came first, or the move is outside the region


def read_problem(game: Game, number: int | None = None) -> BookProblem:
    """The problem of a record: the position after `number` moves if that is given.

    Otherwise it is the setup position if that has stones of both colours, else the first with a marked stone (MA or
    TR), else the last. Marked chains are the target: saving any one of them is enough.
    """
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, not {type(game).__name__}")
    nodes = game.main_line()
    moves = [index for index, node in enumerate(nodes) if node.move is not None]
    start = game.board(number or 0)
    if number is None and len({start[stone] for stone in start.stones()}) < 2:
        node = next((node for node in nodes if _marked(node)), nodes[-1])
        board, marks = node.board(), _marked(node)
    else:
        number = number or 0
        number += len(moves) + 1 if number < 0 else 0
        shown = nodes[moves[number - 1] if number else 0 : moves[number] if number < len(moves) else len(nodes)]
        node, board, marks = shown[-1], start, [point for each in shown for point in _marked(each)]
    chains = sorted({board.string(point) for point in marks if board[point]}, key=lambda c: (-len(c.stones), c.point))
    if len({chain.color for chain in chains}) > 1:
        raise FramingError("stones of both colours are marked, so there is no telling which is the target: pass one")
    target = chains[0].point if chains else None
    return BookProblem(board, target, tuple(AlsoTarget(chain.point) for chain in chains[1:]), _answers(node, board))


def _marked(node: Node) -> list[Point]:
    points = node.points("MA") or node.points("TR")
    board = node.board() if points else None
    return [point for point in points if board and board[point]]


def _answers(node: Node, board: Board) -> tuple[Move, ...]:
    """The moves with a line that is called correct. Where none is, the first that is not called wrong."""
    firsts = [child for child in node.children if child.color is board.to_play]
    right = [first for first in firsts if any(_is_right(each) for each in first.walk())]
    right = right or [first for first in firsts if not _is_wrong(first)][:1]
    return tuple(dict.fromkeys(first.move for first in right if first.move is not None))


def _is_right(node: Node) -> bool:
    return "TE" in node.properties or node.comment.endswith("RIGHT") or bool(_RIGHT.search(node.comment))


def _is_wrong(node: Node) -> bool:
    while not ({"BM", "WV"} & node.properties.keys() or _WRONG.search(node.comment)):
        if not node.children:
            return False
        node = node.children[0]
    return True


def check_answers(
    solution: Solution, answers: tuple[Move, ...], time_limit: float | None = DEFAULT_TIME_LIMIT
) -> Review:
    """Compare some first moves, such as those of `read_problem`, with all the moves that reach a solution's result."""
    if not isinstance(solution, Solution):
        raise TypeError(f"solution must be a Solution, not {type(solution).__name__}")
    board = solution.board
    answers = tuple(PASS if move in (PASS, "pass") else board.point(move) for move in answers)
    judged = {each.move: each.correct for each in solution.tries(time_limit)}
    judged |= {move: False for move in answers if not board.is_legal(move)}
    return Review(
        confirmed=tuple(move for move in answers if judged.get(move)),
        wrong=tuple(move for move in answers if judged.get(move) is False),
        second_solutions=tuple(move for move, correct in judged.items() if correct and move not in answers),
        undecided=tuple(move for move in dict.fromkeys([*answers, *judged]) if judged.get(move) is None),
    )
