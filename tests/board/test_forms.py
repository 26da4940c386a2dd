"""Diagrams, arrays, pickles, symmetries, keys and the checking of arguments."""

import pickle
import random

import numpy as np
import pytest

from goext import PASS, ArgumentError, Board, Color, Point, Rules, Symmetry


def played(seed, width=5, height=4, moves=60):
    rng, board = random.Random(seed), Board(width, height, rules=Rules("situational", suicide=seed % 2 == 1))
    for _ in range(moves):
        if rng.random() < 0.05:
            board.setup(*([point] for point in rng.sample(board.points(), 3)), force=True)
        board.play(rng.choice([*board.legal_moves(), PASS]))
    return board


@pytest.mark.parametrize("seed", range(30))
def test_every_form_gives_the_board_back(seed):
    board = played(seed, moves=20 + seed)
    state = {"to_play": board.to_play, "ko": board.ko, "rules": board.rules}
    assert Board.from_diagram(board.diagram(), **state) == board
    assert Board.from_diagram(str(board), **state) == board
    assert Board.from_array(board.to_array(), **state) == board
    assert eval(repr(board)) == board
    clone = pickle.loads(pickle.dumps(board))
    assert clone.moves == board.moves
    while board.moves:
        assert (clone, clone.legal_moves(), clone.captures("b")) == (board, board.legal_moves(), board.captures("b"))
        assert clone.undo() == board.undo()


def test_a_diagram_has_its_top_row_first_and_an_array_its_bottom_row():
    board = Board.from_diagram(". X O\r\n. . O\r\n")
    assert (board.width, board.height, board["b2"], board[0, 2], board["A1"]) == (3, 2, Color.BLACK, Color.WHITE, None)
    assert board.to_array().tolist() == [[0, 0, -1], [0, 1, -1]]


@pytest.mark.parametrize("symmetry", Symmetry)
def test_symmetries(symmetry):
    board = played(3)
    image = board.transformed(symmetry)
    assert all(image[symmetry.apply(point, 5, 4)] is board[point] for point in board.points())
    assert image.symmetric_hash() == board.symmetric_hash()
    assert (image.hash == board.hash) == (symmetry is Symmetry.IDENTITY)
    assert image.transformed(symmetry.inverse).moves == board.moves


def test_rotation_is_clockwise():
    assert Board.from_diagram("X . O\n. . .").transformed(Symmetry.ROTATE_90).diagram() == ". X\n. .\n. O"


def test_the_hash_tells_size_side_and_ko_apart():
    ko = ". X O .\nX . X O\n. X O ."
    boards = [Board(9), Board(9, 8), Board(8, 9), Board.from_diagram(ko), Board.from_diagram(ko, "w")]
    boards.append(Board.from_diagram(ko, "w", ko="B2"))
    assert len({board.hash for board in boards}) == len(boards)


def test_keys_are_the_same_in_every_release():
    board = Board.from_diagram(". X O .\nX . X O\n. X O .", "w", ko="B2")
    assert (Board(19).hash, board.hash, board.symmetric_hash()) == (
        0xF8C3A784644D3581,
        0x258A30C96F3247A1,
        0x258A30C96F3247A1,
    )


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Board(0), ArgumentError, "width must be from 1 to 25"),
        (lambda: Board(9, 10**5000), ArgumentError, "height must be from 1 to 25"),
        (lambda: Board(9.0), TypeError, "width must be an int"),
        (lambda: Board(9, rules=3), TypeError, "rules must be"),
        (lambda: Board(9).play("K1"), ArgumentError, "K1 is off the 9x9 board"),
        (lambda: Board(9).play("I3"), ArgumentError, "not a vertex"),
        (lambda: Board(9).play((-1, 0)), ArgumentError, "off the 9x9 board"),
        (lambda: Board(9).play((2**64, 0)), ArgumentError, "off the 9x9 board"),
        (lambda: Board(9).play((1.0, 0)), TypeError, "row or column"),
        (lambda: Board(9).play(None), TypeError, "not NoneType"),
        (lambda: Board(9).play("A1", "red"), ArgumentError, "not a colour"),
        (lambda: Board(9)["pass"], ArgumentError, "a pass is not a point"),
        (lambda: Board(9).string("A1"), ArgumentError, "no stone at A1"),
        (lambda: Board.from_diagram(". .\n. ?"), ArgumentError, "line 2 of the diagram has '\\?'"),
        (lambda: Board.from_diagram(". .\n."), ArgumentError, "line 2 of the diagram has 1 points"),
        (lambda: Board.from_diagram(" \n"), ArgumentError, "0x0"),
        (lambda: Board.from_diagram("X O"), ArgumentError, "no liberties"),
        (lambda: Board.from_diagram(". .", ko="A1"), ArgumentError, "A1 is not a ko"),
        (lambda: Board.from_array([[0, 2]]), ArgumentError, r"2 at \[0, 1\]"),
        (lambda: Board.from_array(np.zeros(4)), ArgumentError, "two dimensions"),
    ],
)
def test_bad_arguments_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_points_in_every_spelling():
    board = Board(19)
    for spelling in ("q16", " Q16 ", (15, 15), [15, 15], np.array([15, 15]), (np.int8(15), np.int64(15))):
        assert board.point(spelling) == Point(15, 15)
    assert str(Point(15, 15)) == "Q16"


def test_the_packed_form_is_two_bits_a_point_and_the_ko():
    board = Board.from_diagram(". X O .\nX O . O\n. X O .")
    assert board.to_packed() == bytes([4, 3, 0, 0, 0b00_10_01_00, 0b10_00_10_01, 0b00_10_01_00])
    assert Board.from_packed(board.to_packed()) == board
    board.play("C2")
    assert board.to_packed()[:4] == bytes([4, 3, 2, 2])
    assert Board.from_packed(board.to_packed()) == board
    board = Board(25, 23, rules="aga")
    board.play("Z23")
    assert Board.from_packed(bytearray(board.to_packed()), "white", rules="aga") == board


@pytest.mark.parametrize(
    "data", [b"", b"\2\2\0\0", b"\2\2\0\0\3", b"\1\1\0\0\4", b"\2\2\1\1\0", b"\2\2\0\3\0", b"\1\1\0\0\1"]
)
def test_a_damaged_packed_form_is_refused(data):
    with pytest.raises(ArgumentError):
        Board.from_packed(data)


def test_pseudo_liberties_count_a_liberty_for_each_stone_beside_it():
    board = Board.from_diagram("X X .\nX . X\n. X X")
    assert [board.pseudo_liberties(point) for point in ("A2", "C1")] == [4, 4]


def test_setup_and_undo_of_part_of_a_large_string():
    board = Board(9)
    board.setup(black=board.points()[:72])
    before = board.copy()
    board.setup(white="J8", empty=[(row, 4) for row in range(8)])
    board._check()
    assert [len(string.stones) for string in board.strings()] == [32, 31, 1]
    board.undo()
    board._check()
    assert board == before
