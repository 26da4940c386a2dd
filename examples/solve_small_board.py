"""Solve 4x3 Go and a game of one's own, in graphs on disk.

    python examples/solve_small_board.py [FOLDER]

With a folder the graphs are kept, and a second run finds its answers there.
"""

import sys
import tempfile
from pathlib import Path

from goext import Board, Color
from goext.graph import Go, Graph, Result


class Nim:
    """Take any number from one heap; who takes the last wins. A state is (heaps, player)."""

    name = "nim 3 4 5"

    def start(self):
        return (3, 4, 5), Color.BLACK

    def to_play(self, state):
        return state[1]

    def result(self, state):
        return Result.UNKNOWN if any(state[0]) else Result[state[1].opponent.name]

    def moves(self, state):
        return [(heap, taken) for heap, size in enumerate(state[0]) for taken in range(1, size + 1)]

    def play(self, state, move):
        return tuple(size - move[1] * (heap == move[0]) for heap, size in enumerate(state[0])), state[1].opponent

    def encode(self, state):
        return bytes([*state[0], state[1]])

    def decode(self, data):
        return tuple(data[:3]), Color(data[3])

    def category(self, state):
        return int.from_bytes(bytes([*sorted(state[0]), state[1]]))

    def transformations(self, state):
        (a, b, c), player = state
        return [(heaps, player) for heaps in ((a, c, b), (b, a, c), (b, c, a), (c, a, b), (c, b, a))]


def main(folder):
    with Graph(Path(folder, "go"), Go(4, 3, komi=3.5)) as graph:
        print("4x3 Go at komi 3.5 is won by", graph.solve(time_limit=60), "with", *graph.best_line())
        board = Board(4, 3)
        board.play("A1")
        print("After A1 it is won by", graph.solve(board), "with", *graph.best_moves(board))

    with Graph(Path(folder, "nim"), Nim()) as graph:
        result = graph.solve(exhaustive=True)
        heap, taken = graph.best_moves()[0]
        print(f"Nim is won by {result} in {graph.plies()} plies: take {taken} from heap {heap + 1}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1] if sys.argv[1:] else scratch)
