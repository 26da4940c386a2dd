"""Life and death, beside tsumego.js.

For the comparison, run `npm install tsumego.js@1.1.0` in some folder and set NODE_PATH to its node_modules.
GOEXT_PROBLEMS may name an SGF collection of walled-in problems, each with PL and its target marked MA.
"""

import json
import os
import random
import shutil
import subprocess
import time
import timeit
from pathlib import Path

import pytest
from life_shapes import RECTANGULAR_SIX, corner, rectangle
from slow_life import random_enclosure

import goext

PEER = """
const tsumego = require("tsumego.js");
const seconds = JSON.parse(require("fs").readFileSync(0, "utf8")).map(sgf => {
    const start = process.cpuUsage();
    try { new tsumego.Solver(sgf).solve(sgf.includes("PL[B]") ? 1 : -1); } catch { return null; }
    const used = process.cpuUsage(start);
    return (used.user + used.system) / 1e6;
});
console.log(JSON.stringify(seconds));
"""


@pytest.fixture(scope="module")
def problems():
    if path := os.environ.get("GOEXT_PROBLEMS"):
        return [goext.read_problem(game)[:2] for game in goext.iter_sgf(path)]
    dice, found = random.Random(1), []
    while len(found) < 50:
        board, target, _ = random_enclosure(dice, empties=8)
        square = goext.Board(9)
        square.setup(board.stones("black"), board.stones("white"), to_play=board.to_play)
        if goext.solve(square, target).move:
            found.append((square, target))
    return found


def peer_sgf(board, target):
    def listed(points):
        return "".join(f"[{chr(97 + col)}{chr(96 + board.height - row)}]" for row, col in points)

    stones = f"AB{listed(board.stones('black'))}AW{listed(board.stones('white'))}"
    return f"(;FF[4]SZ[{board.width}]{stones}MA{listed([target])}PL[{board.to_play.name[0]}])"


def test_enclosed_problems_beside_tsumego_js(benchmark, problems):
    if (
        not shutil.which("node")
        or subprocess.run(["node", "-e", "require('tsumego.js')"], capture_output=True).returncode
    ):
        pytest.skip("Node.js does not find tsumego.js")
    records = json.dumps([peer_sgf(*problem) for problem in problems])
    peer = json.loads(
        subprocess.run(["node", "-e", PEER], input=records, capture_output=True, text=True, check=True).stdout
    )
    problems = [problem for problem, seconds in zip(problems, peer, strict=True) if seconds is not None]
    total, start = sum(filter(None, peer)), time.process_time()
    solutions = benchmark.pedantic(lambda: [goext.solve(*problem) for problem in problems], rounds=1)
    seconds = time.process_time() - start
    assert problems and all(solution.complete for solution in solutions)
    print(f"\n{len(problems)} problems that both take: goext {seconds:.2f} s, tsumego.js {total:.1f} s, "
          f"ratio {total / seconds:.0f}")  # fmt: skip


def test_nodes(benchmark):
    board, region = corner("O O O O", size=19), rectangle("A1", "F5")
    solution = benchmark.pedantic(goext.solve, (board, "A1", region), {"time_limit": None, "node_limit": 500_000})
    assert solution.nodes == 500_000


def test_small_problem(benchmark):
    assert benchmark(goext.solve, corner(RECTANGULAR_SIX)).status is goext.Status.DEAD


def test_verify(benchmark):
    assert benchmark(goext.solve(corner(RECTANGULAR_SIX)).verify)


def test_unconditional_life(benchmark):
    benchmark(goext.unconditional_life, goext.read_sgf(Path(__file__).parent.parent / "examples/game.sgf").board())


def test_local_cache_beside_a_dict():
    """Each stores two bounds for 2,000 positions, and finds them again."""
    dice, board, cases = random.Random(0), goext.Board(19), []
    while len(cases) < 2000:
        board = board.copy() if len(cases) % 200 else goext.Board(19)
        board.play(dice.choice(board.legal_moves()))
        lower = goext.Bound(dice.choice(list(goext.Color)), dice.randrange(40))
        cases.append((board, lower, goext.Bound(goext.Color.BLACK, 0)))
    cache, named, plain = goext.LocalCache(), {}, {}

    def by_cache():
        for board, lower, upper in cases:
            cache.store(board.hash, lower, upper)
            assert cache.search(board.hash)

    def by_dict_of_bounds():
        for board, lower, upper in cases:
            named[board.hash] = goext.Bounds(lower, upper)
            assert named.get(board.hash)

    def by_dict_of_tuples():
        for board, lower, upper in cases:
            plain[board.hash] = lower, upper
            assert plain.get(board.hash)

    works = by_cache, by_dict_of_bounds, by_dict_of_tuples
    rounds = [[timeit.timeit(work, number=1) for work in works] for _ in range(100)]
    ours, bounds, tuples = (min(times) / len(cases) * 1e9 for times in zip(*rounds, strict=True))
    print(f"\na store and a search: LocalCache {ours:.0f} ns, a dict of Bounds {bounds:.0f}, of tuples {tuples:.0f}")


def test_fifteen_liberties_against_sixteen(benchmark):
    board = corner("\n".join(["O O O X X X", "O O X O . X"] + ["O . X O . X"] * 15), size=19)
    assert benchmark(goext.race, board, "D1", "C1", [goext.Alive("A1")]).other_status is goext.Status.DEAD
