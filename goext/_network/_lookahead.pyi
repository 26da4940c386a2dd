from typing import final

from goext._board import Board
from goext._network._network import Network
from goext._types import Color, Move, Point

@final
class Lookahead:
    def __init__(
        self,
        network: Network,
        board: Board,
        color: Color,
        window: tuple[int, int, int, int] | None,
        stakes: dict[Point, float],
        focus: dict[Point, float] | None = None,
        elsewhere: float = 1,
        ko_master: Color | None = None,
        exploration: float = 1,
    ) -> None: ...
    def grow(self, visits: int, deadline: float = ...) -> bool: ...
    @property
    def ko_visits(self) -> int: ...
    @property
    def active_area(self) -> int: ...
    @property
    def visits(self) -> int: ...
    @property
    def estimate(self) -> float: ...
    @property
    def value(self) -> float: ...
    def ownership(self) -> dict[Point, float]: ...
    def moves(self) -> list[tuple[Move, int, float, float]]: ...
    def line(self, move: Move | None = None, least_visits: int = 1) -> list[tuple[Color, Move]]: ...
