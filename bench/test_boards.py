"""Boards beside Pgx and memcpy, and ReadTable beside a dict: pytest bench/test_boards.py -s"""

import random
import time
from functools import partial

import numpy as np
import pytest

from goext import ALPHAZERO_PLANES, DEFAULT_PLANES, Board, Boards
from goext.cache import ReadResult, ReadTable

GAMES = 256


def seconds(work, *arguments, clock=time.process_time):
    start = clock()
    work(*arguments)
    return clock() - start


def best_in_turn(first, second, rounds=15):
    """The least time of each, taken in turn so that both meet the same machine."""
    pairs = [(seconds(first), seconds(second)) for _ in range(rounds)]
    return min(pair[0] for pair in pairs), min(pair[1] for pair in pairs)


def steps_a_second(mask, step, rounds):
    """In processor time, with random legal actions. Choosing them is not timed."""
    rng, total = np.random.default_rng(0), 0.0
    for _ in range(rounds):
        actions = (rng.random(mask.shape, np.float32) * mask).argmax(axis=1).astype(np.int32)
        start = time.process_time()
        mask = step(actions)
        total += time.process_time() - start
    return len(mask) * rounds / total


def step_boards(boards, actions, planes=ALPHAZERO_PLANES, out=None):
    boards.play(actions)
    boards.reset(boards.finished)
    boards.planes(planes, out=out)
    return boards.legal_mask()


def goext_rate(size, planes=ALPHAZERO_PLANES):
    boards = Boards(GAMES, size, rules="chinese")
    return steps_a_second(boards.legal_mask(), partial(step_boards, boards, planes=planes), size * size)


@pytest.mark.parametrize("size", [9, 19])
def test_steps(size):
    print(
        f"\n{size}x{size}: {goext_rate(size):,.0f} steps a second, {goext_rate(size, DEFAULT_PLANES):,.0f} with ladders"
    )


@pytest.mark.parametrize("size", [9, 19])
def test_beside_pgx(size):
    """Pgx does not start finished games again here, which spares it some work."""
    jax, pgx = pytest.importorskip("jax"), pytest.importorskip("pgx")
    game = pgx.make(f"go_{size}x{size}")
    advance = jax.jit(jax.vmap(game.step))
    state = jax.jit(jax.vmap(game.init))(jax.random.split(jax.random.PRNGKey(0), GAMES))
    jax.block_until_ready(advance(state, np.zeros(GAMES, np.int32)))  # compiles it

    def step(actions):
        nonlocal state
        state = jax.block_until_ready(advance(state, actions))
        return np.asarray(state.legal_action_mask)

    theirs, ours = steps_a_second(np.asarray(state.legal_action_mask), step, size * size), goext_rate(size)
    print(f"\n{size}x{size}: Pgx {theirs:,.0f} steps a second, goext {ours:,.0f}: {ours / theirs:.0f} times")
    planes = Boards(GAMES, size).planes(ALPHAZERO_PLANES)
    assert jax.dlpack.from_dlpack(planes).unsafe_buffer_pointer() == planes.ctypes.data


@pytest.mark.parametrize("size", [9, 19])
def test_planes_beside_memcpy(size):
    boards = Boards(GAMES, size)
    source, out = boards.planes(ALPHAZERO_PLANES), boards.planes(ALPHAZERO_PLANES)
    ours, copying = best_in_turn(lambda: boards.planes(ALPHAZERO_PLANES, out=out), lambda: np.copyto(out, source), 200)
    print(
        f"\n{size}x{size}: planes at {out.nbytes / ours / 1e9:.1f} GB a second, {copying / ours:.0%} of memcpy's speed"
    )


@pytest.mark.parametrize(("size", "count"), [(9, 16_384), (19, 4096)])
def test_two_threads(size, count):
    rng, batches = np.random.default_rng(0), [Boards(count, size, rules="chinese", threads=each) for each in (1, 2)]
    mask, out, ratios = batches[0].legal_mask(), batches[0].planes(ALPHAZERO_PLANES), []
    for _ in range(60):
        actions = (rng.random(mask.shape, np.float32) * mask).argmax(axis=1)
        one, two = (seconds(partial(step_boards, out=out), each, actions, clock=time.perf_counter) for each in batches)
        ratios.append(one / two)
        mask = batches[0].legal_mask()
    print(f"\n{size}x{size}, {count:,} games: two threads are {np.median(ratios):.2f} times one (mark 1.7)")


@pytest.mark.parametrize("at_hand", [20, 2000])
def test_read_table_beside_a_dict(at_hand):
    """Each stores 2,000 results and finds them again. A few boards stay in the cache; thousands do not."""
    rng, board, cases = random.Random(0), Board(19), []
    while len(cases) < 2000:
        if len(board.moves) >= 200:
            board = Board(19)
        board.play(point := rng.choice(board.legal_moves()))
        cases.append((board.copy(), point, ReadResult(1, point, stackp=3, result1=2, move=point)))
    cases, rounds = cases[-at_hand:], range(2000 // at_hand)
    table, plain = ReadTable(), {}

    def by_table():
        for _ in rounds:
            table.clear()
            for board, point, result in cases:
                table.store(board, result)
                assert table.search(board, 1, point, stackp=3).result1 == 2

    def by_dict():
        for _ in rounds:
            plain.clear()
            for board, point, result in cases:
                plain[board.hash, result.routine, result.point, result.stackp] = result
                assert plain.get((board.hash, 1, point, 3)).result1 == 2

    ours, theirs = (each / 2000 * 1e9 for each in best_in_turn(by_table, by_dict, 100))
    print(f"\na store and a search, on {at_hand:,} boards: ReadTable {ours:.0f} ns, a dict {theirs:.0f} ns")
