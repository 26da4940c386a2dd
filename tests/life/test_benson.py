import random

import pytest

from goext import Board, Color, Rules, unconditional_life, unconditional_owners


def reachable(board, color):
    """Yield each position that `color` can reach while the other side always passes."""
    seen, todo = {board.symmetric_hash()}, [board]
    while todo:
        here = todo.pop()
        yield here
        for point in here.points():
            if here.is_legal(point, color):
                after = here.copy()
                after.play(point, color)
                after.play("pass", color.opponent)
                if after.symmetric_hash() not in seen:
                    seen.add(after.symmetric_hash())
                    todo.append(after)


def crowded_board(dice, suicide):
    board = Board(*dice.choice([(4, 3), (5, 2), (4, 4), (5, 3)]), rules=Rules(suicide=suicide))
    while len(board.stones(Color.BLACK)) < len(board.points()) - 7:
        color = Color.BLACK if dice.random() < 0.8 else Color.WHITE
        board.play(dice.choice(board.legal_moves(color) or ["pass"]), color)
    board.play("pass", Color.BLACK)
    return board


@pytest.mark.parametrize("suicide", [False, True])
def test_agrees_with_the_definition(suicide):
    dice, living = random.Random(4), 0
    for _ in range(300):
        board = crowded_board(dice, suicide)
        found, owners = unconditional_life(board, "black"), unconditional_owners(board)
        survivors = set(board.stones(Color.BLACK))
        for position in reachable(board, Color.WHITE):
            survivors &= set(position.stones(Color.BLACK))
            if not survivors:
                break
            assert all(owners.get(stone) is not Color.BLACK for stone in unconditional_life(position, "white"))
        assert found == sorted(survivors), board.diagram()
        living += bool(found)
    assert living >= 20


def test_a_false_eye_does_not_count():
    assert unconditional_life(Board.from_diagram(". X . X O .\nX X X O O .\nO O O O . ."), "black") == []


def test_territory_holds_dead_stones():
    board = Board.from_diagram(". X . O X .\nX X X X X .\n. . . . . .\n. . . . . .")
    owners = unconditional_owners(board)
    assert set(owners.values()) == {Color.BLACK}
    assert set(owners) - set(unconditional_life(board)) == {board.point(vertex) for vertex in ("A4", "C4", "D4")}


def test_an_empty_board_has_no_owner():
    assert unconditional_owners(Board(1)) == unconditional_owners(Board(25)) == {}
