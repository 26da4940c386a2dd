"""Solve positions that arise from capturing races, made up or found in games, and write them for train_ordering.py.

    python tools/collect_races.py SAMPLES.npz POSITIONS SEED [GAMES.sgf...]

The samples are as in collect_ordering.py.
"""

import random
import sys
from itertools import islice

from collect_ordering import collect

import goext
from goext.core._grid import Grid, indices, lowest, points_of
from goext.life.problem._values import Goal
from goext.life.racing._frames import race_frames
from goext.life.search._search import Search
from goext.life.search._table import LocalCache

QUESTIONS = [(Goal.KILL, -2)] * 4 + [(Goal.KILL, 2)] * 4 + [(Goal.KILL, 0), (Goal.LIVE, 2), (Goal.LIVE, 2)]
EYES = (0, 0, 0, 1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 8)
WALKS, SIZE = 6, 13


def some(mask, share, dice):
    return sum(1 << index for index in indices(mask) if dice.random() < share)


def blob(grid, starts, size, within, dice):
    """A compact set of points, grown from one of `starts`."""
    found = 1 << dice.choice(indices(starts))
    while found.bit_count() < size and (rim := indices(grid.around(found) & within & ~found)):
        weights = [(grid.around(1 << index) & found).bit_count() ** 3 for index in rim]
        found |= 1 << dice.choices(rim, weights)[0]
    return found


def group(grid, starts, within, dice):
    """The stones of a group, and the eye space that they enclose."""
    size = dice.choice(EYES)
    if not size:
        return blob(grid, starts, dice.randint(3, 9), within, dice), 0
    eye = blob(grid, starts, size, within, dice)
    return (grid.around(eye) | some(grid.corners(eye), 0.9, dice)) & ~eye, eye


def made_up_race(dice):
    """Two groups side by side, each walled in by the other colour, with some flaws. Gives what `race_frames` takes."""
    board = goext.Board(SIZE)
    grid = Grid(board)
    black, black_eye = group(grid, grid.grow(grid.edge, grid.all, dice.choice([0, 0, 1, 3])), grid.all, dice)
    free = grid.all & ~grid.grow(black | black_eye, grid.all, dice.choice([1, 1, 2]))
    beside = grid.around(grid.all & ~free) & free
    white, white_eye = group(grid, beside & grid.edge or beside if dice.random() < 0.6 else beside, free, dice)
    white &= ~black
    taken = black | white | black_eye | white_eye
    between = grid.around(black) & grid.around(white) & ~taken
    black |= (filled := some(between, 0.2, dice))
    white |= some(between & ~filled, 0.25, dice)
    bodies, taken = (black, white), taken | between | black | white
    stones, fronts = [black, white], [black, white]
    for step in range(3):
        for side in dice.sample(range(2), 2):
            fronts[side] = grid.around(fronts[side]) & ~taken & ~(grid.around(bodies[1 - side]) if step else 0)
            taken |= fronts[side]
            stones[1 - side] |= some(fronts[side], (dice.uniform(0.4, 1), dice.uniform(0.85, 1.1), 1)[step], dice)
    for side, eye in enumerate((black_eye, white_eye)):
        stones[1 - side] |= some(eye & eye - 1, dice.uniform(0, 0.8), dice)
        flaws = some(bodies[side], dice.choice([0, 0, 0.05, 0.15]), dice)
        stones[side] &= ~flaws
        stones[1 - side] |= some(flaws, 0.4, dice)
    board.setup(points_of(stones[0]), points_of(stones[1] & ~stones[0]))
    grid = Grid(board)
    walls = grid.chains_at(fronts[0] | fronts[1])
    chains = [grid.chains(body & own & ~walls) for body, own in zip(bodies, grid.stones.values(), strict=True)]
    if not all(chains):
        return None
    point, other = (lowest(max(each, key=int.bit_count)) for each in chains)
    return board, point, other, [goext.Alive(lowest(chain)) for chain in grid.chains(walls)]


def race_in_game(game, dice):
    """Two chains that touch, both short of liberties."""
    board = game.board(dice.randrange(40, len(game.moves)))
    grid = Grid(board)
    weak = [
        chain
        for chain in grid.chains(grid.occupied)
        if chain.bit_count() > 2 and 1 < grid.liberties(chain).bit_count() < 7
    ]
    pairs = [(lowest(one), lowest(other)) for one in weak for other in weak if grid.around(one) & other & ~one]
    return (board, *dice.choice(pairs), ()) if pairs else None


def problem_of(race, dice):
    """The problem of either chain in some frame, unless it is settled at once."""
    if race:
        race[0].to_play = dice.choice(list(goext.Color))
        for frame in list(islice(race_frames(*race), dice.choice([1, 1, 2, 3])))[-1:]:
            problem = dice.choice([frame.own, frame.other])
            if problem.rivals and not Search(problem, LocalCache()).ask(Goal.KILL, 0, (), 20):
                return problem
    return None


def main(output, count, seed, *records):
    dice = random.Random(seed)
    games = [game for path in records for game in goext.iter_sgf(path) if len(game.moves) > 50]
    sources = [lambda: problem_of(made_up_race(dice), dice)] * 3
    sources += [lambda: problem_of(race_in_game(dice.choice(games), dice), dice)] * bool(games)
    collect(output, int(count), sources, QUESTIONS, WALKS, dice)


if __name__ == "__main__":
    main(*sys.argv[1:])
