import pytest
from fights import after, fight, near_pairs

import goext
from goext import PASS, Board, Outcome, Reader, Symmetry

WIN, FAIL = Outcome.WIN, Outcome.FAIL

# Black's stones and White's on a 13x13 board, then the outcome of White's cut between Black's first two.
LINKS = {
    "diagonal": ("F6 G7", "E6 H7", FAIL),
    "bamboo joint": ("F6 F8 G6 G8", "E6 E7 E8 H6 H7 H8", FAIL),
    "tiger's mouth": ("F6 G7 E7", "G6 H6 G5", FAIL),
    "one-point jump": ("F6 F8", "", FAIL),
    "a jump that is peeped at": ("F6 F8", "E7 D7", WIN),
    "a cutting point": ("F6 G7", "G6 H6 G5 D7 E8", WIN),
    "a cut that dies in a ladder": ("F6 G7 E6", "G6 H6 G5", FAIL),
    "the same cut with a breaker": ("F6 G7 E6 H7", "G6 H6 G5 E8", WIN),
    "under a stone on the edge": ("D2 F2 C2 G2", "E3 D3 F3 C3 G3", WIN),
    "far apart": ("C3 L11", "G7", WIN),
}


def link(name):
    black, white, outcome = LINKS[name]
    board = Board(13)
    board.setup(black=black, white=white)
    return board, *map(board.point, black.split()[:2]), outcome


@pytest.mark.parametrize("name", LINKS)
def test_links_in_every_orientation(name):
    board, one, other, outcome = link(name)
    reader = Reader()
    for symmetry in Symmetry:
        turned, points = board.transformed(symmetry), (symmetry.apply(one, 13), symmetry.apply(other, 13))
        assert reader.disconnect(turned, *points).outcome is outcome
        assert reader.connect(turned, *points).outcome is (FAIL if name == "far apart" else WIN)


def test_connecting_along_the_edge():
    board = Board.from_diagram("""
        . . . . . . . . .
        . . . . O . . . .
        . . X X O X X . .
        . . . X O X . . .
        . . . . . . . . .""")
    reader = Reader()
    assert str(reader.connect(board, "D2", "F2")) == "win E1"
    assert str(reader.disconnect(board, "D2", "F2")) == "win E1"


def test_capturing_the_cutting_stones_connects():
    board = Board.from_diagram("""
        . . . . . . . . .
        . . . . . . . O .
        . . . . . . O . .
        . . X . . . . . .
        . . X . . . . . .
        . O X O . . . . .
        . O O X X X . . .
        . . O O . . . . .
        . . . . . . . . .""")
    reader = Reader()
    reading = reader.connect(board, "C4", "D3")
    assert reading.outcome is WIN
    assert reader.defend(after(board, reading.move, "black"), "D4").outcome is FAIL


def test_a_connection_by_ko():
    board = Board.from_diagram("""
        . . . . O . . . .
        . . . . O . . . .
        . . X O O O X . .
        . . X O . O X . .
        . . X X O X X . .""")
    reader = Reader()
    assert str(reader.connect(board, "D1", "F1")) == "good_ko E2"
    assert str(reader.disconnect(board, "D1", "F1")) == "win E2"
    board.play("E2", "black")
    assert str(reader.disconnect(board, "D1", "F1")) == "bad_ko E1"


def test_one_string_is_connected():
    board, reader = Board.from_diagram("X X .\n. . .\n. . O"), Reader()
    assert (reader.connect(board, "A3", "B3").move, reader.disconnect(board, "A3", "B3").outcome) == (PASS, FAIL)


def test_the_order_of_the_two_points_does_not_matter():
    board, one, other, _ = link("a cutting point")
    reader = Reader()
    first = reader.connect(board, one, other)
    second = reader.connect(board, other, one)
    assert first == second and first.nodes > 0 == second.nodes


def test_points_must_be_stones_of_one_colour():
    board, one, _, _ = link("diagonal")
    with pytest.raises(goext.ArgumentError, match="F6 and E6 differ in colour"):
        Reader().connect(board, one, "E6")
    with pytest.raises(goext.ArgumentError, match="no stone at A1"):
        Reader().disconnect(board, one, "A1")


def test_the_move_given_does_what_it_claims():
    reader, cramped = Reader(effort=2, node_limit=3000), Reader(effort=2, node_limit=3000, cache_bytes=4096)
    checked = 0
    for seed in range(12):
        board = fight(seed)
        for pair in near_pairs(board, 2):
            for query in ("connect", "disconnect"):
                reading = getattr(reader, query)(board, *pair)
                if reading.outcome is not Outcome.UNKNOWN:
                    assert getattr(cramped, query)(board, *pair).outcome in (reading.outcome, Outcome.UNKNOWN)
                if reading.outcome is WIN:
                    assert getattr(reader, query)(board, *pair, move=reading.move).outcome in (WIN, Outcome.UNKNOWN)
                    checked += 1
    assert checked > 100
