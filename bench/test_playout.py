"""Playouts, the player and the final score: pytest bench/test_playout.py"""

import time
from pathlib import Path

import pytest

import goext
from goext import Board, Player, run_playouts

COUNTS = {9: 50_000, 13: 15_000, 19: 8_000}


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def speedup(slow, fast):
    """The ratio of the best times, taken in turn so that both meet the same machine."""
    pairs = [(seconds(slow), seconds(fast)) for _ in range(9)]
    return min(first for first, _ in pairs) / min(second for _, second in pairs)


def report(benchmark, capsys, text, value):
    benchmark.extra_info[text] = value
    with capsys.disabled():
        print(f"\n{benchmark.name}: {value:,.{0 if value > 100 else 2}f} {text}")


@pytest.mark.parametrize("policy", ["light", "tactical"])
@pytest.mark.parametrize("size", COUNTS)
def test_playouts(benchmark, capsys, size, policy):
    count = COUNTS[size] // (1 if policy == "light" else 8)
    found = benchmark(run_playouts, Board(size), count, komi=6.5, seed=1, policy=policy)
    assert 0.4 < found.black_win_rate < 0.6
    report(benchmark, capsys, "playouts a second", count / benchmark.stats["min"])


@pytest.mark.parametrize("size", [9, 19])
def test_two_threads(benchmark, capsys, size):
    def run(threads):
        return run_playouts(Board(size), 4 * COUNTS[size], seed=1, threads=threads)

    assert benchmark(run, 2) == run(1)
    report(benchmark, capsys, "times one thread (mark 1.8)", speedup(lambda: run(1), lambda: run(2)))


@pytest.mark.parametrize(("size", "mercy"), [(9, 25), (19, 60)])
def test_mercy(benchmark, capsys, size, mercy):
    def run(mercy):
        return run_playouts(Board(size), COUNTS[size], seed=1, mercy=mercy)

    assert benchmark(run, mercy).mean_moves < run(None).mean_moves
    report(benchmark, capsys, "times the speed without mercy", speedup(lambda: run(None), lambda: run(mercy)))


@pytest.mark.parametrize("policy", ["light", "tactical"])
def test_search(benchmark, capsys, policy):
    choice = benchmark(Player(playouts=10_000, seed=1, policy=policy).choose, Board(9))
    assert 2 <= choice.move.row <= 6
    report(benchmark, capsys, "playouts a second", choice.playouts / benchmark.stats["min"])


def test_final_score(benchmark, capsys):
    games = [goext.read_sgf(path) for path in sorted(Path("/usr/share/goban").glob("Hon-9*"))]
    games = [game for game in games if (game.result or "").endswith(".5")][:10]
    if not games:
        pytest.skip("the game records are not installed (Debian package goban-original-games)")
    scores = benchmark.pedantic(lambda: [goext.final_score(game) for game in games], rounds=3)
    assert all(score.finished for score in scores)
    report(benchmark, capsys, "games a second", len(games) / benchmark.stats["min"])
