import pickle
from itertools import pairwise

import pytest
from fights import fight, near_pairs, weak_points

from goext import PASS, ArgumentError, Board, Color, Outcome, Point, Reader, Reading
from goext.cache import PersistentCache, Routine


def replay(reading):
    board, colors = reading.board, [color for color, _ in reading.line]
    assert all(one is not other for one, other in pairwise(colors))
    for color, move in reading.line:
        board.play(move, color)
    return board


def test_a_ladder_that_was_settled_unplayed_is_shown_to_its_end():
    board = Board(19)
    board.setup(black="C4 D3 E3", white="D4")
    reading = Reader().ladder(board, "D4")
    assert reading.nodes == 1 and len(reading.line) > 50
    assert replay(reading).stones(Color.WHITE) == []


def test_lines_are_legal_and_end_in_the_capture():
    reader, captures, kos = Reader(node_limit=3000), 0, 0
    for seed in range(30):
        board = fight(seed)
        for point in weak_points(board):
            for query in ("attack", "defend", "ladder"):
                reading = getattr(reader, query)(board, point)
                if reading.outcome is Outcome.UNKNOWN:
                    assert reading.line == []
                    continue
                end, story = replay(reading), f"{query} {point}: {reading.line}\n{board}"
                if reading.outcome in (Outcome.WIN, Outcome.FAIL) and reading.move is not None:
                    assert reading.line[0][1] == reading.move, story
                if query != "defend" and reading:
                    assert end[point] is None, story
                    captures += 1
                elif query == "defend" and reading.outcome is Outcome.WIN:
                    assert end[point] is board[point], story
                kos += reading.outcome in (Outcome.GOOD_KO, Outcome.BAD_KO)
    assert captures > 200 and kos > 0


def test_lines_of_connections_are_legal():
    reader, moves = Reader(node_limit=2000), 0
    for seed in range(4):
        board = fight(seed)
        for pair in near_pairs(board, 2):
            for reading in (reader.connect(board, *pair), reader.disconnect(board, *pair)):
                replay(reading)
                moves += len(reading.line)
    assert moves > 100


def test_a_ko_threat_is_shown_as_two_passes():
    board = Board.from_diagram(". . . . . .\n. . X O . .\n. X O . O .\n. . X O . .\n. . . . . .")
    board.play("D3", "black")
    assert [move for _, move in Reader().attack(board, "D3").line] == [PASS, PASS, board.point("C3")]


def test_a_line_outlasts_its_reader_its_board_and_a_pickle():
    board, reader = Board(9), Reader()
    board.setup(black="C4 C5 D3 E3", white="D4 G7 H8")
    readings = [reader.attack(board, "D4"), reader.attack(board, "D4"), reader.attack(board, "D4", move="E4")]
    expected = [Reader().attack(board, "D4", move=move).line for move in (None, None, "E4")]
    board.setup(empty="D4")
    del reader
    assert [reading.line for reading in pickle.loads(pickle.dumps(readings))] == expected
    assert [reading.line for reading in readings] == expected and expected[0] != expected[2] != []


def test_a_reading_of_ones_own():
    assert Reading(Outcome.WIN, "c2").move == Reading(Outcome.WIN, (1, 2)).move == Point(1, 2)
    assert Reading(Outcome.WIN, "pass").move is PASS and Reading(Outcome.WIN, "C2").line == []
    with pytest.raises(ArgumentError, match="not a vertex"):
        Reading(Outcome.WIN, "I2")
    board, cache = Board.from_diagram(". . .\n. . .\nX . ."), PersistentCache()
    cache.store(board, Routine.ATTACK, "A1", Reading(Outcome.WIN, "B1"), [])
    assert cache.search(board, Routine.ATTACK, "A1").reading.line == [(Color.WHITE, Point(0, 1))]


@pytest.mark.parametrize("state", [(), [], None, (None,) * 4, (Board(3),), (Board(3), Routine.ATTACK, "A1", None)])
def test_a_damaged_state_is_refused(state):
    reading = Reading(Outcome.WIN)
    with pytest.raises((TypeError, ArgumentError)):
        reading.__setstate__(state)
    assert reading.board is None
