"""Editing and writing records."""

import copy
import pickle
import random

import pytest

from goext import PASS, ArgumentError, Board, Color, Game, Point, Rules, iter_sgf, parse_sgf, read_sgf, write_sgf


def shape(game):
    return [(node.move, node.color, node.comment, len(node.children)) for node in game.root.walk()]


def random_game(rng):
    game = Game(9, komi=6.5)
    nodes = [game.root]
    for point in rng.sample(Board(9).points(), 25):
        words = rng.choices(["]", "[", "\\", "\n", ";B[aa", ")", "(", ":", "棋", " ", "x"], k=rng.randrange(6))
        nodes.append(rng.choice(nodes[-3:]).add_move(rng.choice([point, point, PASS]), comment="".join(words)))
    return game


def test_a_written_tree_reads_back_the_same_here_and_in_sgfmill():
    sgf = pytest.importorskip("sgfmill.sgf")
    rng = random.Random(1)
    for _ in range(100):
        game = random_game(rng)
        data = game.to_sgf().encode()
        assert shape(parse_sgf(data)) == shape(game)
        theirs, stack = [], [sgf.Sgf_game.from_bytes(data).get_root()]
        while stack:
            node = stack.pop()
            theirs.append((node.get_move()[1], node.get("C") if node.has_property("C") else "", len(node)))
            stack += reversed(list(node))
        assert theirs == [(None if move is PASS else move, text, count) for move, _, text, count in shape(game)]


def test_edits_show_at_once():
    game = Game(5)
    main = game.root.add_line(["C3", "C4", "D4"])
    other = game.root.add_line(["C3", "B2"])
    assert (len(game.root.children), len(game.moves)) == (1, 3)
    other.promote()
    assert game.moves == [(Color.BLACK, Point(2, 2)), (Color.WHITE, Point(1, 1))]
    other.remove()
    assert game.board() == main.board()
    game.root.set_points("AW", ["A1"])
    assert game.board(0)["A1"] is Color.WHITE


def test_marks_and_labels_on_a_rectangle():
    game = Game(7, 4)
    game.root.labels = {"G1": "a:]"}
    game.root.set_points("TR", ["A4", "B2"])
    again = parse_sgf(game.to_sgf())
    assert (again.width, again.height, again.root.labels) == (7, 4, {Point(0, 6): "a:]"})
    assert again.root.points("TR") == [Point(3, 0), Point(1, 1)]


def test_a_board_becomes_a_game():
    board = Board.from_diagram(". X O\n. X O\n. . .", to_play=Color.WHITE, rules=Rules.named("chinese"))
    game = parse_sgf(Game.from_board(board, komi=2.25).to_sgf())
    assert (game.board(), game.komi) == (board, 2.25)


def test_deep_trees_need_no_recursion():
    game = parse_sgf("(;SZ[9]" + "(;B[](;W[])" * 5000 + ")" * 5001)
    for other in (parse_sgf(game.to_sgf()), pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
        assert sum(1 for _ in other.root.walk()) == 10_001


def test_a_collection_is_written_whole_or_not_at_all(tmp_path):
    path, games = tmp_path / "two.sgf", [random_game(random.Random(seed)) for seed in range(2)]
    write_sgf(path, games)
    with pytest.raises(TypeError):
        write_sgf(path, [games[1], "not a game"])
    assert list(map(shape, iter_sgf(path))) == list(map(shape, games))
    assert shape(read_sgf(path)) == shape(games[0])
    assert list(tmp_path.iterdir()) == [path]


def test_bad_edits_are_refused():
    game = Game(5)
    for edit in (lambda: game.root.add_move("F1"), game.root.remove, lambda: game.board(1), lambda: Game(komi=1e99)):
        with pytest.raises(ArgumentError):
            edit()
    game.properties["pb]"] = ["x"]
    with pytest.raises(ArgumentError, match="property name"):
        game.to_sgf()


@pytest.mark.parametrize("written", [r"AP[My\:App:1.0]", r"AP[碁\:App:1\:0]", r"LB[aa:1\:2][bb:x]", r"XX[a\\:b\:c]"])
def test_an_escaped_colon_is_written_back(written):
    game = parse_sgf(f"(;{written})".encode())
    for same in (game, pickle.loads(pickle.dumps(game))):
        assert same.to_sgf() == f"(;GM[1]FF[4]CA[UTF-8]{written})\n"
    assert parse_sgf(r"(;AP[My\:App:1.0])").properties["AP"] == ["My:App:1.0"]
