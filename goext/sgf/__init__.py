"""Game records in SGF: reading them as servers and people write them, editing them, and writing them."""

from goext._handicap import handicap_points
from goext.sgf._books import split_book
from goext.sgf._errors import SgfError
from goext.sgf._game import Game
from goext.sgf._io import iter_sgf, parse_sgf, read_sgf, write_sgf
from goext.sgf._node import Node
from goext.sgf._tree import Setup

__all__ = [
    "Game",
    "Node",
    "Setup",
    "SgfError",
    "handicap_points",
    "iter_sgf",
    "parse_sgf",
    "read_sgf",
    "split_book",
    "write_sgf",
]
