"""A static win must be a real one, in a finite number of moves, with every stone counted."""

import random

import pytest

from goext import PASS, Board, Color
from goext.graph import Go, GoState, Graph, Result
from goext.graph._lookup import read_node


@pytest.mark.parametrize(("width", "height", "komi"), [(3, 3, 8.5), (3, 3, 0), (5, 2, 1.5), (5, 2, -6), (9, 1, 2)])
def test_static_wins_agree_with_an_exhaustive_graph(tmp_path, width, height, komi):
    game, claims = Go(width, height, komi=komi), 0
    with Graph(tmp_path, game) as graph:
        graph.solve(exhaustive=True)  # which uses none
        for id in graph.ids():
            node = read_node(graph._storage.store, id)
            winner, plies, _ = game._rules.static_win(node.state)
            if winner:
                claims += 1
                assert node.result == winner
                assert node.plies <= plies
    assert claims > 40


@pytest.mark.parametrize(("width", "height"), [(5, 5), (7, 4), (8, 8)])
def test_the_winner_clears_its_area_whatever_the_loser_does(width, height):
    dice, games = random.Random(width), 0
    while games < 6:
        board = Board(width, height)
        game = Go(width, height, komi=dice.choice([0.5, -0.5, width * height - 0.5]))
        for _ in range(3 * width * height):
            moves = [p for p in board.legal_moves() if any(board[q] is not board.to_play for q in board.neighbors(p))]
            if not moves:
                break
            board.play(dice.choice(moves))
            if len(board.moves) > width * height and game._static_win(board)[0] is not Result.UNKNOWN:
                break
        state = GoState.from_board(board)
        result, left, _ = game._static_win(state)
        games += result is not Result.UNKNOWN
        while result is not Result.UNKNOWN and state.passes < 2:
            still, _, move = game._static_win(state)
            assert still is result
            if state.to_play is not result.winner:
                move = dice.choice(game.moves(state)[:-1] or [PASS])
            state, left = game.play(state, move), left - 1
            assert left >= 0
        assert game.result(state) is result


def test_dead_stones_count_if_their_owner_can_end_the_game(tmp_path):
    board = Board.from_diagram(". X . O\nX X X X", Color.BLACK)
    with Graph(tmp_path, Go(4, 2, komi=7.5)) as graph:
        assert (graph.result(board), [str(move) for move in graph.best_moves(board)]) == (Result.BLACK, ["C2"])
        board.play(PASS)
        assert graph.solve(board) is Result.WHITE
