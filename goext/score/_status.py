"""Which stones are dead at the end of a game, and whose the empty points are."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from statistics import fmean

from goext._board import Board
from goext._string import String
from goext._types import Color, Point
from goext.core.benson import unconditional_owners
from goext.player._tree import Tree
from goext.playout._limits import MAX_MOVE_PLAYOUTS
from goext.playout._playouts import new_runner

SIGNS = {Color.BLACK: 1, Color.WHITE: -1}
OWNED_FROM = 0.6  # of ownership: an empty point is then territory, even if its border has a gap

# Of a string's ownership, from its own side.
_DEAD_BELOW = -0.3
_SURE_FROM = 0.5
_CONTESTED_BELOW = 0.85

_MOST_SEARCHES = 16
_LARGEST_ZONE = 40  # empty points
_SEARCH_SHARE = 5  # a search has this many times the playouts of the whole board
_EXPLORATION = 0.3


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
    first, second = (new_runner(start, 0.0, None, seed, True).totals(0, half)[3:] for start in (board, other))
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
    """Playouts settle most strings. One that they split over is searched, and that decides if either side may start."""
    ownership = sample_ownership(board, playouts, seed)
    ownership.update({point: SIGNS[color] for point, color in unconditional_owners(board).items()})
    dead: set[Point] = set()
    unsure: set[Point] = set()
    searches = 0
    for string in sorted(board.strings(), key=lambda string: -len(string.stones)):
        hold = SIGNS[string.color] * fmean(ownership[stone] for stone in string.stones)
        if abs(hold) < _SURE_FROM and len(string.stones) == len(string.liberties) == 1:
            hold = 0  # a ko: the stone stands, and its owner must connect
        elif abs(hold) < _SURE_FROM and searches < _MOST_SEARCHES:
            zone = _fighting_zone(board, string, ownership)
            if len(zone) <= _LARGEST_ZONE:
                searches += 1
                hold = _searched_hold(board, string, zone, _SEARCH_SHARE * playouts, seed) or hold
        if hold < _DEAD_BELOW:
            dead.update(string.stones)
        if abs(hold) < _SURE_FROM:
            unsure.update(string.stones)
    # The territory around stones that playouts often saved shows only once those are gone.
    if any(SIGNS[color] * ownership[stone] > -OWNED_FROM for color in Color for stone in dead & {*board.stones(color)}):
        cleared = board.copy()
        cleared.setup(empty=dead)
        ownership = sample_ownership(cleared, playouts // 2 + 1, seed)
    return Fates(ownership, frozenset(dead), frozenset(unsure))


def _fighting_zone(board: Board, string: String, ownership: dict[Point, float]) -> set[Point]:
    """The empty points in and around the contested area of a string, and the liberties of weak strings there."""
    area = list(string.stones)
    seen = set(area)
    for point in area:
        for near in board.neighbors(point):
            if near not in seen:
                seen.add(near)
                if abs(ownership[near]) < _CONTESTED_BELOW:
                    area.append(near)
    zone = {point for point in seen if board[point] is None}
    for other in board.strings():
        if len(other.liberties) <= 3 and not seen.isdisjoint(other.stones):
            zone.update(other.liberties)
    return zone


def _searched_hold(board: Board, string: String, zone: set[Point], playouts: int, seed: int) -> float | None:
    """From -1 if the string dies to +1 if it stands, or None unless that is clear whoever starts."""
    holds = []
    for first, sign in ((string.color, 1), (string.color.opponent, -1)):
        start = board.copy()
        start.to_play = first
        tree = Tree(start, 0.0, 1 << 24, seed, True, board.width * board.height, _EXPLORATION, None, string.point, zone)
        tree.grow(min(playouts, MAX_MOVE_PLAYOUTS))
        holds.append(sign * (2 * tree.candidates()[0][2] - 1))
    weaker = min(holds, key=abs)
    return weaker if holds[0] * holds[1] > 0 and abs(weaker) >= _SURE_FROM else None
