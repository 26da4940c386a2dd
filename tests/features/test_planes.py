"""Each plane against its definition in the board's and the reader's own queries."""

import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import goext
from goext import DEFAULT_PLANES, PASS, PLANES, Board, Color, Game, Outcome, Reader, Rules, Symmetry, feature_planes

GAME = goext.read_sgf(Path(__file__).parents[2] / "examples" / "game.sgf")


def defined(board, reader):
    legal, strings, owners = board.legal_moves(), board.strings(), goext.unconditional_owners(board)
    recent = [move for _, move in reversed(board.moves)] + [PASS] * 5

    def stones(wanted):
        return [stone for string in strings if wanted(string) for stone in string.stones]

    def ladder_moves(color, liberties, outcome):
        chased = [string for string in strings if string.color is color and len(string.liberties) == liberties]
        tries = [(string.point, move) for string in chased for move in key_points(string) if move in legal]
        return [move for point, move in tries if reader.ladder(board, point, move=move).outcome is outcome]

    def key_points(string):
        """Its liberties, and if it is in atari the moves that capture a neighbour."""
        around = {board.string(near) for stone in string.stones for near in board.neighbors(stone) if board[near]}
        captures = [each.liberties[0] for each in around if len(each.liberties) == len(string.liberties) == 1]
        return {*string.liberties, *captures}

    planes = {
        "black": board.stones(Color.BLACK),
        "white": board.stones(Color.WHITE),
        "black_to_play": board.points() if board.to_play is Color.BLACK else [],
        "liberties_4_or_more": stones(lambda string: len(string.liberties) >= 4),
        "ko": [board.ko] if board.ko else [],
        "legal": legal,
        "ladder_caught": stones(
            lambda s: len(s.liberties) < 3 and reader.ladder(board, s.point).outcome is Outcome.WIN
        ),
        "ladder_capture": ladder_moves(board.to_play.opponent, 2, Outcome.WIN),
        "ladder_escape": ladder_moves(board.to_play, 1, Outcome.FAIL),
    }
    for count in (1, 2, 3):
        planes[f"liberties_{count}"] = stones(lambda string, count=count: len(string.liberties) == count)
    for age in range(5):
        planes[f"last_move_{age + 1}"] = [] if recent[age] is PASS else [recent[age]]
    for color in Color:
        planes[f"unconditional_{color}"] = [point for point in owners if owners[point] is color]
    return planes


def points_of(plane):
    assert plane.max() <= 1
    return set(map(tuple, np.argwhere(plane).tolist()))


def random_game(width, height, rules, seed):
    rng, game = random.Random(seed), Game(width, height, rules=Rules.named(rules))
    board, node = game.board(), game.root
    for _ in range(3 * width * height):
        open_points = [m for m in board.legal_moves() if {board[n] for n in board.neighbors(m)} != {board.to_play}]
        move = rng.choice([*open_points, PASS])
        board.play(move)
        node = node.add_move(move)
    return game


def test_every_default_plane_is_its_definition():
    games = [GAME, random_game(7, 7, "japanese", 1), random_game(25, 2, "chinese", 2), random_game(1, 1, "aga", 3)]
    games += [random_game(3, 3, rules, seed) for rules in ("chinese", "aga", "nz", "tromp-taylor") for seed in range(5)]
    used, reader = np.zeros(len(DEFAULT_PLANES), bool), Reader()
    for game in games:
        planes = feature_planes(game)
        assert (planes.dtype, planes.shape) == (np.uint8, (len(game.moves) + 1, len(used), game.height, game.width))
        for position, board in list(zip(planes, game.positions(), strict=True))[:: 4 if game is GAME else 1]:
            found = dict(zip(DEFAULT_PLANES, map(points_of, position), strict=True))
            assert found == {name: set(points) for name, points in defined(board, reader).items()}, board
        used |= planes.any(axis=(0, 2, 3))
    assert used.all()


def test_superko_is_not_legal():
    board = Board(2, 1, rules="chinese")
    board.play("A1")
    board.play("B1")
    board.play(PASS)
    board.play(PASS)
    assert not feature_planes(board, "legal").any()
    board.rules = "japanese"
    assert feature_planes(board, "legal").tolist() == [[[[1, 0]]]]


@pytest.mark.parametrize("node_limit", [None, 3])
def test_verdict_planes_are_the_survey(node_limit):
    board, names = GAME.board(), ["dead", "unknown", "critical"]
    planes = feature_planes(board, names, reader=Reader(effort=3, node_limit=node_limit))[0]
    reports = Reader(effort=3, node_limit=node_limit).survey(board)
    for name, plane in zip(names, planes, strict=True):
        assert points_of(plane) == {
            s for report in reports if str(report.verdict) == name for s in report.string.stones
        }
    assert planes[1].any() == (node_limit == 3)


@pytest.mark.parametrize("symmetry", Symmetry)
def test_symmetries_turn_planes_and_moves_alike(symmetry):
    game = random_game(5, 3, "japanese", 4)
    planes, moves = feature_planes(game, symmetry=symmetry), goext.next_moves(game, symmetry=symmetry)
    assert np.array_equal(planes, goext.transform_planes(feature_planes(game), symmetry))
    turned = game.board().transformed(symmetry)
    assert np.array_equal(planes[-1:, :14], feature_planes(turned)[:, :14])
    assert moves.tolist() == [15 if m is PASS else m.row * turned.width + m.col for _, m in turned.moves] + [-1]
    back = goext.transform_moves(moves, symmetry.inverse, turned.width, turned.height)
    assert np.array_equal(back, goext.next_moves(game))


def test_boards_and_choices_of_planes_give_slices_of_the_whole():
    whole = feature_planes(GAME)
    assert np.array_equal(feature_planes(GAME.positions(copy=False)), whole)
    assert np.array_equal(feature_planes(GAME.board(70)), whole[70:71])
    for number, name in enumerate(DEFAULT_PLANES):
        assert np.array_equal(feature_planes(GAME, [name])[:, 0], whole[:, number]), name


def test_threads_share_a_game():
    with ThreadPoolExecutor(3) as pool:
        assert all(np.array_equal(each, feature_planes(GAME)) for each in pool.map(feature_planes, [GAME] * 6))


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: feature_planes("game.sgf"), TypeError),
        (lambda: feature_planes([Board(9), None]), TypeError),
        (lambda: feature_planes(GAME, symmetry=3), TypeError),
        (lambda: feature_planes(GAME, reader=3), TypeError),
        (lambda: feature_planes([Board(9), Board(9, 8)]), goext.ArgumentError),
        (lambda: feature_planes([]), goext.ArgumentError),
        (lambda: feature_planes(GAME, []), goext.ArgumentError),
        (lambda: feature_planes(GAME, ["ladders"]), goext.ArgumentError),
        (lambda: feature_planes(GAME, [*PLANES, "ko"]), goext.ArgumentError),
        (lambda: goext.transform_moves([82], Symmetry.ROTATE_90, 9), goext.ArgumentError),
        (lambda: goext.transform_planes([1], Symmetry.ROTATE_90), goext.ArgumentError),
    ],
)
def test_bad_arguments(call, error):
    with pytest.raises(error):
        call()
