"""The commands that solve life and death."""

from goext._errors import ArgumentError, LimitError
from goext._types import Color, Move, Point
from goext.gtp import _syntax as syntax
from goext.gtp._session import GtpError, Session
from goext.gtp._syntax import Group, format_move
from goext.life import Solution, Solver, Status
from goext.life.problem._limits import DEFAULT_TIME_LIMIT

commands = Group()


class _Life:
    def __init__(self, session: Session) -> None:
        self.solver = Solver()
        self.time_limit = session.options.time_limit or DEFAULT_TIME_LIMIT

    def clear_cache(self) -> None:
        self.solver.cache.purge()


def _solve(session: Session, point: Point, *, attacking: bool) -> Solution:
    life, board = session.part(_Life), session.board.copy()
    owner: Color = board.string(point).color
    mover = owner.opponent if attacking else owner
    if board.to_play is not mover:
        board.to_play = mover
    return life.solver.solve(board, point, time_limit=life.time_limit)


def _code(solution: Solution) -> int:
    """1 for success, 2 for a ko in which the opponent needs the first threat, 3 for the other ko, and 0 for failure."""
    mover = solution.board.to_play
    if solution.status is Status.UNKNOWN:
        raise GtpError("undecided: the time limit was reached")
    if solution.status is Status.KO:
        return 3 if solution.first_threat is mover else 2
    return int((solution.status is Status.DEAD) != (mover is solution.defender))


def _code_and_move(solution: Solution) -> str:
    code = _code(solution)
    return f"{code} {format_move(solution.move)}" if code else "0"


@commands.add(syntax.stone)
def owl_attack(session: Session, point: Point) -> str:
    return _code_and_move(_solve(session, point, attacking=True))


@commands.add(syntax.stone)
def owl_defend(session: Session, point: Point) -> str:
    return _code_and_move(_solve(session, point, attacking=False))


@commands.add(syntax.stone)
def dragon_status(session: Session, point: Point) -> str:
    try:
        attack = _solve(session, point, attacking=True)
        if attack.status in (Status.ALIVE, Status.SEKI) and (attack.complete or attack.status is Status.ALIVE):
            return "alive"
        defense = _solve(session, point, attacking=False)
    except LimitError:
        return "unknown"
    if defense.status is Status.DEAD:
        return "dead"
    if attack.status not in (Status.DEAD, Status.KO) or defense.status is Status.UNKNOWN:
        return "unknown"
    shared = attack.move != defense.move and _also_lives(session, defense, attack.move)
    return f"critical {format_move(attack.move)} {format_move(attack.move if shared else defense.move)}"


def _also_lives(session: Session, defense: Solution, move: Move | None) -> bool:
    """Whether another move makes life too. A point that serves both sides is the vital one."""
    life, board = session.part(_Life), defense.board
    if defense.status is not Status.ALIVE or move not in defense.region or not board.is_legal(move):
        return False
    board.play(move)
    if board[defense.target] is None:
        return False
    try:
        after = life.solver.solve(board, defense.target, defense.region, defense.conditions, life.time_limit / 2)
    except ArgumentError:  # the move's only liberties are outside the frame
        return False
    return after.status is Status.ALIVE
