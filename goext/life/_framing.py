"""Making local problems of a position: who defends, which stones matter, the region, and what is alive around it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from goext._board import Board
from goext._errors import LimitError
from goext._types import Color, Point
from goext.life._benson import unconditional_life
from goext.life._conditions import Alive, AlsoTarget, Condition, Ground, Linked, OutsideLiberties, named_points
from goext.life._errors import FramingError
from goext.life._grid import Grid, lowest, mask_of, points_of
from goext.life._problem import Problem

T = dict(also=1, far=4, room=10, pocket=10)


class Width(NamedTuple):
    """How much a frame takes in."""

    reach: int  # steps from the group, where a step along the wall counts double
    weakness: int  # a chain of the wall with no more liberties than this can be captured


WIDTHS = [Width(2, 1), Width(3, 2), Width(4, 3), Width(5, 4), Width(6, 5)]


def influence(grid: Grid, one: int, other: int, within: int) -> tuple[int, int]:
    """Two sets, each with the points that are nearer to it than to the other."""
    fronts, left = (one, other), within & ~one & ~other
    while fronts[0] | fronts[1]:
        fronts = grid.around(fronts[0]) & left, grid.around(fronts[1]) & left
        left &= ~(fronts[0] | fronts[1])
        one |= fronts[0] & ~fronts[1]
        other |= fronts[1] & ~fronts[0]
    return one, other


def outer_stones(grid: Grid) -> int:
    """The chains that face the open board: they are the nearest to some point far from every stone and edge."""
    inland = grid.all & ~grid.grow(grid.edge, grid.all, 1)
    for distance in range(T["far"], 0, -1):
        far = grid.all & ~grid.grow(grid.occupied, grid.all, distance - 1) & grid.empty
        if (far & inland).bit_count() >= 6 or distance == 2:
            far = far & inland if (far & inland).bit_count() >= 6 else far
            break
    black, white = influence(grid, *grid.stones.values(), grid.empty)
    outer = 0
    for own, stones in zip((black, white), grid.stones.values(), strict=True):
        outer |= grid.chains_at(grid.grow(own & far, own & grid.empty, distance - 1) and
                                grid.around(grid.grow(own & far, own & grid.empty, distance - 1)) & stones)
    return outer


def clusters(grid: Grid, stones: int, through: int) -> list[int]:
    """Stones in sets, each set within a few steps of itself. The largest is first."""
    return sorted((part & stones for part in grid.parts(grid.grow(stones, through, 1) | stones | grid.corners(stones) & through)),
                  key=int.bit_count, reverse=True)


def find_groups(grid: Grid, region: int | None) -> list[int]:
    """The groups that a position with no target may be about, the likeliest first: at most one of each colour."""
    outer = outer_stones(grid)
    inner = grid.occupied & ~outer if region is None else grid.occupied & ~grid.chains_at(grid.occupied & ~region)
    black, white = influence(grid, *grid.stones.values(), grid.empty)
    share = {Color.BLACK: black.bit_count(), Color.WHITE: white.bit_count()}
    rated = []
    for color, stones in grid.stones.items():
        if found := clusters(grid, stones & inner, grid.all & ~outer):
            openness = share[color] / (sum(share.values()) or 1)
            rated.append(((found[0].bit_count() + 2) * (1.15 - openness), found[0]))
    rated.sort(reverse=True)
    return [group for rating, group in rated if group == rated[0][1] or (group.bit_count() > 2 and rating > rated[0][0] / 4)]


class Framer:
    """The surroundings of one group."""

    def __init__(self, board: Board, grid: Grid, seeds: int, conditions: Sequence[Condition], marked: bool) -> None:
        self.board, self.grid, self.conditions = board, grid, list(conditions)
        self.defender = board.string(lowest(seeds)).color
        self.own, self.other = grid.stones[self.defender], grid.stones[self.defender.opponent]
        self.given_alive = grid.chains_at(self._named(Alive))
        self.given_ground = self._named(Ground)
        self.bound = grid.chains_at(self._named(OutsideLiberties, Linked, AlsoTarget))
        self.alive = (self.given_alive | mask_of(unconditional_life(board))) & ~grid.chains_at(seeds)
        self.group = grid.chains_at(seeds) | self.bound & self.own
        self._gather()
        self.inside = self._with_pockets(grid.grow(self.group, grid.empty, 2) | self.group)
        self.wall = grid.chains_at(grid.around(grid.empty & ~self.inside) & self.other) & ~self.bound
        self.wall |= self.alive & self.other
        self.territory = influence(grid, self.own, self.wall, grid.all)[0]
        self.inland = grid.all & ~grid.grow(grid.edge, grid.all, 1)

    def _named(self, *kinds: type) -> int:
        named = (point for each in self.conditions if isinstance(each, kinds) for point in named_points(each))
        return mask_of(map(self.board.point, named))

    def _gather(self) -> None:
        """Add the friendly chains nearby to the group, but for those that have room to live without it."""
        grid = self.grid
        while True:
            near = grid.around(self._with_pockets(grid.grow(self.group, grid.empty, 1) | self.group))
            near |= grid.around(grid.grow(self.group, grid.empty & ~grid.around(self.other), 2))
            new = [chain for chain in grid.chains(near & self.own & ~self.group & ~self.alive)]
            if not new:
                return
            for chain in new:
                if self._has_room(chain) or (self.group | chain).bit_count() > 30:
                    self.alive |= chain
                else:
                    self.group |= chain

    def _has_room(self, chain: int) -> bool:
        grid = self.grid
        beyond = grid.all & ~grid.grow(self.group, grid.empty, 1)
        held = influence(grid, self.own & ~self.group, self.other | self.group, grid.empty)[0]
        room = grid.flood(chain, held & beyond) & grid.empty & ~grid.around(self.other)
        return (room & ~grid.edge).bit_count() >= T["room"] and grid.liberties(chain).bit_count() >= 2

    def _with_pockets(self, zone: int) -> int:
        """A zone with the small spaces that it shuts in, and the attacker's stones that have no way out of it."""
        grid = self.grid
        rest = grid.all & ~zone & ~self.own
        for part in grid.parts(grid.flood(grid.around(zone) & rest, rest)):
            if (part & grid.empty).bit_count() <= T["pocket"] and not part & self.alive and part.bit_count() <= 14:
                zone |= part
        return zone

    def _zone(self, reach: int) -> int:
        grid = self.grid
        passable = grid.all & ~self.wall & ~self.alive & ~self.given_ground
        contested = grid.around(self.wall) & grid.empty
        rings = [self.group]
        for _ in range(reach):
            sources = rings[-1] & ~contested | (rings[-2] if len(rings) > 1 else 0)
            ring = rings[-1] | grid.around(sources) & passable
            rings.append(ring | grid.chains_at(ring))
        zone = rings[-1] | self.bound | self.other & self.inside & ~self.wall
        zone |= grid.liberties(zone & grid.occupied & ~self.bound & (self.other | self.group))
        rest = passable & ~zone
        for part in grid.parts(grid.flood(grid.around(zone) & rest, rest)):
            if part.bit_count() <= T["pocket"] and (part & ~contested or part.bit_count() <= 2):
                zone |= part
        return zone

    def region(self, width: Width) -> int:
        grid = self.grid
        zone = self._zone(width.reach)
        close = grid.around(self.group | grid.liberties(self.group))
        for chain in grid.chains(close & self.wall & ~self.alive):
            liberties = grid.liberties(chain)
            spare = width.weakness - liberties.bit_count() - (not grid.around(chain) & self.group)
            if spare >= 0:
                zone |= liberties
                if spare > 0:
                    zone |= grid.liberties(liberties & ~self._zone(1))
        touching = grid.around(zone) | zone
        for chain in grid.chains(touching & self.other & ~self.alive):
            if not grid.liberties(chain) & ~zone:
                zone |= chain
        for chain in grid.chains(grid.around(zone) & self.own & ~zone & ~self.alive):
            if not self._has_room(chain):
                zone |= chain | (0 if grid.liberties(chain) & zone else grid.liberties(chain))
        return zone & ~self.given_ground

    def escapes(self, region: int) -> int:
        """The points around a region from which the defender has the open board, or its living stones, at hand."""
        grid = self.grid
        held = self.territory & ~region & ~grid.around(self.wall) & ~self.given_ground
        found = 0
        for part in grid.parts(grid.flood(grid.around(region) & held & grid.empty, held)):
            open_board = part & self.inland & ~grid.grow(self.wall, grid.all, 2)
            if part & self.alive:
                found |= part & grid.around(self.alive & self.own) | open_board
            elif open_board.bit_count() >= T["room"]:
                found |= open_board
        return found & grid.around(region) & grid.empty

    def targets(self) -> list[Point]:
        """The chains that stand for the group, the chief one first."""
        grid = self.grid
        chains = grid.chains(self.group)
        exposed = grid.around(self.wall)

        def weight(chain: int) -> float:
            inner = grid.liberties(chain) & ~exposed
            return (chain & ~grid.edge).bit_count() + 0.5 * (chain & grid.edge).bit_count() + 0.5 * inner.bit_count()

        chains.sort(key=weight, reverse=True)
        if not T["also"]:
            return [lowest(chains[0])]
        return [lowest(chain) for chain in chains if weight(chain) >= T.get("frac", 0.4) * weight(chains[0])]

    def problem(self, width: Width, targets: Sequence[Point]) -> Problem:
        grid = self.grid
        region = self.region(width)
        conditions = [*self.conditions, *map(AlsoTarget, targets[1:])]
        if escapes := self.escapes(region):
            conditions.append(Ground(points_of(escapes), self.defender))
        shut = grid.around(region & ~self.bound) & ~region & grid.empty & ~escapes & ~self.given_ground
        if shut := shut & ~grid.around(self.bound):
            conditions.append(Ground(points_of(shut), self.defender.opponent))
        return Problem(self.board, grid, targets[0], region, conditions)

    def problems(self, targets: Sequence[Point]) -> Iterator[Problem]:
        """Frames of the group, each wider than the last."""
        last = None
        for width in WIDTHS:
            try:
                problem = self.problem(width, targets)
            except LimitError:
                if last is None:
                    raise
                return
            if last is None or problem.region != last.region:
                yield problem
            last = problem


def frames(board: Board, target: Point | None, region: int | None, conditions: Sequence[Condition]) -> list[Iterator[Problem]]:
    """The ways to read a position, the likeliest first. Each is a series of ever wider frames."""
    grid = Grid(board)
    if target is not None:
        board.string(target)
        if region is not None:
            return [iter([Problem(board, grid, target, region, conditions)])]
        return [Framer(board, grid, mask_of([target]), conditions, True).problems([target])]
    groups = find_groups(grid, region)
    if not groups:
        raise FramingError("no group is surrounded, so there is no telling what is asked: pass a target")
    found = []
    for group in groups:
        framer = Framer(board, grid, group, conditions, False)
        targets = framer.targets()
        if region is None:
            found.append(framer.problems(targets))
        else:
            found.append(iter([Problem(board, grid, targets[0], region, [*conditions, *map(AlsoTarget, targets[1:])])]))
    return found
