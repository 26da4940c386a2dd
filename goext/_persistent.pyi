from collections.abc import Iterable
from typing import final

from goext._board import Board
from goext._cache_entry import CacheEntry, CacheStats
from goext._outcome import Routine
from goext._question import Reading
from goext._types import PointLike

@final
class PersistentCache:
    def __init__(self, cache_bytes: int = ...) -> None: ...
    def search(
        self, board: Board, routine: Routine, point: PointLike, *, other: PointLike | None = None
    ) -> CacheEntry | None: ...
    def store(
        self,
        board: Board,
        routine: Routine,
        point: PointLike,
        reading: Reading,
        shadow: Iterable[PointLike],
        *,
        other: PointLike | None = None,
    ) -> None: ...
    def purge(self, board: Board) -> int: ...
    def clear(self) -> None: ...
    @property
    def stats(self) -> CacheStats: ...
    def __len__(self) -> int: ...
