import pickle

import pytest

import goext
from goext import PASS, Board, Color, Outcome, Point, Reader, Reading
from goext.cache import PersistentCache, Routine

ATTACK = Routine.ATTACK


def ladder():
    board = Board(19)
    board.setup(black="C4 D3 E3", white="D4")
    return board


def scattered():
    board = Board(19)
    board.setup(black=[(row, col) for row in range(0, 19, 3) for col in range(0, 19, 3)])
    return board


def test_a_read_is_kept_until_its_area_changes():
    board, reader = ladder(), Reader()
    first = reader.ladder(board, "D4")
    entry = reader.cache.search(board, Routine.LADDER, "D4")
    assert entry.reading == first and entry.reading.nodes == first.nodes > 0
    assert board.point("K10") in entry.shadow < entry.active_area
    assert pickle.loads(pickle.dumps(entry)) == entry
    board.play("Q3")
    assert reader.ladder(board, "D4").nodes == 0
    board.play("Q16", Color.WHITE)
    assert reader.cache.search(board, Routine.LADDER, "D4") is None
    assert reader.ladder(board, "D4").outcome is Outcome.FAIL
    board.undo()
    assert (reader.ladder(board, "D4").outcome, reader.ladder(board, "D4").nodes) == (Outcome.WIN, 0)
    stats = reader.cache.stats
    assert (stats.entries, stats.hits, stats.misses, stats.nodes_saved) == (2, 4, 3, 4 * first.nodes)


def test_purge_drops_what_a_move_has_spoilt():
    board, reader = scattered(), Reader()
    reader.survey(board)
    count = len(reader.cache)
    assert reader.cache.purge(board) == 0
    board.play("K11", Color.WHITE)
    dropped = reader.cache.purge(board)
    assert 0 < dropped < 5
    assert len(reader.cache) == count - dropped
    assert sum(report.attack.nodes > 0 for report in reader.survey(board)) == dropped + 1
    assert reader.cache.purge(Board(9)) == count + 1


def test_size_effort_and_the_ko_point_tell_entries_apart():
    diagram, reader = ". . . . .\n. X O . .\nX . X O .\n. X O . .\n. . . . .", Reader()
    open_ko, banned = Board.from_diagram(diagram, "white"), Board.from_diagram(diagram, "white", ko="B3")
    assert reader.attack(open_ko, "C3").outcome is not reader.attack(banned, "C3").outcome
    assert reader.attack(open_ko, "C3").nodes == reader.attack(banned, "C3").nodes == 0
    assert reader.attack(Board.from_diagram(". . . . .\n" + diagram), "C3").nodes > 0
    reader.effort += 1
    assert reader.attack(open_ko, "C3").nodes > 0


def test_a_users_entry_is_widened_and_answers_for_the_reader():
    board, reader = ladder(), Reader()
    board.setup(black="K10 K11 K12")
    mine = Reading(Outcome.GOOD_KO, Point(15, 15), 40)
    reader.attack(board, "D4")
    reader.cache.store(board, ATTACK, "D4", mine, ["J10"])
    entry = reader.cache.search(board, ATTACK, "D4")
    assert (len(reader.cache), reader.attack(board, "D4"), entry.score) == (1, mine, 80)
    assert {str(point) for point in entry.shadow} == {"J10", "Q16"}
    assert {board.point(vertex) for vertex in ("H10", "K13", "E4", "B4", "F3", "Q17")} <= entry.active_area
    board.play("K13", Color.WHITE)
    assert reader.cache.search(board, ATTACK, "D4") is None


def test_a_connection_is_stored_under_both_strings():
    board, cache = scattered(), PersistentCache()
    cache.store(board, Routine.CONNECT, "D4", Reading(Outcome.WIN, PASS), [], other="G4")
    assert cache.search(board, Routine.CONNECT, "G4", other="D4").reading.move is PASS
    assert cache.search(board, Routine.CONNECT, "D4", other="D7") is None


def test_a_full_cache_replaces_the_lowest_score():
    board, cache = scattered(), PersistentCache(8000)
    points, scores = board.stones(), {}
    for number, point in enumerate(points):
        if len(scores) == cache.stats.capacity:
            del scores[min(scores, key=scores.get)]
        scores[point] = 1000 + number * 37 % 101
        cache.store(board, ATTACK, point, Reading(Outcome.FAIL, None, scores[point]), [])
        if number % 7 == 0:
            scores[point] = cache.search(board, ATTACK, point).score
    assert {point for point in points if cache.search(board, ATTACK, point)} == set(scores)
    assert cache.stats.evictions == len(points) - len(scores) > 20


def test_old_high_scores_do_not_keep_new_entries_out_for_ever():
    old, new, cache = scattered(), Board(9), PersistentCache(8000)
    new.setup(black="A1 E5 J9")
    for point in old.stones():
        cache.store(old, ATTACK, point, Reading(Outcome.FAIL, None, 10**6), [])
    for _ in range(1000):
        for point in new.stones():
            cache.store(new, ATTACK, point, Reading(Outcome.FAIL, None, 1), [])
    assert all(cache.search(new, ATTACK, point) for point in new.stones())


def test_bad_arguments_store_nothing():
    board, cache, win = ladder(), PersistentCache(), Reading(Outcome.WIN)
    with pytest.raises(goext.ArgumentError, match="UNKNOWN"):
        cache.store(board, ATTACK, "D4", Reading(Outcome.UNKNOWN), [])
    with pytest.raises(goext.ArgumentError, match="off the 19x19 board"):
        cache.store(board, ATTACK, "D4", win, [(3, 19)])
    with pytest.raises(goext.ArgumentError, match="only a connection"):
        cache.store(board, ATTACK, "D4", win, [], other="C4")
    with pytest.raises(TypeError, match="Routine"):
        cache.search(board, "attack", "D4")
    assert len(cache) == 0
