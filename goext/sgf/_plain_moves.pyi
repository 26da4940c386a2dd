from collections.abc import Iterator

from goext._board import Board
from goext._types import Color, Move
from goext.sgf._tree import Properties

def play_plain_moves(
    board: Board, line: Iterator[tuple[int, Properties]], moves: list[tuple[Color, Move]]
) -> tuple[int, Properties] | None: ...
def first_with(nodes: list[dict[str, list[str]]], line: range | list[int], name: str) -> int: ...
