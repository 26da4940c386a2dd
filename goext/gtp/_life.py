"""The commands that solve life and death."""

from goext._types import Point
from goext.gtp import _syntax as syntax
from goext.gtp._session import GtpError, Session
from goext.gtp._syntax import Group, format_move
from goext.life import Solver, Status
from goext.life._fate import fate, solve_for, success_code
from goext.life.problem._limits import DEFAULT_TIME_LIMIT

commands = Group()


class _Life:
    def __init__(self, session: Session) -> None:
        self.solver = Solver()
        self.time_limit = session.options.time_limit or DEFAULT_TIME_LIMIT

    def clear_cache(self) -> None:
        self.solver.cache.purge()


def _owl(session: Session, point: Point, *, attacking: bool) -> str:
    life = session.part(_Life)
    solution = solve_for(life.solver, session.board, point, life.time_limit, attacking=attacking)
    if solution.status is Status.UNKNOWN:
        raise GtpError("undecided: the time limit was reached")
    return f"{code} {format_move(solution.move)}" if (code := success_code(solution)) else "0"


@commands.add(syntax.stone)
def owl_attack(session: Session, point: Point) -> str:
    return _owl(session, point, attacking=True)


@commands.add(syntax.stone)
def owl_defend(session: Session, point: Point) -> str:
    return _owl(session, point, attacking=False)


@commands.add(syntax.stone)
def dragon_status(session: Session, point: Point) -> str:
    life = session.part(_Life)
    status, moves = fate(life.solver, session.board, point, life.time_limit)
    return " ".join([status, *map(format_move, moves)])
