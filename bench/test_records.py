"""Real records: loading beside sgfmill, playing beside OpenSpiel, planes beside spooky-go, and batches on two cores."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

import goext


def count(benchmark, unit, number):
    if benchmark.stats:
        benchmark.extra_info[f"{unit} a second"] = round(number / benchmark.stats.stats.min)


@pytest.mark.benchmark(group="load records")
@pytest.mark.parametrize("library", ["goext", "sgfmill"])
def test_load(benchmark, games, library):
    sgf, sgf_moves = pytest.importorskip("sgfmill.sgf"), pytest.importorskip("sgfmill.sgf_moves")

    def by_sgfmill(path):
        board, moves = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_bytes(Path(path).read_bytes()))
        for color, point in moves:
            board.play(*point, color)
        return board

    load = by_sgfmill if library == "sgfmill" else lambda path: goext.read_sgf(path).board()
    sources = []
    for game in games:
        try:
            by_sgfmill(game.source)
        except ValueError:
            continue
        sources.append(game.source)
    benchmark.pedantic(lambda: [load(source) for source in sources], rounds=3)
    count(benchmark, "games", len(sources))


@pytest.mark.benchmark(group="play moves")
@pytest.mark.parametrize("library", ["goext", "OpenSpiel"])
def test_play(benchmark, games, library):
    lines, new, method = [[move for _, move in game.moves] for game in games], goext.Board, "play"
    if library == "OpenSpiel":
        new, method = pytest.importorskip("pyspiel").load_game("go").new_initial_state, "apply_action"
        lines = [[row * 19 + col for row, col in line] for line in lines]

    def replay():
        for line in lines:
            play = getattr(new(), method)
            for move in line:
                play(move)

    benchmark.pedantic(replay, rounds=5)
    count(benchmark, "moves", sum(map(len, lines)))


@pytest.mark.benchmark(group="feature planes")
@pytest.mark.parametrize("library", ["goext", "spooky-go"])
def test_planes(benchmark, games, library):
    """spooky-go's planes are others, and have no ladders."""
    encode = goext.feature_planes
    if library == "spooky-go":
        spooky_go = pytest.importorskip("spooky_go")

        def encode(game):
            theirs = spooky_go.Game(19, 19)
            for _, (row, col) in game.moves:
                theirs.apply_action(row * 19 + col)
                theirs.encode_spatial_planes()

    benchmark.pedantic(lambda: [encode(game) for game in games[::20]], rounds=3)
    count(benchmark, "positions", sum(len(game.moves) for game in games[::20]))


@pytest.mark.benchmark(group="analyze --all")
def test_two_jobs(benchmark, records):
    """The time shown is that of two jobs. It needs two idle cores."""

    def analyze(jobs):
        start = time.perf_counter()
        command = [sys.executable, "-m", "goext", "analyze", "--all", "--no-groups", "--json", f"-j{jobs}", *records]
        return subprocess.run(command, capture_output=True, check=True).stdout, time.perf_counter() - start

    one, one_seconds = analyze(1)
    two, two_seconds = benchmark.pedantic(analyze, (2,), rounds=1)
    assert two == one
    benchmark.extra_info["times one job"] = round(one_seconds / two_seconds, 2)
    print(f"\none job {one_seconds:.1f} s, two jobs {two_seconds:.1f} s: {one_seconds / two_seconds:.2f} times as fast")
