"""Results, plies and best moves, against brute force."""

import random

import pytest
from slow_graph import Maze, SlowGo, solve_all

from goext import PASS, Board, Color, Point, Symmetry, parse_sgf
from goext.graph import Go, GoState, Graph, Result, TicTacToe


@pytest.mark.parametrize(
    ("width", "height", "komi", "result"),
    [
        (1, 1, 0, "draw"),
        (2, 2, 0.5, "draw"),
        (4, 2, 7.5, "black"),
        (4, 2, 8.5, "white"),
        (3, 3, 8.5, "black"),
        (3, 3, 9, "draw"),
        (3, 3, 9.5, "white"),
        (4, 3, 3.5, "black"),
        (3, 4, 4.5, "draw"),
        (5, 3, 14.5, "black"),
        (4, 4, 0.5, "black"),
    ],
)
def test_small_boards(tmp_path, width, height, komi, result):
    with Graph(tmp_path, Go(width, height, komi=komi), segment_bytes=1 << 18) as graph:
        assert str(graph.solve()) == result
        assert graph.verify()


def test_tictactoe_has_765_positions_and_perfect_play(tmp_path):
    game = TicTacToe()
    with Graph(tmp_path, game, segment_bytes=4096) as graph:
        assert graph.solve(exhaustive=True) is Result.DRAW
        assert graph.info.normal_nodes == 765
        assert graph.verify()
        truth = solve_all(game)
        assert len(truth) == 5478
        for state in random.Random(1).sample(sorted(truth), 300):
            assert (graph.result(state), graph.plies(state)) == truth[state]


@pytest.mark.parametrize(("width", "height", "komi"), [(2, 2, 0.5), (2, 2, -4), (3, 2, 0), (1, 4, -0.5)])
def test_every_go_position_matches_brute_force(tmp_path, width, height, komi):
    slow = SlowGo(width, height, komi)
    truth = solve_all(slow)
    with Graph(tmp_path, Go(width, height, komi=komi), segment_bytes=4096) as graph:
        graph.solve(exhaustive=True)
        nodes = {state: graph.find(state) for state in truth}
        assert set(nodes.values()) == {graph.node(id).normal for id in graph.ids()}
        assert {state: (node.result, node.plies) for state, node in nodes.items()} == truth
        for state in random.Random(2).sample([state for state in truth if state.passes < 2], 40):
            result, plies = truth[state]
            wanted = [
                move for move in slow.moves(state) if truth[slow.play(state, move)] == (result, plies and plies - 1)
            ]
            assert graph.best_moves(state) == wanted


@pytest.mark.parametrize(("width", "height"), [(5, 5), (7, 4), (6, 5), (8, 8), (25, 2), (1, 9)])
def test_native_moves_are_those_of_the_board(tmp_path, width, height):
    dice, game = random.Random(width), Go(width, height, komi=0.5)
    with Graph(tmp_path, game) as graph:
        node = graph.root
        for _ in range(min(3 * width * height, 110)):
            moves = node.moves
            assert len(node.children) == len(moves)
            index = dice.randrange(max(len(moves) - 1, 1))
            child = node.children[index] or node.expand(moves[index])
            if not child.normal.moves:
                break
            assert child.state == game.play(node.state, moves[index])
            node = child.normal
        assert graph.verify()


def test_games_full_of_cycles(memory_path):
    """Whatever is known at any stage is true, whichever way it was found."""
    seen = set()
    for seed in range(40):
        game, dice = Maze(seed, facings=9 if seed % 8 == 0 else 2), random.Random(seed)
        truth = solve_all(game)
        seen.add(truth[game.start()][0])
        with Graph(memory_path / str(seed), game, segment_bytes=4096) as graph:
            for _ in range(seed % 4 * 20):
                node = graph.node(dice.choice(list(graph.ids()))).normal
                if None in node.children:
                    node.expand(node.children.index(None))
            graph.find_draws()
            assert all(graph.result(state) in (Result.UNKNOWN, truth[state][0]) for state in truth)
            for state in [game.start(), dice.choice(sorted(truth))]:
                while (result := graph.solve(state, node_limit=3)) is Result.UNKNOWN:
                    assert graph.verify()
                assert result is truth[state][0]
            assert graph.verify()
            graph.solve(exhaustive=True)
            assert {state: (graph.result(state), graph.plies(state)) for state in truth} == truth
            assert graph.verify()
    assert len(seen) == 3


def test_a_cycle_is_no_draw_while_a_move_is_unexpanded(tmp_path):
    game = Maze(0, rooms=3, facings=1)
    game.players, game.results = [Color.BLACK, Color.WHITE, Color.BLACK], [Result.UNKNOWN] * 2 + [Result.WHITE]
    game.doors = [[(1, 0), (2, 0)], [(0, 0)], []]
    with Graph(tmp_path, game) as graph:
        assert graph.root.expand(0).expand(0) == graph.root
        assert (graph.find_draws(), graph.result()) == (0, Result.UNKNOWN)
        graph.root.expand(1)
        assert (graph.find_draws(), graph.result(), graph.best_moves()) == (2, Result.DRAW, [0])
        assert graph.best_line() == [0, 0]


def test_a_game_deeper_than_the_search_can_go(tmp_path):
    class Corridor(Maze):
        name = "corridor"
        __init__ = object.__init__
        facings = 1

        def to_play(self, state):
            return Color.BLACK

        def result(self, state):
            return Result.BLACK if state[0] == 140_000 else Result.UNKNOWN

        def moves(self, state):
            return (0,)

        def play(self, state, move):
            return state[0] + 1, 0

    with Graph(tmp_path, Corridor()) as graph:
        assert (graph.solve(), graph.plies()) == (Result.BLACK, 140_000)


def test_best_first_then_exhaustive_ends_as_exhaustive_alone(tmp_path):
    game = Go(3, komi=8.5)
    with Graph(tmp_path / "both", game) as both, Graph(tmp_path / "alone", game) as alone:
        both.solve()
        for graph in both, alone:
            graph.solve(exhaustive=True)
            assert graph.verify()
        assert (both.info.normal_nodes, both.plies()) == (alone.info.normal_nodes, alone.plies())


def test_best_moves_are_in_the_callers_orientation(tmp_path):
    with Graph(tmp_path, Go(4, 2, komi=0.5)) as graph:
        graph.solve(exhaustive=True)
        board = Board.from_diagram(". . X .\n. . . .", "white")
        moves = graph.best_moves(board)
        assert 0 < len(moves) < 4
        for symmetry in Symmetry:
            wanted = {move if move is PASS else symmetry.apply(move, 4, 2) for move in moves}
            assert set(graph.best_moves(board.transformed(symmetry))) == wanted
            assert graph.find(board.transformed(symmetry)) == graph.find(board)


def test_the_winner_beats_any_defence_within_its_plies(tmp_path):
    dice, game = random.Random(3), Go(4, 3, komi=3.5)
    with Graph(tmp_path, game) as graph:
        graph.solve()
        for _ in range(12):
            state, left = game.start(), graph.plies()
            while game.result(state) is Result.UNKNOWN:
                moves = graph.best_moves(state) if state.to_play is Color.BLACK else game.moves(state)
                state, left = game.play(state, dice.choice(moves)), left - 1
                assert graph.result(state) is Result.BLACK
            assert left >= 0


def test_the_best_line_as_sgf_from_a_given_position(tmp_path):
    board = Board.from_diagram(". . .\n. O .\n. . .", "black")
    board.play(PASS)
    with Graph(tmp_path, Go.from_board(board, komi=-8.5)) as graph:
        assert graph.solve(exhaustive=True) is Result.WHITE
        record, line = parse_sgf(graph.to_sgf()), graph.best_line()
    assert line == [PASS]
    assert record.moves == [(Color.BLACK, PASS), (Color.WHITE, PASS)]
    assert (record.winner, record.komi, record.board().area_score()) == (Color.WHITE, -8.5, -9)
    with Graph(tmp_path) as graph:
        assert graph.game.start() == GoState(3, 3, white=frozenset({Point(1, 1)}), to_play=Color.WHITE, passes=1)
