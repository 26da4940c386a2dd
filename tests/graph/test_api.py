"""Nodes, users' games, bad arguments, closed graphs and threads."""

import copy
import pickle
import threading

import pytest
from slow_graph import Maze

from goext import PASS, ArgumentError, Board, BusyError, Color, GoError, IllegalMoveError, LimitError, Point
from goext.graph import Go, GoState, Graph, GraphError, Result, TicTacToe, graph_info


@pytest.fixture
def graph(tmp_path):
    with Graph(tmp_path / "graph", Go(3, komi=8.5)) as graph:
        yield graph


def test_related_states_are_reached_through_a_transformation_node(graph):
    root = graph.root
    corner, other = root.expand("A1"), root.expand(Point(2, 2))
    assert (corner.transformation, other.normal, other.children, other.moves) == (0, corner, [corner], [])
    assert other.state.black == {Point(2, 2)}
    assert other.state == graph.game.transformations(corner.state)[other.transformation - 1]
    assert (corner.parents, other.parents, root.parents) == ([root, other], [root], [])
    assert root.children == [corner, *[None] * 7, other, None]
    assert list(graph.ids()) == [root.id, corner.id, other.id]
    assert (corner.to_play, corner.result, corner.plies) == (Color.WHITE, Result.UNKNOWN, None)
    with pytest.raises(ArgumentError, match="already expanded"):
        root.expand("a1")
    with pytest.raises(ArgumentError, match="not one of the moves"):
        corner.expand("A1")


def test_each_link_passes_a_result_up(graph):
    passed = graph.root.expand(PASS)
    assert passed.expand("pass").state == GoState(3, 3, passes=2, result=Result.WHITE)
    assert (passed.result, passed.plies, graph.result()) == (Result.WHITE, 1, Result.UNKNOWN)
    assert graph.move_results()[-2:] == [(Point(2, 2), Result.UNKNOWN, None), (PASS, Result.WHITE, 1)]


def test_a_position_outside_the_graph(graph):
    board = Board.from_diagram("X . .\n. O .\n. . X", "white")
    assert (graph.find(board), graph.result(board), graph.best_line(board)) == (None, Result.UNKNOWN, [])
    assert graph.add(board) == graph.find(board)
    assert graph.solve(board) is Result.WHITE
    assert graph.verify()


def test_limits_stop_a_solve(tmp_path):
    with Graph(tmp_path, Go(7, komi=8.5)) as graph:
        assert graph.solve(node_limit=0) is graph.solve(time_limit=0) is Result.UNKNOWN
        assert graph.info.normal_nodes == 1
        assert graph.solve(node_limit=500) is Result.UNKNOWN
        assert 500 < graph.info.normal_nodes < 560
        assert graph.solve(time_limit=0.02, exhaustive=True) is Result.UNKNOWN


def test_reading_changes_no_file(tmp_path):
    with Graph(tmp_path, Go(3, komi=8.5)) as graph:
        graph.solve()
    before = {path: path.stat().st_mtime_ns for path in tmp_path.iterdir()}
    with Graph(tmp_path) as graph:
        assert graph.solve() is Result.BLACK
    with Graph(tmp_path, read_only=True) as graph:
        assert graph.best_moves() == [Point(1, 1)]
        for change in (graph.find_draws, lambda: graph.solve(exhaustive=True), lambda: graph.root.expand("C3")):
            with pytest.raises(GraphError, match="read-only"):
                change()
    assert before == {path: path.stat().st_mtime_ns for path in tmp_path.iterdir()}


def test_a_closed_graph_says_so(graph):
    root, ids = graph.root, graph.ids()
    graph.close()
    graph.close()
    assert graph.closed
    assert repr(graph).startswith("<closed Graph of go 3x3")
    methods = [
        "find",
        "solve",
        "find_draws",
        "result",
        "plies",
        "move_results",
        "best_moves",
        "best_line",
        "to_sgf",
        "verify",
    ]
    fields = ["transformation", "normal", "state", "to_play", "result", "plies", "moves", "children", "parents"]
    calls = [getattr(graph, name) for name in methods] + [lambda name=name: getattr(root, name) for name in fields]
    for call in [*calls, lambda: next(ids), lambda: graph.info, lambda: graph.root, lambda: root.expand(PASS)]:
        with pytest.raises(GraphError, match="closed"):
            call()


def test_a_forgotten_graph_is_closed_once_its_nodes_are_gone(tmp_path):
    node = Graph(tmp_path, TicTacToe()).root.expand("B2")
    assert node.state == "....X...."
    del node
    assert graph_info(tmp_path).closed


def test_a_second_thread_is_turned_away(graph):
    root, errors = graph.root, []

    def meddle():
        for call in (graph.solve, graph.close, graph.result, lambda: root.children):
            with pytest.raises(BusyError) as caught:
                call()
            errors.append(caught.value)

    def progress(_):
        thread = threading.Thread(target=meddle)
        thread.start()
        thread.join()
        meddle()

    assert graph.solve(progress=progress) is Result.BLACK
    assert len(errors) >= 8
    assert graph.verify()


def test_two_threads_solve_two_graphs(tmp_path):
    game, results = Go(4, 3, komi=3.5), []

    def work(name):
        with Graph(tmp_path / name, game) as graph:
            results.append((graph.solve(), graph.info.normal_nodes, graph.verify()))

    threads = [threading.Thread(target=work, args=(name,)) for name in "ab"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results[0] == results[1]
    assert results[0][0] is Result.BLACK


def test_bad_arguments_are_errors(graph, tmp_path):
    odd = [1 << 70, -1, 33, 2.5, float("nan"), "x", b"x", (), object(), Board(4), GoState(3, 3, passes=7)]
    odd += [GoState(3, 3, frozenset({Point(5, 5)})), GoState(3, 3, ko=Point(0, 0)), GoState(3, 3, to_play=7)]
    calls = [graph.node, graph.find, graph.add, graph.solve, graph.best_moves, graph.to_sgf, graph.root.expand]
    calls += [graph.game.decode, lambda value: Graph(tmp_path / "new", value)]
    calls += [lambda value: graph.solve(progress=value), lambda value: Graph(tmp_path / "new", segment_bytes=value)]
    for call in calls:
        for value in odd:
            with pytest.raises((TypeError, GoError)):
                call(value)
    for limits in ({"time_limit": float("nan")}, {"time_limit": -1}, {"node_limit": -1}):
        with pytest.raises(ArgumentError):
            graph.solve(**limits)
    assert graph.solve(node_limit=10**400, time_limit=10**400) is Result.BLACK
    assert not (tmp_path / "new").exists()
    for size, komi in ((9, 0.5), (3, 10**400), (3, float("inf"))):
        with pytest.raises(LimitError):
            Go(size, komi=komi)
    with pytest.raises(IllegalMoveError):
        graph.game.play(GoState(3, 3, passes=2), PASS)
    with pytest.raises(TypeError):
        bool(Result.UNKNOWN)


@pytest.mark.parametrize(
    ("method", "answer", "error"),
    [
        ("encode", "text", TypeError),
        ("encode", bytes(20_000), LimitError),
        ("category", None, TypeError),
        ("result", None, TypeError),
        ("to_play", 1, TypeError),
        ("moves", [], ArgumentError),
        ("moves", range(5000), LimitError),
        ("transformations", [(99, 0)] * 300, LimitError),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_faulty_game_is_an_error_and_harms_nothing(tmp_path, method, answer, error):
    game = Maze(3)
    with Graph(tmp_path, game) as graph:
        graph.solve(exhaustive=True, node_limit=3)
        setattr(game, method, lambda *_: answer)
        with pytest.raises(error):
            graph.solve(exhaustive=True)
        delattr(game, method)
        graph.solve(exhaustive=True)
        assert graph.verify()


def test_values_pickle_and_handles_do_not(graph):
    game = Go.from_board(Board.from_diagram("X.O\n.XO\nXO.", "white"), komi=0.5)
    for value in (game, graph.game, game.start(), graph.info, Result.DRAW):
        assert pickle.loads(pickle.dumps(value)) == value
    for handle in (graph, graph.root):
        with pytest.raises(TypeError):
            copy.copy(handle)
