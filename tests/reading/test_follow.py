"""Following a game."""

import pickle
from pathlib import Path

import pytest

from goext import Board, Game, Reader, Verdict, follow_game, parse_sgf, read_sgf

# White's two stones are in atari, and can run.
ATARI = """
. . . . . . . . .
. . . . . . . . .
. . . . . . . . .
. . . X X . . . .
. . X O O . . . .
. . . X X . . . .
. . . . . . . . .
. . . . . . . . .
. . . . . . . . .
"""


def follow(diagram, to_play, moves):
    game = Game.from_board(Board.from_diagram(diagram, to_play))
    game.root.add_line(moves.split())
    return list(follow_game(game))


def misses(reports):
    return [
        (each.number, miss.kind, str(miss.string.point), str(miss.move)) for each in reports for miss in each.misses
    ]


@pytest.mark.parametrize(
    ("to_play", "moves", "expected"),
    [
        ("black", "B8 F5", [(1, "capture", "D5", "F5")]),
        ("white", "B8 F5", [(1, "rescue", "D5", "F5")]),
        ("black", "F5 B8", []),
        ("white", "F5 B8", []),
        ("black", "B8 B2 H8", []),  # the chance is still there
        ("black", "B8 B2 pass F5", [(3, "capture", "D5", "F5")]),  # told once, at the last move that had it
    ],
)
def test_a_miss_is_a_chance_that_is_gone_after_the_reply(to_play, moves, expected):
    assert misses(follow(ATARI, to_play, moves)) == expected


def test_saving_more_stones_is_no_miss():
    diagram = ATARI.replace(". . . . . . . . .\n" * 3, ". . X . . . . . .\n. X O . . . . . .\n. . X . . . . . .\n", 1)
    assert misses(follow(diagram, "white", "F5 D8")) == []
    assert (1, "rescue", "D5", "F5") in misses(follow(diagram, "white", "D8 F5"))


def test_changes_and_captures():
    first, rescue = follow(ATARI, "white", "F5")
    assert (first.number, first.move, [report.verdict for report in first.strings]) == (0, None, [Verdict.CRITICAL])
    assert [(before, report.verdict, len(report.string.stones)) for before, report in rescue.changes] == [
        (Verdict.CRITICAL, Verdict.SAFE, 3)
    ]
    capture = follow(ATARI, "black", "F5")[1]
    assert (capture.captured, capture.changes, capture.strings) == ((first.strings[0].string,), (), ())
    assert pickle.loads(pickle.dumps(rescue)) == rescue


def test_the_changes_add_up_to_fresh_surveys():
    game = read_sgf(Path(__file__).parents[2] / "examples" / "game.sgf")
    verdicts, reader = {}, Reader(effort=2, node_limit=None)
    for report, board in zip(follow_game(game, Reader(effort=2, node_limit=None)), game.positions(), strict=True):
        for string in report.captured:
            for stone in string.stones:
                del verdicts[stone]
        if report.move is not None:
            verdicts[report.move] = next((verdicts[s] for s in board.string(report.move).stones if s in verdicts), None)
        for change in report.changes:
            verdicts.update(dict.fromkeys(change.report.string.stones, change.report.verdict))
        if report.number % 10 == 1:
            reader.clear()
            fresh = {stone: each.verdict for each in reader.survey(board) for stone in each.string.stones}
            assert {stone: verdict or Verdict.SAFE for stone, verdict in verdicts.items()} == fresh


def test_setups_suicide_and_an_empty_game():
    assert len(list(follow_game(Game(1)))) == 1
    reports = list(follow_game(parse_sgf("(;SZ[3]AB[ab][ba];W[aa];B[cc];AE[ab]AW[cb];B[bb];W[])")))
    assert [report.captured for report in reports] == [()] * 5


def test_wrong_types():
    for arguments in ([Board(9)], ["game.sgf"], [Game(9), 5]):
        with pytest.raises(TypeError):
            follow_game(*arguments)
