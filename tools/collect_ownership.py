"""Have KataGo play itself carelessly, and write its ownership and policy for each position, for train_ownership.py.

    python tools/collect_ownership.py SAMPLES.npz KATAGO MODEL SIZE POSITIONS SEED

Moves are drawn from the policy, at a temperature that differs from game to game, with a few bad moves and lost turns,
so that groups get into trouble as they do between amateurs. The samples are model-labelled.
"""

import sys
from dataclasses import dataclass

import numpy as np
from katago import KataGo, running

import goext

GAMES_AT_ONCE = 8


@dataclass
class Table:
    """A game in progress."""

    board: goext.Board
    temperature: float
    carelessness: float
    komi: float = 7.0  # follows Black's lead, so that neither side gives up or relaxes
    asks_other_side: bool = False  # about this position, before the game goes on
    passes: int = 0

    @classmethod
    def new(cls, size: int, dice: np.random.Generator) -> "Table":
        board = goext.Board(size, rules="chinese")
        if dice.random() < 0.2 and size > 7 and size % 2:
            board.setup(black=goext.handicap_points(int(dice.integers(2, 10)), size))
        return cls(board, dice.uniform(0.5, 1.25), dice.choice([0, 0.02, 0.06]))

    @property
    def mover(self) -> goext.Color:
        return self.board.to_play.opponent if self.asks_other_side else self.board.to_play

    def go_on(self, policy: np.ndarray, passing: float, lead: float, dice: np.random.Generator) -> None:
        board = self.board
        if self.asks_other_side:
            self.asks_other_side = False
            return
        lead *= 1 if board.to_play is goext.Color.BLACK else -1
        self.komi = float(np.clip(round(self.komi + lead), -150, 150))
        moves = [point for point in board.points() if board.is_legal(point)]
        if not moves or passing > 0.5:
            self.passes += 1
            board.play(goext.PASS)
            return
        chances = np.array([policy[move] for move in moves], float) + 1e-9
        chances **= 0.3 if dice.random() < self.carelessness else 1 / self.temperature
        if len(board.moves) > board.width**2 / 10 and dice.random() < self.carelessness:
            chances = np.sqrt(np.sqrt(chances))
        board.play(moves[dice.choice(len(moves), p=chances / chances.sum())])
        self.passes, self.asks_other_side = 0, len(board.moves) > board.width**2 / 8 and dice.random() < 0.25

    @property
    def is_over(self) -> bool:
        return self.passes > 0 or len(self.board.moves) > 0.85 * self.board.width**2


def collect(katago: KataGo, size: int, count: int, seed: int) -> dict[str, np.ndarray]:
    """Arrays [sample, row, col], all seen from the side to move: stones are 1 for its own and -1 for the others."""
    dice = np.random.default_rng(seed)
    tables = [Table.new(size, dice) for _ in range(GAMES_AT_ONCE)]
    samples: dict[str, list[np.ndarray]] = {"stones": [], "ownership": [], "policy": []}
    for name, table in enumerate(tables):
        katago.ask(name, table.board, table.mover, table.komi)
    while len(samples["stones"]) < count:
        reply = katago.reply()
        name = int(reply["id"])
        table = tables[name]
        policy = np.maximum(np.reshape(reply["policy"][:-1], (size, size))[::-1], 0)
        samples["stones"].append(table.board.to_array() * np.int8(1 if table.mover is goext.Color.BLACK else -1))
        samples["ownership"].append(np.reshape(reply["ownership"], (size, size))[::-1].astype(np.float16))
        samples["policy"].append(policy.astype(np.float16))
        table.go_on(policy, reply["policy"][-1], reply["rootInfo"]["scoreLead"], dice)
        if table.is_over:
            table = tables[name] = Table.new(size, dice)
        katago.ask(name, table.board, table.mover, table.komi)
    return {name: np.stack(arrays) for name, arrays in samples.items()}


if __name__ == "__main__":
    path, program, model, size, count, seed = sys.argv[1:]
    with running(program, model, int(size), GAMES_AT_ONCE) as katago:
        np.savez_compressed(path, **collect(katago, int(size), int(count), int(seed)))
