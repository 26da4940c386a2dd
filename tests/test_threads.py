"""One object in two threads gives each the right answer, or BusyError."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Barrier

import pytest
from api_samples import SMALL_CACHE, Samples
from test_misuse import CLASSES, CONSTRUCTORS, METHODS, use_everything

import goext
from goext import BusyError, GoError


@pytest.fixture
def samples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    with closing(Samples()) as samples:
        yield samples
    sys.setswitchinterval(interval)


def together(*functions):
    barrier = Barrier(len(functions))

    def start(function):
        barrier.wait()
        return function()

    with ThreadPoolExecutor(len(functions)) as pool:
        return list(pool.map(start, functions))


@pytest.mark.parametrize("name", [name for name in CONSTRUCTORS if any(m.startswith(f"{name}.") for m in METHODS)])
def test_every_member_from_two_threads(name, samples):
    instance = samples.instance(CLASSES[name])
    if name == "Graph":
        arguments = samples.arguments("Graph") | samples.arguments("Graph.node")
        samples.arguments = lambda call: arguments

    def work():
        rounds = [["close"]] * 20 + [[]]  # only the last round closes a graph, perhaps under the other thread
        return [pair for skipped in rounds for pair in use_everything(samples, name, instance, skipped)]

    errors = [pair for pairs in together(work, work) for pair in pairs]
    assert not [(use, error) for use, error in errors if error and not isinstance(error, GoError | TypeError)]


def answers(question, times):
    """The answers to a question that is asked until it has been answered so many times."""
    found = []
    while len(found) < times:
        with suppress(BusyError):
            found.append(question())
    return found


def test_a_reader_that_another_thread_keeps_clearing(samples):
    board, reader = samples.board, goext.Reader(cache_bytes=SMALL_CACHE)

    def verdicts():
        return [report.verdict for report in reader.survey(board)]

    def disturb():
        reader.clear()
        reader.cache.purge(goext.Board(7))
        return verdicts()

    expected = [verdicts()] * 50
    assert together(lambda: answers(verdicts, 50), lambda: answers(disturb, 50)) == [expected, expected]


def test_a_solver_whose_cache_another_thread_keeps_purging(samples):
    board, solver = samples.board, goext.Solver(SMALL_CACHE)

    def solve():
        solution = solver.solve(board, "A2", time_limit=None)
        return solution.status, str(solution.move)

    solved, _ = together(lambda: answers(solve, 30), lambda: answers(solver.cache.purge, 3000))
    assert solved == [(goext.Status.ALIVE, "B1")] * 30


def test_a_graph_that_two_threads_solve(samples):
    with goext.graph.Graph("3x3", goext.graph.Go(3, komi=8.5)) as graph:
        results = together(*[lambda: answers(graph.solve, 3)] * 2)
        assert results == [[goext.graph.Result.BLACK] * 3] * 2
        assert graph.verify()


def test_a_board_that_changes_while_it_is_asked_about(samples):
    board, reader, done = samples.board, samples.reader, []

    def change():
        while not done:
            board.play("G7", "black")
            board.undo()

    def ask():
        try:
            return {
                (reader.attack(board, "A2").outcome, goext.run_playouts(board, 20).count, reader.clear())
                for _ in range(100)
            }
        finally:
            done.append(True)

    assert together(change, ask)[1] == {(samples.reader.attack(samples.board, "A2").outcome, 20, None)}
    assert board == samples.board
