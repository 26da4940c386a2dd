import itertools
import random

import pytest
from slow_board import SlowBoard

from goext import PASS, ArgumentError, Board, Color, GoError, IllegalMoveError, Point, Rules

KO = """
. X O .
X O . O
. X O .
"""


def refusal(board, move, color=None):
    try:
        board.copy().play(move, color)
    except IllegalMoveError as error:
        return error.reason
    return None


@pytest.mark.parametrize("suicide", [False, True])
@pytest.mark.parametrize("ko", ["simple", "positional", "situational"])
@pytest.mark.parametrize("size", [(1, 1), (1, 5), (2, 2), (3, 2), (4, 4), (6, 3)])
def test_random_games_follow_the_slow_board(size, ko, suicide):
    rng = random.Random(f"{size}{ko}{suicide}")
    board, slow = Board(*size, rules=Rules(ko, suicide)), SlowBoard(*size, ko, suicide)
    hashes = []
    for _ in range(120):
        color = board.to_play if rng.random() < 0.9 else board.to_play.opponent
        refusals = {point: slow.refusal(point, color) for point in slow.points}
        assert {point: refusal(board, point, color) for point in slow.points} == refusals
        legal = [point for point, reason in refusals.items() if reason is None]
        assert board.legal_moves(color) == legal
        if hashes and rng.random() < 0.15:
            board.undo()
            slow.undo()
            assert (board.hash, board.captures("b"), board.captures("w")) == hashes.pop()
        else:
            move = rng.choice(legal) if legal and rng.random() < 0.95 else None
            hashes.append((board.hash, board.captures("b"), board.captures("w")))
            board.play(move or PASS, color)
            slow.play(move, color)
        board._check()
        assert {point: board[point] for point in board.stones()} == slow.stones
        assert board.area_score() == slow.area_score()
        for string in board.strings():
            block, border = slow.flood(slow.stones, string.point)
            assert string == (slow.stones[block[0]], tuple(sorted(block)), tuple(sorted(border - set(slow.stones))))


def test_a_long_game_on_the_largest_board_unwinds():
    rng, board, seen = random.Random(1), Board(25), []
    for _ in range(3000):
        seen.append(board.hash)
        board.play(rng.choice(board.legal_moves() or [PASS]))
    board._check()
    placed = sum(move is not PASS for _, move in board.moves)
    assert len(board.stones()) + board.captures("black") + board.captures("white") == placed
    while seen:
        board.undo()
        assert board.hash == seen.pop()
    assert board == Board(25)


@pytest.mark.parametrize(("side", "count"), [(2, 57), (3, 12_675)])
def test_the_number_of_legal_positions(side, count):
    legal, board = 0, Board(side)
    for colors in itertools.product(range(3), repeat=side * side):
        try:
            board.setup(*([p for p, c in zip(board.points(), colors, strict=True) if c == k] for k in range(3)))
            legal += 1
        except ArgumentError:
            pass
    assert legal == count


def test_a_ko_is_banned_until_a_pass_and_only_for_the_opponent():
    board = Board.from_diagram(KO)
    board.play("C2")
    assert board.ko == Point(1, 1)
    assert refusal(board, "B2") == "ko"
    assert board.is_legal("B2", Color.BLACK)
    board.play("pass")
    assert board.ko is None
    assert board.is_legal("B2", Color.WHITE)


def test_snapback_is_not_ko():
    board = Board.from_diagram("X X X .\nO O X .\n. . X .")
    board.play("A1", "black")
    board.play("B1", "white")
    assert board.ko is None
    board.play("A1")
    assert board.captures(Color.BLACK) == 3


def test_undo_rewinds_superko_history_and_a_copy_keeps_it():
    board = Board.from_diagram(KO, rules="chinese")
    for move in ("C2", PASS, PASS):
        board.play(move)
    copy = board.copy()
    assert refusal(board, "B2") == refusal(copy, "B2") == "superko"
    for _ in range(3):
        board.undo()
    assert board.is_legal("C2")
    assert refusal(copy, "B2") == "superko"


def test_force_plays_a_ko_violation_and_a_suicide_but_not_on_a_stone():
    board = Board.from_diagram(KO)
    board.play("C2")
    board.play("B2", force=True)
    assert board.diagram() == KO.strip()
    board.play("A1", Color.WHITE, force=True)
    board.play("D3", Color.BLACK, force=True)
    board._check()
    with pytest.raises(IllegalMoveError, match="black cannot play B2: the point is occupied"):
        board.play("B2", Color.BLACK, force=True)


def test_setup_is_one_step_and_a_refused_one_changes_nothing():
    board = Board(3)
    board.setup(black=["A2", (0, 1)], white="C3 C2", to_play="white")
    before = board.copy()
    with pytest.raises(ArgumentError, match="A1 would have no liberties"):
        board.setup(white=["A1"])
    with pytest.raises(ArgumentError, match="B2 is given twice"):
        board.setup(black=["B2"], white=["B2"])
    assert board == before
    board.setup(white=["A1"], empty=["C3"], force=True)
    assert board.stones("white") == [Point(1, 2)]
    assert board.undo() is None
    assert board == before
    board.undo()
    assert board == Board(3)
    with pytest.raises(GoError, match="nothing to undo"):
        board.undo()


def test_scores():
    board = Board.from_diagram(". X O . .\nO X O . .\n. X O . .")
    board.play("A1")
    board.play("pass")
    board.play("A3")
    assert board.area_score(0.5) == 6 - 9 - 0.5
    assert board.territory_score(0.5) == (1 + 1) - 6 - 0.5


def test_rule_presets():
    assert Rules.named("Tromp Taylor") == Rules("positional", True, "area")
    assert Board(9, rules="JP").rules.scoring == "territory"
    with pytest.raises(ArgumentError, match="known: japanese"):
        Rules.named("martian")
    with pytest.raises(ArgumentError, match="ko must be one of"):
        Rules(ko="super")
