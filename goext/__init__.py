"""The game of Go at the speed of C: tactical reading, life and death, playouts and solved boards."""

from importlib import import_module
from typing import TYPE_CHECKING

try:
    from goext._board import Board
except ModuleNotFoundError as error:
    if not (error.name or "").startswith("goext."):
        raise
    raise ImportError(
        f"goext was imported from its uncompiled source folder, {__path__[0]}. Start Python in another folder "
        "to use the installed copy, or compile this one in place with `pip install -e .`"
    ) from None

from goext._errors import ArgumentError, BusyError, GoError, IllegalMoveError, LimitError
from goext._released import keep_released_names as _keep_released_names
from goext._string import String
from goext._types import PASS, Color, KoRule, Move, Pass, Point, Rules, Scoring, Symmetry
from goext.core import get_include
from goext.features import DEFAULT_PLANES, PLANES, feature_planes, next_moves, transform_moves, transform_planes
from goext.life import (
    Alive,
    AlsoTarget,
    BookProblem,
    Bound,
    Bounds,
    Condition,
    Finding,
    FramingError,
    Goal,
    Ground,
    Linked,
    LocalCache,
    OutsideLiberties,
    ProofError,
    Review,
    Solution,
    Solver,
    Status,
    Try,
    check_answers,
    read_problem,
    solve,
    unconditional_life,
    unconditional_owners,
)
from goext.player import Candidate, Choice, Player
from goext.playout import Playouts, Policy, playout_moves, run_playouts
from goext.reading import (
    Change,
    Miss,
    MoveReport,
    Outcome,
    Reader,
    Reading,
    StringReport,
    UndecidedError,
    Verdict,
    follow_game,
)
from goext.score import FinalScore, final_score
from goext.sgf import Game, Node, Setup, SgfError, handicap_points, iter_sgf, parse_sgf, read_sgf, write_sgf

__version__ = "0.1.0"

__all__ = [
    "DEFAULT_PLANES",
    "PASS",
    "PLANES",
    "Alive",
    "AlsoTarget",
    "ArgumentError",
    "Board",
    "BookProblem",
    "Bound",
    "Bounds",
    "BusyError",
    "Candidate",
    "Change",
    "Choice",
    "Color",
    "Condition",
    "FinalScore",
    "Finding",
    "FramingError",
    "Game",
    "GoError",
    "Goal",
    "Ground",
    "IllegalMoveError",
    "KoRule",
    "LimitError",
    "Linked",
    "LocalCache",
    "Miss",
    "Move",
    "MoveReport",
    "Node",
    "Outcome",
    "OutsideLiberties",
    "Pass",
    "Player",
    "Playouts",
    "Point",
    "Policy",
    "ProofError",
    "Reader",
    "Reading",
    "Review",
    "Rules",
    "Scoring",
    "Setup",
    "SgfError",
    "Solution",
    "Solver",
    "Status",
    "String",
    "StringReport",
    "Symmetry",
    "Try",
    "UndecidedError",
    "Verdict",
    "check_answers",
    "feature_planes",
    "final_score",
    "follow_game",
    "get_include",
    "handicap_points",
    "iter_sgf",
    "next_moves",
    "parse_sgf",
    "playout_moves",
    "read_problem",
    "read_sgf",
    "run_playouts",
    "solve",
    "transform_moves",
    "transform_planes",
    "unconditional_life",
    "unconditional_owners",
    "write_sgf",
]

_keep_released_names()

_LOADED_ON_USE = ("batch", "cache", "graph", "gtp", "hashing", "limits", "render")

if TYPE_CHECKING:
    from goext import batch as batch
    from goext import cache as cache
    from goext import graph as graph
    from goext import gtp as gtp
    from goext import hashing as hashing
    from goext import limits as limits
    from goext import render as render
else:  # type checkers would take a __getattr__ as leave to use any name

    def __getattr__(name: str) -> object:
        if name not in _LOADED_ON_USE:
            raise AttributeError(f"module 'goext' has no attribute {name!r}")
        return import_module(f"goext.{name}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LOADED_ON_USE} - {"TYPE_CHECKING", "import_module"})
