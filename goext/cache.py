"""The reader's two caches: results within one read, and readings kept from move to move."""

from goext._cache import ReadTable
from goext._cache_entry import CacheEntry, CacheStats
from goext._outcome import Routine
from goext._persistent import PersistentCache
from goext._read_result import Komaster, ReadResult, ReadStatus

__all__ = [
    "CacheEntry",
    "CacheStats",
    "Komaster",
    "PersistentCache",
    "ReadResult",
    "ReadStatus",
    "ReadTable",
    "Routine",
]
