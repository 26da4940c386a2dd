"""Problems as SGF files hold them: the position, the marked target and the stored answers."""

from typing import NamedTuple

from goext._board import Board
from goext._types import PASS, Move, Point
from goext.life._answer_marks import right_lines
from goext.life._solution import Solution
from goext.life.problem._conditions import AlsoTarget
from goext.life.problem._errors import FramingError
from goext.life.problem._limits import DEFAULT_TIME_LIMIT
from goext.sgf import Game, Node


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
    TR), else the last. Marked chains are the target: saving any one of them is enough. Of a book, it is the first
    problem: `split_book` gives each.
    """
    return problem_and_lines(game, number)[0]


def problem_and_lines(game: Game, number: int | None = None) -> tuple[BookProblem, tuple[tuple[Move, ...], ...]]:
    """`read_problem`, and each line that the record gives as right, from its first move to its end."""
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
        shown = shown or nodes[:1]  # the root has a move
        node, board, marks = _answers_node(shown), start, [point for each in shown for point in _marked(each)]
    chains = sorted({board.string(point) for point in marks if board[point]}, key=lambda c: (-len(c.stones), c.point))
    if len({chain.color for chain in chains}) > 1:
        raise FramingError("stones of both colours are marked, so there is no telling which is the target: pass one")
    target = chains[0].point if chains else None
    lines = tuple(dict.fromkeys(right_lines(node, board.to_play)))
    answers = tuple(dict.fromkeys(line[0] for line in lines))
    return BookProblem(board, target, tuple(AlsoTarget(chain.point) for chain in chains[1:]), answers), lines


def _answers_node(shown: list[Node]) -> Node:
    """The last node that changes the position. Those after it may only name the first of several variations."""
    return next((node for node in reversed(shown) if node._properties.keys() & {"AB", "AW", "AE"}), shown[0])


def _marked(node: Node) -> list[Point]:
    points = node.points("MA") or node.points("TR")
    board = node.board() if points else None
    return [point for point in points if board and board[point]]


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
