"""Shapes for the life-and-death tests, each in the lower left corner of a larger board. White defends."""

from goext import Board

STRAIGHT_THREE = """
X X X X X
O O O O X
. . . O X"""
STRAIGHT_FOUR = """
X X X X X X
O O O O O X
. . . . O X"""
TWO_EYES = """
X X X X X
O O O O X
. O . O X"""
FALSE_EYE = """
X X X X X X
O O O X X X
. O . O X X"""
BULKY_FIVE = """
X X X X . .
O O O X X .
. . O O X .
. . . O X ."""
RECTANGULAR_SIX = """
X X X X X
O O O O X
. . . O X
. . . O X"""
SEKI = """
X X X X X X X X
O O O O O O X X
. X X X . O X X"""
BENT_FOUR = """
X X X X X X
O O X X X X
. O X X X X
X O O O O X
X X . O O X"""


def corner(shape, to_play="black", size=13):
    rows = [row.split() for row in shape.strip().splitlines()]
    rows = [[]] * (size - len(rows)) + rows
    return Board.from_diagram("\n".join(" ".join(row + ["."] * (size - len(row))) for row in rows), to_play)


def rectangle(first, last):
    board = Board(25)
    (top, right), (bottom, left) = board.point(last), board.point(first)
    return [(row, col) for row in range(bottom, top + 1) for col in range(left, right + 1)]
