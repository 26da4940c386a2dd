"""Solve variations of some problems, and write positions from their proofs for train_ordering.py.

    python tools/collect_ordering.py PROBLEMS.sgf SAMPLES.npz SECONDS [SEED]

Each sample has the features of every move of a position, and says which move the solver proved to win, if any.
"""

import random
import sys
import time

import numpy as np

import goext
from goext.life._framing import frames
from goext.life._search import Search
from goext.life._table import LocalCache
from goext.life._values import Goal

QUESTIONS = [(Goal.KILL, -2)] * 5 + [(Goal.LIVE, 2)] * 5 + [(Goal.KILL, 2)] * 2 + [(Goal.KILL, 0)]
FIRST_NODES, LATER_NODES, OTHER_NODES, WALKS = 40_000, 1_500, 40, 50


def variation(board, dice):
    """A frame of the problem, perhaps with a stone added or taken away, or with the other side to play."""
    board = board.copy()
    problem = next(frames(board, None, None, ())[0])
    point = dice.choice([point for point in board.points() if problem.region >> (point.row * 32 + point.col + 33) & 1])
    if dice.random() < 0.6:
        board.setup(**{"empty" if board[point] else dice.choice(["black", "white"]): [point]})
    if dice.random() < 0.3:
        board.to_play = board.to_play.opponent
    return dice.choice(list(frames(board, None, None, ())[0]))


def quickest(search, question, line, answer, moves):
    """The winning move with the shortest proof, of the solver's own and the next likeliest."""
    best, plies = answer.move, answer.plies - 1
    for move in list(moves)[: 5 if plies else 0]:
        other = search.ask(*question, (*line, move), OTHER_NODES)
        if other and other.attacker_wins == answer.attacker_wins and other.plies < plies:
            best, plies = move, other.plies
    return best


def walk(problem, search, question, dice, seen):
    """Follow a proof with likely replies, and now and then a try that may fail. Yield each new position."""
    line, attacking = (), problem.attacking
    while (answer := search.ask(*question, line, LATER_NODES)) and (moves := search.moves(*question, line)):
        wins = answer.attacker_wins == attacking
        if line not in seen:
            seen[line] = quickest(search, question, line, answer, moves) if wins else None
            features = search.features(*question, line)
            if features and (not wins or seen[line] in features):
                label = list(features).index(seen[line]) if wins else -1
                yield attacking, b"".join(features.values()), label, answer.plies
        weights = [(chance / (sum(moves.values()) or 1)) ** 0.4 + 0.02 for chance in moves.values()]
        line += (seen[line] if wins and seen[line] and dice.random() < 0.88 else dice.choices(list(moves), weights)[0],)
        attacking = not attacking
        if len(line) > 40:
            return


def main(source, output, seconds, seed="0"):
    dice, end = random.Random(seed), time.process_time() + float(seconds)
    boards, samples = [game.board(0) for game in goext.iter_sgf(source)], []
    while time.process_time() < end:
        try:
            problem = variation(dice.choice(boards), dice)
        except goext.GoError:
            continue
        search, question, seen = Search(problem, LocalCache()), dice.choice(QUESTIONS), {}
        if search.ask(*question, (), FIRST_NODES):
            for _ in range(min(WALKS, 3 + search.nodes // 60)):
                samples += walk(problem, search, question, dice, seen)
    attacking, features, labels, plies = zip(*samples, strict=True)
    rows = np.frombuffer(b"".join(features), np.uint16).reshape(-1, 31)
    counts = [len(moves) // rows[0].nbytes for moves in features]
    np.savez(output, attacking=attacking, features=rows, counts=counts, labels=labels, plies=plies)
    print(f"{len(samples):,} positions")


if __name__ == "__main__":
    main(*sys.argv[1:])
