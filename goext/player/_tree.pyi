from collections.abc import Container

from goext._board import Board
from goext._types import Move

class Tree:
    def __init__(
        self,
        board: Board,
        komi: float,
        cache_bytes: int,
        seed: int,
        tactical: bool,
        mercy: int,
        exploration: float,
        last_move: Move | None,
        avoided: Container[Move] = (),
    ) -> None: ...
    def grow(self, playouts: int, deadline: float = ...) -> int: ...
    def candidates(self) -> list[tuple[Move, int, float, tuple[Move, ...]]]: ...
