"""Zones, precedents and filling the outside save work, and must never change who wins."""

import random
from collections import Counter

import pytest
from life_shapes import STRAIGHT_THREE, TWO_EYES, corner, rectangle

from goext import Board, Color, Goal, LocalCache, ProofError, Rules, solve
from goext.core._grid import Grid, index_of, mask_of
from goext.life.check._checker import check_proof
from goext.life.problem._problem import PASS_MOVE, Problem
from goext.life.problem._values import Claim, Proof
from goext.life.search._prover import build_proof
from goext.life.search._search import Search

ZONE_BYTES = 128
# A bulky five, with a stone on its vital point, and outside liberties on both sides.
LOOSE_FIVE = """
X X X X X X X
. . . X X X X
O O O . . X X
. . O O . X X
. X . O . . X"""


def play_if_legal(board, point, color):
    if board.is_legal(point, color):
        board.play(point, color)


def loose_corner(dice):
    """A white group with gaps, around an eye space with some stones in it, and a wall that is not tight."""
    width = dice.choice([2, 3, 3, 4])
    board, inside = Board(9, 6), [(row, col) for row in range(2) for col in range(width)]
    rim = [(2, col) for col in range(width + 1)] + [(0, width), (1, width)]
    outside = [(row, width + 1) for row in range(dice.randint(0, 3))] + [(3, col) for col in range(dice.randint(0, 3))]
    region = inside + rim + outside
    board.setup([point for point in board.points() if point not in region and point.row < 5])
    for point in [point for point in rim if dice.random() < 0.88]:
        play_if_legal(board, point, Color.WHITE)
    for point, color in zip(dice.sample(inside + outside, 2), dice.choices(list(Color), k=2), strict=True):
        play_if_legal(board, point, color)
    board.to_play = dice.choice(list(Color))
    return board, max(board.strings("white"), key=lambda string: len(string.stones)).point, region


def problem_of(board, target, region):
    return Problem(board, Grid(board), board.point(target), mask_of(region), ())


def decided(problem, goal, threats):
    return Claim(goal, threats, Search(problem, LocalCache()).ask(goal, threats).attacker_wins)


def proved(problem, claim, zones):
    proof = build_proof(Search(problem, LocalCache()), claim, zones, 10**6)
    check_proof(problem, claim, proof)
    return proof


def fillings(proof):
    return [number for number, position in enumerate(proof.positions) if position[1] < 0]


def without(zone, point):
    return (int.from_bytes(zone, "little") & ~(1 << index_of(point))).to_bytes(ZONE_BYTES, "little")


def test_every_answer_has_a_plain_proof_and_a_shorter_one():
    dice, seen = random.Random(4), Counter()
    for _ in range(150):
        problem = problem_of(*loose_corner(dice))
        claim = decided(problem, dice.choice(list(Goal)), dice.randint(-2, 2))
        plain, short = proved(problem, claim, False), proved(problem, claim, True)
        assert not fillings(plain)
        seen.update({claim.attacker_wins: 1, "fillings": len(fillings(short))})
        seen.update(plain=len(plain.positions), short=len(short.positions))
    assert min(seen[True], seen[False], seen["fillings"]) >= 20 and seen["short"] < seen["plain"]


def test_a_win_holds_whatever_is_put_outside_its_zone():
    dice, changed = random.Random(5), 0
    while changed < 60:
        board, target, region = loose_corner(dice)
        problem = problem_of(board, target, region)
        claim = decided(problem, dice.choice(list(Goal)), dice.randint(-2, 2))
        proof = proved(problem, claim, True)
        zone = proof.zones[~proof.root if proof.root < 0 else proof.positions[proof.root][0]]
        zone, mover = int.from_bytes(zone, "little"), board.to_play
        outside = [point for point in region if not zone >> index_of(point) & 1 and board[point] is None]
        for point in outside:
            play_if_legal(board, point, dice.choice(list(Color)))
        board.to_play = mover
        if outside and board[target] and not board.ko:
            after = problem_of(board, target, region)
            assert proved(after, claim, False), board.diagram()
            changed += 1


def test_filling_the_outside_cannot_leave_out_room_for_an_eye_or_a_stone_that_walls_it():
    problem = problem_of(corner(LOOSE_FIVE, "white"), "A3", rectangle("A1", "F4"))
    claim = Claim(Goal.KILL, -2, True)
    proof = proved(problem, claim, True)
    assert proof.root in fillings(proof)
    inside = ~proof.positions[proof.root][1]
    for point in rectangle("A1", "C2") + rectangle("A3", "B3"):
        zones = [without(zone, point) if number == inside else zone for number, zone in enumerate(proof.zones)]
        with pytest.raises(ProofError, match="at once: what is filled is more"):
            check_proof(problem, claim, proof._replace(zones=zones))
    with pytest.raises(ProofError, match="cannot be filled here"):
        check_proof(problem, claim._replace(goal=Goal.CAPTURE), proof)


def test_a_win_is_no_precedent_for_a_position_that_differs_in_its_zone():
    problem = problem_of(corner(LOOSE_FIVE, "white"), "A3", rectangle("A1", "F4"))
    claim = Claim(Goal.CAPTURE, -2, True)
    proof = proved(problem, claim, True)
    zone, first, reference, second, _, *rest = proof.positions[proof.root]
    positions = [(zone, first, reference, second, reference, *rest), *proof.positions[1:]]
    with pytest.raises(ProofError, match="goes on with another position"):
        check_proof(problem, claim, proof._replace(positions=positions))


def test_passing_back_and_forth_does_not_make_every_move_idle():
    problem = solve(corner(STRAIGHT_THREE))._problem()
    nowhere = bytes(ZONE_BYTES)
    with pytest.raises(ProofError, match="black pass, white pass: a change outside the zone"):
        check_proof(problem, Claim(Goal.KILL, 0, False), Proof(0, [(0, PASS_MOVE, 1), (0, PASS_MOVE, 0)], [nowhere]))


def test_filling_the_outside_is_no_repetition():
    problem = solve(corner(TWO_EYES))._problem()
    everywhere = problem.region.to_bytes(ZONE_BYTES, "little")
    with pytest.raises(ProofError, match="filling the outside leads back"):
        check_proof(problem, Claim(Goal.LIVE, 0, True), Proof(0, [(0, ~0, 1), (0, ~0, 1)], [everywhere]))


def test_a_suicide_stands_for_no_other_defence():
    board = corner("X X X O O O\nX X X O O O\n. O O X . O", "white")
    board.rules = Rules(suicide=True)
    problem = problem_of(board, "B1", rectangle("A1", "E1"))
    zones = [problem.region.to_bytes(ZONE_BYTES, "little"), bytes(ZONE_BYTES)]
    with pytest.raises(ProofError, match="after white A1"):
        check_proof(problem, Claim(Goal.KILL, 0, True), Proof(0, [(0, index_of((0, 0)), ~1)], zones))
