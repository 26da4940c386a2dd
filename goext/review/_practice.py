"""Positions as problems to practise on."""

from collections.abc import Iterable

from goext._drawing import view_around
from goext._types import Point
from goext.life import Solution, Status
from goext.sgf import Game
from goext.sgf._values import point_text

# By whether the side to move attacks, and what it gets.
_TASKS = {
    (True, Status.DEAD): "kill",
    (True, Status.KO): "attack with a ko",
    (True, Status.SEKI): "make a seki",
    (False, Status.ALIVE): "live",
    (False, Status.SEKI): "live",
    (False, Status.KO): "make a ko for life",
}


def task_of(solution: Solution) -> str | None:
    """What the side to move can do, if it has a move to find."""
    aim = solution.board.to_play is not solution.defender, solution.status
    return _TASKS.get(aim) if isinstance(solution.move, Point) else None


def as_problem(solution: Solution, answers: Game, name: str = "") -> Game:
    """Give the solution's answer tree a view, and a first comment that does not give the answer away."""
    task = task_of(solution)
    answers.properties["GN"] = [name]
    pose(answers, task or "", solution.region)
    if task is None:
        answers.root.comment = f"There is no move to find. {solution}"
        for child in answers.root.children:
            child.remove()
    return answers


def pose(game: Game, task: str, shown: Iterable[Point]) -> None:
    """State the task, and crop the view (VW) to the part around `shown`."""
    rows, cols = view_around(shown, game.width, game.height, 2)
    if len(rows) * len(cols) < game.width * game.height:
        corners = Point(rows[-1], cols[0]), Point(rows[0], cols[-1])
        game.properties["VW"] = [":".join(point_text(corner, game.height) for corner in corners)]
    game.root.comment = f"{game.board(0).to_play.name.title()} to play and {task}."
