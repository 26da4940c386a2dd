from collections.abc import Iterable

from goext._board import Board
from goext._types import PointLike

def points_key(board: Board, points: Iterable[PointLike], passed: bool) -> int: ...
