"""A string of stones, as a value."""

from typing import NamedTuple

from goext._types import Color, Point


class String(NamedTuple):
    """Stones of one colour joined along the lines, with their liberties. Both are sorted from A1, row by row."""

    color: Color
    stones: tuple[Point, ...]
    liberties: tuple[Point, ...]

    @property
    def point(self) -> Point:
        """The lowest stone, which names the string."""
        return self.stones[0]
