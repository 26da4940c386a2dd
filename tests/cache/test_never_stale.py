"""Whatever happens outside an entry's active area, a fresh read gives the same outcome."""

import random

import pytest
from fights import fight, near_pairs, weak_points

from goext import Board, Color, GoError, Outcome, Reader
from goext.cache import Routine

LIMIT = 4000


def scramble(board, keep, rng):
    """A copy changed at random outside `keep`: liberties filled, breakers placed, stones taken off or turned."""
    outside = [point for point in board.points() if point not in keep]
    rim = [point for point in outside if any(near in keep for near in board.neighbors(point))]
    changed = board.copy()
    weights = rng.choice([(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)])
    for point in rng.sample(rim, rng.randint(0, len(rim))) + rng.sample(outside, rng.randint(0, len(outside))):
        try:
            changed.setup(**{rng.choices(["black", "white", "empty"], weights)[0]: [point]})
        except GoError:
            continue
    try:
        return Board.from_array(changed.to_array(), board.to_play, ko=board.ko)
    except GoError:  # the ko is gone
        return None if board.ko in keep else changed


def trials(routine, seeds, area_of):
    """Yield the cached outcome with the fresh ones on a scrambled board: of the question, and of the cached move."""
    rng, reader, fresh = random.Random(routine), Reader(node_limit=LIMIT), Reader(node_limit=LIMIT)
    query = routine.name.lower()
    for seed in seeds:
        board = fight(seed, (7, 9, 11)[seed % 3])
        questions = near_pairs(board, 2) if routine >= Routine.CONNECT else [(p,) for p in weak_points(board)]
        for points in rng.sample(questions, min(len(questions), 6)):
            reader.clear()
            first = getattr(reader, query)(board, *points)
            entry = reader.cache.search(board, routine, points[0], other=(*points, None)[1])
            for _ in range(3 if entry else 0):
                if (changed := scramble(board, area_of(entry, board, points), rng)) is None:
                    continue
                fresh.clear()
                outcomes = [getattr(fresh, query)(changed, *points).outcome]
                if first.move is not None:  # a given move is read a little further, so it may do better
                    by_move = getattr(fresh, query)(changed, *points, move=first.move).outcome
                    outcomes.append(by_move if by_move is Outcome.UNKNOWN else min(by_move, first.outcome))
                hit = reader.cache.search(changed, routine, points[0], other=(*points, None)[1])
                yield first.outcome, set(outcomes) - {Outcome.UNKNOWN}, hit, f"{query} {points}\n{board}\n{changed}"


@pytest.mark.parametrize("routine", Routine)
def test_nothing_outside_the_active_area_matters(routine):
    count = 0
    seeds = range(12 if routine >= Routine.CONNECT else 60)
    for cached, fresh, hit, story in trials(routine, seeds, lambda entry, *_: entry.active_area):
        assert hit is not None, story
        assert fresh <= {cached}, story
        count += 1
    assert count > 100


def shadow_and_neighbors(entry, board, points):
    core = {*entry.shadow, *(stone for point in points for stone in board.string(point).stones)}
    return core | {near for point in core for near in board.neighbors(point)}


@pytest.mark.parametrize("routine", [Routine.ATTACK, Routine.LADDER])
def test_the_same_trials_expose_an_area_that_is_too_small(routine):
    assert any(not fresh <= {cached} for cached, fresh, *_ in trials(routine, range(60), shadow_and_neighbors))


def test_a_wandering_caller_gets_fresh_answers():
    rng, fresh = random.Random(5), Reader(node_limit=LIMIT)
    readers = [Reader(node_limit=LIMIT), Reader(node_limit=LIMIT, cache_bytes=40_000)]
    boards = [fight(0, 9, 25), fight(1, 7, 15), Board(9, 6, rules="tromp-taylor")]
    for _ in range(500):
        board, action = rng.choice(boards), rng.random()
        if action < 0.25 and board.moves:
            board.undo()
        elif action < 0.3:
            board.setup(empty=rng.sample(board.points(), 2))
        elif action < 0.33:
            fresh.effort = readers[0].effort = readers[1].effort = rng.choice((1, 4))
        elif color_moves := board.legal_moves(color := rng.choice(list(Color))):
            board.play(rng.choice(color_moves), color)
        for point in weak_points(board, 3):
            query = rng.choice(("attack", "defend", "ladder"))
            fresh.clear()
            outcomes = {getattr(reader, query)(board, point).outcome for reader in (fresh, *readers)}
            assert len(outcomes - {Outcome.UNKNOWN}) <= 1, f"{query} {point}\n{board}"
    assert readers[0].cache.stats.hits > 1000 and readers[1].cache.stats.evictions > 1000
