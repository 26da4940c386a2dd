"""The compiled loops over masks, against sets of points."""

import random

import pytest

from goext import Board
from goext.core._grid import Grid, index_of, mask_of, points_of


def reached(board, start, within):
    found = set(start)
    while more := {near for point in found for near in board.neighbors(point) if near in within} - found:
        found |= more
    return found


@pytest.mark.parametrize(("width", "height"), [(1, 1), (3, 25), (19, 19), (25, 25)])
def test_masks_agree_with_sets(width, height):
    board, dice = Board(width, height), random.Random(width)
    grid = Grid(board)
    for share in 0, 0.3, 0.6, 1:
        points = {point for point in board.points() if dice.random() < share}
        start, mask = [dice.choice(board.points())], mask_of(points)
        assert mask == sum(1 << index_of(point) for point in points) and points_of(mask) == tuple(sorted(points))
        assert set(points_of(grid.flood(mask_of(start), mask))) == reached(board, start, points)
        assert set(points_of(grid.flood(mask_of(start), ~mask))) == reached(board, start, {*board.points()} - points)
        parts = [points_of(part) for part in grid.parts(mask)]
        assert parts == sorted(parts) and sum(map(len, parts)) == len(points)
        assert all(set(part) == reached(board, part[:1], points) for part in parts)


@pytest.mark.parametrize("point", [(-1, 0), (0, 25), (25, 0)])
def test_a_point_of_no_board_is_refused(point):
    with pytest.raises(ValueError, match="on no board"):
        mask_of([point])
