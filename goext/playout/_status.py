"""Which stones are dead at the end of a game, and whose the empty points are."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from statistics import fmean

from goext._board import Board
from goext._types import Color, Point
from goext.life import unconditional_owners
from goext.playout._playouts import new_runner, share_out

SIGNS = {Color.BLACK: 1, Color.WHITE: -1}

# Of a string's ownership, from its own side.
_DEAD_BELOW = -0.3
_SURE_FROM = 0.5


@dataclass(frozen=True, slots=True)
class Region:
    """A connected set of empty points and dead stones."""

    points: list[Point]
    wall: set[Point]  # the living stones around it
    owner: Color | None  # None unless the wall has one colour


def sample_ownership(board: Board, playouts: int, seed: int) -> dict[Point, float]:
    """The mean owner of each point over tactical playouts, half of them started by each side."""
    other = board.copy()
    other.to_play = board.to_play.opponent
    half, points = -(-playouts // 2), sorted(board.points())
    first, second = (
        share_out(new_runner(start, 0.0, None, seed, True), half, 1, len(points))[3:] for start in (board, other)
    )
    return {point: (one + two) / (2 * half) for point, one, two in zip(points, first, second, strict=True)}


def regions(board: Board, dead: Collection[Point]) -> Iterator[Region]:
    unseen = {point for point in board.points() if board[point] is None or point in dead}
    inside = unseen.copy()
    for start in sorted(inside):
        if start not in unseen:
            continue
        unseen.remove(start)
        points, wall = [start], set()
        for point in points:
            for near in board.neighbors(point):
                if near in unseen:
                    unseen.remove(near)
                    points.append(near)
                elif near not in inside:
                    wall.add(near)
        colors = {board[stone] for stone in wall}
        yield Region(points, wall, colors.pop() if len(colors) == 1 else None)


@dataclass(frozen=True, slots=True)
class Fates:
    """What becomes of a position's points if it is played out."""

    ownership: dict[Point, float]
    dead: frozenset[Point]
    unsure: frozenset[Point]  # stones, dead or not


def find_fates(board: Board, playouts: int, seed: int) -> Fates:
    ownership = sample_ownership(board, playouts, seed)
    ownership.update({point: SIGNS[color] for point, color in unconditional_owners(board).items()})
    dead: set[Point] = set()
    unsure: set[Point] = set()
    for string in board.strings():
        hold = SIGNS[string.color] * fmean(ownership[stone] for stone in string.stones)
        if hold < _DEAD_BELOW:
            dead.update(string.stones)
        if abs(hold) < _SURE_FROM:
            unsure.update(string.stones)
    return Fates(ownership, frozenset(dead), frozenset(unsure))
