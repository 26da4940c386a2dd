"""A group's fate with each side moving first, in the terms of GNU Go's commands."""

from contextlib import suppress

from goext._board import Board
from goext._errors import ArgumentError, LimitError
from goext._types import Move, Point
from goext.life._solution import Solution
from goext.life._solver import Solver
from goext.life.problem._values import Status


def solve_for(solver: Solver, board: Board, point: Point, seconds: float, *, attacking: bool) -> Solution:
    board, owner = board.copy(), board.string(point).color
    if (board.to_play is owner) == attacking:
        board.to_play = board.to_play.opponent
    return solver.solve(board, point, time_limit=seconds)


def success_code(solution: Solution) -> int:
    """1 for success, 2 for a ko in which the opponent needs the first threat, 3 for the other ko, and 0 for failure."""
    mover = solution.board.to_play
    if solution.status is Status.KO:
        return 3 if solution.first_threat is mover else 2
    return int((solution.status is Status.DEAD) != (mover is solution.defender))


def fate(solver: Solver, board: Board, point: Point, seconds: float) -> tuple[str, tuple[Move | None, ...]]:
    """Alive, dead, unknown or critical, and for the last the attacking and the defending move."""
    with suppress(LimitError):
        attack = solve_for(solver, board, point, seconds, attacking=True)
        if attack.status is Status.ALIVE or (attack.status is Status.SEKI and attack.complete):
            return "alive", ()
        defense = solve_for(solver, board, point, seconds, attacking=False)
        if defense.status is Status.DEAD:
            return "dead", ()
        if attack.status in (Status.DEAD, Status.KO) and defense.status is not Status.UNKNOWN:
            shared = attack.move != defense.move and also_lives(solver, defense, attack.move, seconds / 2)
            return "critical", (attack.move, attack.move if shared else defense.move)
    return "unknown", ()


def also_lives(solver: Solver, defense: Solution, move: Move | None, seconds: float) -> bool:
    """Whether another move makes life too. A point that serves both sides is the vital one."""
    board = defense.board
    if defense.status is Status.ALIVE and move in defense.region and board.is_legal(move):
        board.play(move)
        with suppress(ArgumentError):  # the move is suicide, or its only liberties are outside the frame
            after = solver.solve(board, defense.target, defense.region, defense.conditions, seconds)
            return after.status is Status.ALIVE
    return False
