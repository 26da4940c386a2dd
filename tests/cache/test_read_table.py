import itertools
import random

import pytest
from fights import fight

import goext
from goext import PASS, Board, Point
from goext.cache import Komaster, ReadResult, ReadStatus, ReadTable, Routine

FIRST, LAST = Point(0, 0), Point(24, 24)


def corners():
    board = Board(25)
    board.setup(black=[FIRST, LAST])
    return board


def search(table, board, result):
    return table.search(
        board,
        result.routine,
        result.point,
        other=result.other,
        stackp=result.stackp,
        komaster=result.komaster,
        kom_pos=result.kom_pos,
    )


def test_every_field_at_both_limits():
    board, table, rng = corners(), ReadTable(), random.Random(0)
    questions = itertools.product((0, 15), (FIRST, LAST), (None, FIRST, LAST), (0, 31), Komaster, (None, FIRST, LAST))
    results = [
        ReadResult(*question, ReadStatus.CLOSED, *rng.choices((0, 15), k=2), rng.choice((None, PASS, FIRST, LAST)))
        for question in questions
    ]
    assert all(table.store(board, result) for result in results)
    assert [search(table, board, result) for result in results] == results
    assert len(table) == len(results)


@pytest.mark.parametrize("wide", [{"stackp": 32}, {"routine": 16}, {"result1": 16}, {"result2": 16}, {"stackp": 64}])
def test_a_value_too_wide_is_not_stored_and_never_wraps(wide):
    board, table, plain = corners(), ReadTable(), ReadResult(0, FIRST, result1=1)
    assert not table.store(board, plain._replace(**wide))
    assert len(table) == 0
    table.store(board, plain)
    assert search(table, board, plain._replace(**wide)) == (None if {"stackp", "routine"} & set(wide) else plain)


def test_a_string_is_named_by_its_lowest_stone():
    board, table = Board.from_diagram(". X .\n. X X\n. . ."), ReadTable()
    table.store(board, ReadResult(Routine.ATTACK, "B3", move="A1"))
    found = table.search(board, Routine.ATTACK, "C2")
    assert (found.point, found.move) == (Point(1, 1), FIRST)


def test_a_position_has_its_ko_point_but_no_side_to_move():
    diagram, table = ". X O .\nX . X O\n. X O .", ReadTable()
    table.store(Board.from_diagram(diagram), ReadResult(0, "C2"))
    assert table.search(Board.from_diagram(diagram, "white"), 0, "C2")
    assert table.search(Board.from_diagram(diagram, "white", ko="B2"), 0, "C2") is None


def test_an_open_result_is_found_at_any_depth_and_outlives_a_partial_clear():
    board, table = corners(), ReadTable()
    reading = ReadResult(1, FIRST, stackp=3, status=ReadStatus.OPEN)
    table.store(board, reading)
    table.store(board, ReadResult(1, FIRST, stackp=9))
    table.store(board, ReadResult(2, LAST))
    assert table.search(board, 1, FIRST, stackp=9) == table.search(board, 1, FIRST, stackp=40) == reading
    assert (table.partial_clear(), len(table)) == (2, 1)
    table.store(board, reading._replace(status=ReadStatus.CLOSED, result1=3))
    assert table.search(board, 1, FIRST, stackp=3).result1 == 3
    assert table.search(board, 1, FIRST, stackp=9) is None
    table.store(board, reading._replace(status=ReadStatus.FREE))
    assert len(table) == 0


def test_a_full_table_against_a_dict():
    rng, table, model = random.Random(1), ReadTable(4096), {}
    boards, refused, lost = [fight(seed) for seed in range(30)], 0, 0
    for step in range(4000):
        index, routine = rng.randrange(len(boards)), rng.randrange(2)
        board = boards[index]
        status = ReadStatus.OPEN if rng.random() < (0.9 if step // 500 % 2 else 0.05) else ReadStatus.CLOSED
        result = ReadResult(routine, board.strings()[0].point, status=status, result1=rng.randrange(16))
        found, expected = search(table, board, result), model.get((index, routine))
        assert found == expected or (found is None and expected.status is ReadStatus.CLOSED)
        lost += found != expected
        if table.store(board, result):
            model[index, routine] = result
        else:
            model.pop((index, routine), None)
            refused += 1
        assert len(table) <= table.capacity
    assert refused > 100 and lost > 100


def test_another_size_or_rule_set_empties_the_table():
    board, table = corners(), ReadTable()
    table.store(board, ReadResult(0, FIRST))
    board.rules = "chinese"
    assert table.search(board, 0, FIRST) is None
    table.store(board, ReadResult(1, FIRST))
    assert len(table) == 1


def test_bad_arguments():
    with pytest.raises(goext.ArgumentError, match="stackp"):
        ReadTable().store(corners(), ReadResult(0, FIRST, stackp=-1))
    with pytest.raises(TypeError, match="ReadResult"):
        ReadTable().store(corners(), (0, FIRST))
    with pytest.raises(goext.ArgumentError, match="cache_bytes"):
        ReadTable(0)


def test_the_words_have_the_documented_layout():
    result = ReadResult(9, "B3", "A1", 17, Komaster.WHITE, "Z25", ReadStatus.OPEN, 5, 12, PASS)
    assert f"{result.data1:031b}" == f"10{25 * 32 + 25:010b}1001{3 * 32 + 2:010b}10001"
    assert f"{result.data2:030b}" == f"0101011100{1:010b}{32 + 1:010b}"
    again = ReadResult.from_words(result.data1, result.data2)
    assert again == result._replace(point=Point(2, 1), other=FIRST, kom_pos=LAST)
    assert again.komaster is Komaster.WHITE and again.status is ReadStatus.OPEN


@pytest.mark.parametrize("words", [(0, 0), (1 << 5, 0), (33 << 5 | 1 << 31, 0), (33 << 5, 3 << 28), (33 << 5, 31)])
def test_words_that_no_result_has_are_refused(words):
    with pytest.raises(goext.ArgumentError):
        ReadResult.from_words(*words)


def test_a_value_too_wide_has_no_word():
    with pytest.raises(goext.ArgumentError, match="stackp is too wide"):
        ReadResult(0, FIRST, stackp=32).data1  # noqa: B018
