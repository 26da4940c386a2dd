"""A game with one plain mistake, and that mistake written out, for the tests of what is made from mistakes."""

from dataclasses import replace

import goext
from goext import Color, Mistake, MistakeKind, Symmetry, Try

# White's corner has three points in a row. Black fills a neutral point, and White lives at B1.
DIAGRAM = """
. . X O . . O . .
X X X O . . O . .
. . X O O O O O O
X X X X X X . O .
. . . . . X O O O
. . . . . X X X X
X X X X X X . . .
O O O O O X X X X
. . . O O X . . .
"""


def game_and_mistake(symmetry=Symmetry.IDENTITY, color=Color.BLACK):
    board = goext.Board.from_diagram(DIAGRAM.translate(str.maketrans("XO", "XO" if color is Color.BLACK else "OX")))
    board.to_play = color
    board = board.transformed(symmetry)

    def line(vertices):
        points = [symmetry.apply(board.point(vertex), 9) for vertex in vertices.split()]
        return tuple(zip([color, color.opponent] * len(points), points, strict=False))

    best, played, other = line("B1 A1 C1"), line("G6 B1"), line("A1 B1")
    game = goext.Game.from_board(board, komi=0.5)
    game.root.add_line([move for _, move in played], color)
    stones = board.string(line("A2")[0][1]).stones
    tries = (Try(other[0][1], False, (other,)),)
    kind = MistakeKind.MISSED_KILL
    return game, Mistake(1, color, played[0][1], best[0][1], kind, stones, 20.0, True, best, played, tries, (), board)


def changed(**fields):
    return replace(game_and_mistake()[1], **fields)
