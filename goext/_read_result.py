"""One entry of a ReadTable, unpacked."""

import enum
from typing import NamedTuple

from goext._types import MoveLike, PointLike


class Komaster(enum.IntEnum):
    """Who may retake a ko at once. GRAY: nobody may take a ko until the one at `kom_pos` is over."""

    EMPTY = 0
    BLACK = 1
    WHITE = 2
    GRAY = 3


class ReadStatus(enum.IntEnum):
    """A result is OPEN while it is being read, and CLOSED once it is entered."""

    FREE = 0
    OPEN = 1
    CLOSED = 2


class ReadResult(NamedTuple):
    """The fields of the words data1 and data2. The first six name the question.

    `routine`, `result1` and `result2` have 4 bits and `stackp` has 5. `point` is the field str1 and `other` is str2:
    any stone of a string may be given, and its lowest comes back.
    """

    routine: int
    point: PointLike
    other: PointLike | None = None
    stackp: int = 0
    komaster: Komaster = Komaster.EMPTY
    kom_pos: PointLike | None = None
    status: ReadStatus = ReadStatus.CLOSED
    result1: int = 0
    result2: int = 0
    move: MoveLike | None = None
