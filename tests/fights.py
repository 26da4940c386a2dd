"""Seeded positions full of short liberties, for the tests of the reader."""

import random

from goext import Board


def fight(seed, size=9, moves=None):
    """A game in which most moves touch one of the last few, stopped at random."""
    rng = random.Random(seed)
    board, recent = Board(size), []
    for _ in range(moves or rng.randint(size * size // 6, size * size * 3 // 4)):
        legal = board.legal_moves()
        near = [p for p in legal if any(abs(p.row - q.row) + abs(p.col - q.col) <= 2 for q in recent[-3:])]
        if not legal:
            break
        recent.append(rng.choice(near if near and rng.random() < 0.8 else legal))
        board.play(recent[-1])
    return board


def weak_points(board, most=4):
    return [string.point for string in board.strings() if len(string.liberties) <= most]


def near_pairs(board, reach=3):
    """Pairs of strings of one colour that are a few points apart."""
    strings = board.strings()
    return [
        (one.point, other.point)
        for index, one in enumerate(strings)
        for other in strings[:index]
        if one.color is other.color
        and min(abs(p.row - q.row) + abs(p.col - q.col) for p in one.stones for q in other.stones) <= reach
    ]


def after(board, move, color):
    """A copy with a move played, even one that retakes a ko."""
    board = board.copy()
    board.play(move, color, force=True)
    return board
