"""The moves that players leave unplayed: the neutral points, and the defences that filling them forces.

Players stop when nothing more can be won, so a line in which living stones die is taken for a misreading, and avoided.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from goext._board import Board
from goext._outcome import Outcome
from goext._string import String
from goext._types import PASS, Color, Move, Point, Rules
from goext.playout._status import SIGNS, Fates, regions
from goext.reading import Reader

_SAFE_LIBERTIES = 4  # a living string with this many is not read
_OWNED_FROM = 0.6  # of ownership: an empty point is then territory, even if the border has a gap


class Finish:
    """A copy of a position on which both sides fill the neutral points in turn, and defend when they must."""

    def __init__(self, board: Board, fates: Fates) -> None:
        self.board = board.copy()
        self.board.rules = Rules(scoring=board.rules.scoring)
        self.fates = fates
        self.dead = set(fates.dead)
        self.moves: list[tuple[Color, Move]] = []
        self._reader = Reader(node_limit=5000, cache_bytes=1 << 21)

    def play_out(self) -> None:
        passes = 0
        while passes < 2 and len(self.moves) < self.board.width * self.board.height:
            color, neutral = self.board.to_play, self.neutral()
            move = self._rescue(color, neutral) or self._take_ko(color) or self._fill(color, neutral) or PASS
            self.board.play(move)
            self.moves.append((color, move))
            self.dead = {stone for stone in self.dead if self.board[stone] is not None}
            passes = passes + 1 if move is PASS else 0
        del self.moves[len(self.moves) - passes :]

    def neutral(self) -> list[Point]:
        """The empty points that are not walled in by one colour."""
        shared = (region.points for region in regions(self.board, self.dead) if region.owner is None)
        return sorted(point for points in shared for point in points if self.board[point] is None)

    def seki(self) -> set[Point]:
        """The stones around the neutral points that neither side can fill, even after a move to prepare."""
        stones: set[Point] = set()
        for point in self.neutral():
            if not any(self._is_safe(point, color) or self._preparation(point, color) for color in Color):
                around = [string for color in Color for string in self.living_around(point, color)]
                stones.update(stone for string in around for stone in string.stones)
        return stones

    def living_around(self, point: Point, color: Color) -> list[String]:
        board = self.board
        return [board.string(near) for near in board.neighbors(point) if board[near] is color and near not in self.dead]

    def _rescue(self, color: Color, neutral: list[Point]) -> Point | None:
        """The move that leaves the fewest stones open to capture, on a neutral point if that does as well."""
        costs = []
        for point, left in self._defences(color):
            with self._trying(point, color):
                costs.append((left, point not in neutral, self._weakness(color, neutral), point))
        return min(costs)[-1] if costs else None

    def _defences(self, color: Color) -> Iterator[tuple[Point, int]]:
        """Each move that leaves fewer stones open to capture, and how many."""
        threatened = self._threatened(color)
        now = sum(len(string.stones) for string in threatened)
        candidates: list[Move | None] = []
        for string in threatened:
            candidates += [read(self.board, string.point).move for read in (self._reader.defend, self._reader.attack)]
            candidates += string.liberties
            candidates += [near for liberty in string.liberties for near in self.board.neighbors(liberty)]
        for point in dict.fromkeys(candidates):
            if isinstance(point, Point) and self._may_play(point, color):
                with self._trying(point, color):
                    left = self._danger(color) if self._stands(point) else now
                if left < now:
                    yield point, left

    def _weakness(self, color: Color, neutral: list[Point]) -> int:
        """How many strings would be open to capture if the opponent filled the neutral points."""
        played = 0
        for point in neutral:
            if self.board.is_legal(point, color.opponent):
                self.board.play(point, color.opponent)
                played += 1
                if len(self.board.liberties(point)) < 2:
                    self.board.undo()
                    played -= 1
        weakness = len(self._threatened(color))
        for _ in range(played):
            self.board.undo()
        return weakness

    def _take_ko(self, color: Color) -> Point | None:
        """Take a stone that was left in atari, as in the last ko."""
        for stone in sorted(self.fates.unsure - self.dead):
            if self.board[stone] is color.opponent and len((string := self.board.string(stone)).stones) == 1:
                point, *others = string.liberties
                if not others and (color, point) not in self.moves and self.board.is_legal(point, color):
                    return point
        return None

    def _fill(self, color: Color, neutral: list[Point]) -> Point | None:
        """A neutral point that puts no stones in danger, except enemy ones that can be saved."""
        ranked = []
        for point in neutral:
            enemies, friends = self.living_around(point, color.opponent), self.living_around(point, color)
            hold = SIGNS[color] * self.fates.ownership[point]
            if enemies and friends:
                rank = 0
            elif abs(hold) < _OWNED_FROM and (enemies or friends):
                rank = 1 if friends else 2
            elif hold > 0 and enemies:
                rank = 3
            else:
                continue
            ranked.append((rank, min((len(string.liberties) for string in enemies), default=99), point))
        ours, theirs = self._danger(color), self._danger(color.opponent)
        for _, _, point in sorted(ranked):
            if self._is_safe(point, color):
                with self._trying(point, color):
                    if self._danger(color) <= ours and (
                        self._danger(color.opponent) <= theirs
                        or any(left <= theirs for _, left in self._defences(color.opponent))
                    ):
                        return point
        return None

    def _preparation(self, point: Point, color: Color) -> Point | None:
        """A move after which the point is safe to fill."""
        liberties = {liberty for string in self.living_around(point, color) for liberty in string.liberties}
        for liberty in sorted(liberties - {point}):
            if self._may_play(liberty, color):
                with self._trying(liberty, color):
                    if self._is_safe(point, color):
                        return liberty
        return None

    def _may_play(self, point: Point, color: Color) -> bool:
        """Whether a move is legal, and neither joins dead stones nor captures living ones."""
        board = self.board
        return board.is_legal(point, color) and not any(
            near in self.dead if board[near] is color else near not in self.dead and len(board.liberties(near)) == 1
            for near in board.neighbors(point)
            if board[near] is not None
        )

    def _is_safe(self, point: Point, color: Color) -> bool:
        if not self._may_play(point, color):
            return False
        with self._trying(point, color):
            return self._stands(point)

    def _danger(self, color: Color) -> int:
        return sum(len(string.stones) for string in self._threatened(color))

    def _threatened(self, color: Color) -> list[String]:
        return [
            string
            for string in self.board.strings(color)
            if len(string.liberties) < _SAFE_LIBERTIES
            and string.point not in self.dead
            and not self._stands(string.point)
            and self._faces_enemy(string)
        ]

    def _stands(self, stone: Point) -> bool:
        if len(self.board.liberties(stone)) >= _SAFE_LIBERTIES:
            return True
        return self._reader.attack(self.board, stone).outcome in (Outcome.FAIL, Outcome.UNKNOWN)

    def _faces_enemy(self, string: String) -> bool:
        """Whether it is near living enemy stones. A sacrifice inside a dead group is not, and needs no defence."""
        points = (*string.stones, *string.liberties)
        return any(self.living_around(point, string.color.opponent) for point in points)

    @contextmanager
    def _trying(self, point: Point, color: Color) -> Iterator[None]:
        self.board.play(point, color)
        yield
        self.board.undo()
