"""Games solved in the plainest Python, with no symmetry and no disk, for the tests to compare with."""

import random

from slow_board import SlowBoard

from goext import PASS, Color, Point
from goext.graph import GoState, Result


def solve_all(game):
    """{state: (result, plies)} for every state that can be reached. Round n finds the wins in n plies."""
    children, waiting = {}, [game.start()]
    while waiting:
        state = waiting.pop()
        if state not in children:
            going = game.result(state) is Result.UNKNOWN
            children[state] = [game.play(state, move) for move in game.moves(state)] if going else []
            waiting += children[state]
    winners = {state: game.result(state).winner for state in children if game.result(state).winner}
    plies, depth = dict.fromkeys(winners, 0), 0
    while True:
        found = {}
        for state, following in children.items():
            if following and state not in winners:
                mover, known = game.to_play(state), [winners.get(child) for child in following]
                if mover in known:
                    found[state] = mover
                elif set(known) == {mover.opponent}:
                    found[state] = mover.opponent
        if not found:
            return {state: (Result(winners.get(state, 3)), plies.get(state)) for state in children}
        depth += 1
        winners |= found
        plies |= dict.fromkeys(found, depth)


class SlowGo:
    def __init__(self, width, height, komi):
        self.width, self.height, self.komi = width, height, komi

    def board(self, state):
        board = SlowBoard(self.width, self.height)
        board.stones = dict.fromkeys(state.black, Color.BLACK) | dict.fromkeys(state.white, Color.WHITE)
        return board

    def start(self):
        return GoState(self.width, self.height)

    def to_play(self, state):
        return state.to_play

    def result(self, state):
        if state.passes < 2:
            return Result.UNKNOWN
        lead = self.board(state).area_score() - self.komi
        return Result.BLACK if lead > 0 else Result.WHITE if lead < 0 else Result.DRAW

    def moves(self, state):
        board = self.board(state)
        return [Point(*p) for p in board.points if p != state.ko and not board.refusal(p, state.to_play)] + [PASS]

    def play(self, state, move):
        board, after = self.board(state), state.to_play.opponent
        board.play(None if move is PASS else move, state.to_play)
        ko = next((Point(*p) for p in board.points if board.refusal(p, after) == "ko"), None)
        black, white = (frozenset(p for p, stone in board.stones.items() if stone is color) for color in Color)
        return GoState(self.width, self.height, black, white, after, ko, state.passes + 1 if move is PASS else 0)


class Maze:
    """A random game full of cycles, where a player may move twice. A state is (room, facing); facings are alike."""

    def __init__(self, seed, rooms=40, facings=3, ends=0.15):
        dice = random.Random(seed)
        self.name, self.facings = f"maze {seed} {rooms} {facings} {ends}", facings
        self.players = [dice.choice(list(Color)) for _ in range(rooms)]
        outcomes = [Result.BLACK, Result.WHITE] * 3 + [Result.DRAW]
        self.results = [dice.choice(outcomes) if n and dice.random() < ends else Result.UNKNOWN for n in range(rooms)]
        self.doors = [
            [(dice.randrange(rooms), dice.randrange(facings)) for _ in range(dice.randint(1, 4))] for _ in range(rooms)
        ]

    def start(self):
        return 0, 0

    def to_play(self, state):
        return self.players[state[0]]

    def result(self, state):
        return self.results[state[0]]

    def moves(self, state):
        return range(len(self.doors[state[0]]))

    def play(self, state, move):
        room, turn = self.doors[state[0]][move]
        return room, (state[1] + turn) % self.facings

    def encode(self, state):
        return b"%d %d" % state

    def decode(self, data):
        return tuple(map(int, data.split()))

    def category(self, state):
        return -(state[0] // 3)  # shared by unrelated states, on purpose

    def transformations(self, state):
        return [(state[0], (state[1] + turn) % self.facings) for turn in range(1, self.facings)]
