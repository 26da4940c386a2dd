"""Memory is flat over many calls. Each kind runs in a process of its own, as `python tests/test_memory.py NAME`."""

import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from api_samples import SGF, SMALL_CACHE, Samples

import goext
from goext import Board, GoError, cache, graph

STATM = Path("/proc/self/statm")
SLACK = 100_000  # bytes; a leak of the smallest object comes to more in 10,000 calls


def board_calls(samples):
    board = samples.board

    def refused():
        with suppress(GoError):
            board.play("A2")

    yield 300_000, lambda: (board.play("G7"), board.string("A2"), board.hash, board.undo())
    yield 100_000, refused
    yield 50_000, lambda: (board.copy(), Board(9), board.legal_moves(), goext.unconditional_life(board))


def reading_calls(samples):
    board, reader, table = samples.board, samples.reader, cache.ReadTable(SMALL_CACHE)
    yield 1_000_000, lambda: reader.attack(board, "C5")
    yield 50_000, lambda: (reader.clear(), reader.defend(board, "C5"), reader.cache.purge(board))
    yield 50_000, lambda: (table.store(board, cache.ReadResult(0, "A2")), table.search(board, 0, "A2"))
    yield 5_000, lambda: goext.Reader(cache_bytes=4096).survey(board)


def other_calls(samples):
    board, engine, solver = samples.board, goext.gtp.Engine(), goext.Solver(SMALL_CACHE)
    yield 20_000, lambda: goext.parse_sgf(SGF).board()
    yield 20_000, lambda: (engine.execute("play b A1"), engine.execute("undo"))
    yield 5_000, lambda: goext.run_playouts(board, 1, seed=1)
    yield 2_000, lambda: goext.feature_planes(board, goext.PLANES[:5])
    yield 500, lambda: solver.solve(board, "A2", samples.region)
    with tempfile.TemporaryDirectory() as folder, graph.Graph(folder, graph.TicTacToe()) as solved:
        solved.solve()
        yield 20_000, lambda: solved.root.children


KINDS = {calls.__name__: calls for calls in (board_calls, reading_calls, other_calls)}


def growth(call, times):
    """Of the resident memory in bytes, in the better half of the calls: a pool grows once, and a leak in both."""
    import resource

    def pages_after(count):
        for _ in range(count):
            call()
        return int(STATM.read_text().split()[1])

    start, middle, end = pages_after(times // 10), pages_after(times // 2), pages_after(times // 2)
    return min(middle - start, end - middle) * resource.getpagesize()


@pytest.mark.unsanitized
@pytest.mark.skipif(not STATM.exists(), reason="needs Linux's /proc")
class TestMemory:
    @pytest.mark.parametrize("kind", KINDS)
    def test_it_is_flat(self, kind):
        done = subprocess.run([sys.executable, __file__, kind], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert max(map(int, done.stdout.split())) < SLACK, done.stdout

    def test_a_leak_would_show(self):
        done = subprocess.run([sys.executable, __file__], capture_output=True, text=True)
        assert int(done.stdout) > SLACK


if __name__ == "__main__":
    kept = []
    with closing(Samples()) as samples:
        calls = KINDS[sys.argv[1]](samples) if sys.argv[1:] else [(200_000, lambda: kept.append(object()))]
        print(*(growth(call, times) for times, call in calls))
