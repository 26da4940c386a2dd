import random
from collections import Counter

import pytest
from slow_life import BruteForce, random_enclosure

from goext import PASS, AlsoTarget, Color, Goal, Linked, OutsideLiberties, Solver, Status
from goext.life.solving import _proofs


def compare(solver, board, target, region):
    status, first_threat, moves = BruteForce(board, target, region).solve()
    solution = solver.solve(board, target, region, time_limit=None)
    assert (solution.status, solution.first_threat, solution.complete) == (status, first_threat, True), board.diagram()
    assert solution.move is None or solution.move in moves, board.diagram()
    if solution.plies:
        assert {each.move for each in solution.tries(None) if each.correct} == moves, board.diagram()
    assert solution.verify()
    return status


@pytest.mark.parametrize(("cache_bytes", "small_proof"), [(1 << 20, 0), (4096, 50_000)])
def test_random_enclosures(cache_bytes, small_proof, monkeypatch):
    monkeypatch.setattr(_proofs, "_SMALL_PROOF", small_proof)
    dice, solver = random.Random(cache_bytes), Solver(cache_bytes)
    wanted = Counter({Status.ALIVE: 10, Status.DEAD: 10, Status.KO: 10, Status.SEKI: 3})
    for _ in range(5000):  # kos and sekis are rare, so the solver picks them out
        problem = random_enclosure(dice, empties=dice.choice([3, 4, 5]))
        if wanted[solver.solve(*problem).status]:
            wanted[compare(solver, *problem)] -= 1
        if not wanted.total():
            break
    assert not wanted.total()


def test_the_eye_space_lemma_never_changes_who_wins():
    dice, solver, winners = random.Random(2), Solver(), Counter()
    for _ in range(300):
        board, target, region = random_enclosure(dice, empties=dice.choice([5, 6, 7]))
        threats = dice.randint(-2, 2)
        kill, capture = (
            solver.search(board, goal, target, region, threats=threats) for goal in (Goal.KILL, Goal.CAPTURE)
        )
        assert kill.winner is capture.winner, board.diagram()
        winners[kill.winner] += 1
    assert min(winners[Color.BLACK], winners[Color.WHITE]) > 30


def test_random_conditions_give_proofs_that_check():
    dice, solved = random.Random(1), 0
    for _ in range(150):
        board, target, region = random_enclosure(dice)
        stones = [stone for stone in board.stones() if stone in region]
        pair = dice.sample(stones, 2)
        conditions = [OutsideLiberties(pair[: dice.randint(1, 2)], dice.randint(1, 3))]
        conditions += [Linked(pair)] * (board[pair[0]] is board[pair[1]])
        conditions += [AlsoTarget(dice.choice(board.stones("white")))] * dice.randint(0, 1)
        solution = Solver(1 << 20).solve(board, target, region, conditions, node_limit=20_000)
        if solution.complete:
            solved += solution.verify()
            assert all(each.correct for each in solution.tries() if each.move == solution.move != PASS)
    assert solved > 140
