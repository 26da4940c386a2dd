"""Framing a group for the solver from ownership: its walls are the stones that have room to live without this fight."""

from typing import NamedTuple

from goext._types import Color, Point
from goext.core._grid import lowest, mask_of, points_of
from goext.groups import _parameters as params
from goext.groups._estimate import Estimate, Group
from goext.life import AlsoTarget, Condition, Ground


class Enclosure(NamedTuple):
    target: Point
    region: int
    conditions: tuple[Condition, ...]
    area: int  # all that the problem depends on
    loose: frozenset[Color]  # the sides that are given open ground near the fight, so that their wins prove nothing


class Walls:
    """The parts of a board that are settled."""

    def __init__(self, estimate: Estimate) -> None:
        self._grid = grid = estimate.grid
        self._ground = {color: estimate.held(color, color.opponent, params.GROUND_HOLD) for color in Color}
        certain = mask_of(estimate.certain)
        self._homes: list[int] = []  # connected ground with room for two eyes, its stones included
        for color, ground in self._ground.items():
            for home in grid.parts(ground):
                room = home & ~grid.stones[color]
                if home & certain or room.bit_count() >= params.ROOM_TO_LIVE or len(grid.parts(room)) > 1:
                    self._homes.append(grid.chains_at(home & grid.stones[color]))

    def enclose(self, group: Group, most_room: int) -> Enclosure | None:
        """The problem of a group and of its weak neighbours, or None where that is open or too large."""
        grid = self._grid
        firm = 0
        for home in self._homes:
            firm |= 0 if home & group.mask else home
        passable = grid.all & ~firm
        stones, before = group.mask, 0
        while stones != before:
            before = stones
            region = near = self._with_pockets(grid.grow(stones, grid.empty, params.REACH), passable)
            if (near & grid.empty).bit_count() > most_room or stones.bit_count() > params.MOST_STONES:
                return None
            for chain in grid.chains(grid.around(near) & firm):  # a wall that is short of liberties has to be defended
                outside = grid.liberties(chain) & ~near
                if outside.bit_count() < params.WALL_LIBERTIES and not outside & ~grid.around(grid.all & ~chain):
                    region |= chain | outside
            stones |= grid.chains_at(grid.around(region) & passable)
        border = grid.around(region) & grid.empty & ~region
        if border & ~sum(self._ground.values()):
            return None
        chains = sorted(grid.parts(group.mask), key=int.bit_count, reverse=True)
        conditions: list[Condition] = [
            AlsoTarget(lowest(chain)) for chain in chains[1:] if 2 * chain.bit_count() > chains[0].bit_count()
        ]
        conditions += [Ground(points_of(border & held), color) for color, held in self._ground.items() if border & held]
        loose = frozenset(color for color, held in self._ground.items() if border & held & grid.around(near))
        area = grid.chains_at(region | grid.around(region)) | region
        return Enclosure(lowest(chains[0]), region, tuple(conditions), area | grid.around(area), loose)

    def _with_pockets(self, zone: int, passable: int) -> int:
        grid = self._grid
        rest = passable & grid.empty & ~zone
        for part in grid.parts(grid.flood(grid.around(zone) & rest, rest)):
            if part.bit_count() <= params.POCKET:
                zone |= part
        return zone
