"""A result has to hold on the board that was given, and not only in its frame."""

import pytest
from life_shapes import corner

import goext
from goext import Board, Status, solve

NODES = {"time_limit": None, "node_limit": 100_000}


def placed(black, white, to_play="black", size=19):
    board = Board(size)
    board.setup(black=black.split(), white=white.split())
    board.to_play = to_play
    return board


def long_race(black, white, to_play):
    """Two rows of stones, with only so many outside liberties."""

    def liberties(count, stone):
        return ". " * count + f"{stone} " * (19 - count)

    rows = ["O " * 19, liberties(black, "O"), "X " * 19, "O " * 19, liberties(white, "X"), "X " * 19]
    return Board.from_diagram("\n".join([". " * 19] * 6 + rows + [". " * 19] * 7), to_play)


# On the first line White can join F1, which has no more liberties to give.
SHORT_FRIEND = corner(
    """
    . . X X X X X . .
    . . X O X O X . .
    . . . O . O . . .""",
    "black",
)
GROUND_NOT_HELD = "(;SZ[6]AB[af][bf][cf][df][ef][ce][ee][cd][cc][dc][cb][db][aa][ca]PL[W]AW[ff][ae][be][fe][bd][dd][ed][fd][ac][bc][ec][ab][bb][eb][fb][da][ea][fa])"  # noqa: E501
RETAKES_A_KO = "(;SZ[9]AB[ci][ah][ch][eh][fh][ih][bg][fg][hg][ig][bf][df][ef][ff][if][ae][cb][fb][da][fa][ga][ha][ia]PL[W]AW[ai][bi][hi][ii][dg][eg][gg][cf][gf][hf][ce][ee][fe][he][ie][ad][ed][hd][ec][eb][hb][ib][ea])"  # noqa: E501
FAULTS = {
    "a friend that falls with the target": (SHORT_FRIEND, "D1", Status.DEAD),
    "ground that is not held": (goext.parse_sgf(GROUND_NOT_HELD).board(), "F1", Status.ALIVE),
    "a stone on an open board": (placed("E5", "C7", "white", 9), "E5", Status.ALIVE),
    "the shorter side of a long race": (long_race(15, 16, "white"), "A11", Status.DEAD),
    "the longer side of a long race": (long_race(15, 16, "white"), "A10", Status.ALIVE),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_frame_does_not_decide_what_the_board_does_not(name):
    board, target, status = FAULTS[name]
    solution = solve(board, target, time_limit=None, node_limit=50_000)
    assert solution.status is status and not solution.doubts
