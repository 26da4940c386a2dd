"""The game of Go at the speed of C: tactical reading, life and death, playouts and solved boards."""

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
from goext._string import String
from goext._types import PASS, Color, KoRule, Move, Pass, Point, Rules, Scoring, Symmetry
from goext.features import *  # noqa: F403
from goext.life import *  # noqa: F403
from goext.playout import *  # noqa: F403
from goext.reading import *  # noqa: F403
from goext.sgf import *  # noqa: F403

__version__ = "0.1.0"

__all__ = [
    "PASS",
    "ArgumentError",
    "Board",
    "BusyError",
    "Color",
    "GoError",
    "IllegalMoveError",
    "KoRule",
    "LimitError",
    "Move",
    "Pass",
    "Point",
    "Rules",
    "Scoring",
    "String",
    "Symmetry",
]
