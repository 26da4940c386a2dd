"""How often the solver gives a book's first move: python bench/first_moves.py BOOK.sgf...

Each problem is turned, mirrored and recoloured at random. Its answers are read as `goext solve --check` reads them.
"""

import argparse
import random
import statistics
import time
from collections import Counter

import goext
from goext import Board, Point, Symmetry
from goext.sgf import split_book


def attempt(problem: goext.Game, dice: random.Random, time_limit: float) -> str:
    board, target, _, answers = goext.read_problem(problem)
    if not answers:
        return "no answer in the book"
    symmetry, size = dice.choice(list(Symmetry)), (board.width, board.height)
    board = board.transformed(symmetry)
    if dice.random() < 0.5:
        swapped = board.diagram().translate(str.maketrans("XO", "OX"))
        board = Board.from_diagram(swapped, to_play=board.to_play.opponent)
    try:
        solution = goext.solve(board, target and symmetry.apply(target, *size), time_limit=time_limit)
    except goext.GoError:
        return "refused"
    if solution.status is goext.Status.UNKNOWN:
        return "unknown"
    right = [symmetry.apply(move, *size) for move in answers if isinstance(move, Point)]
    return "the book's move" if solution.move in right else "another move"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="+", help="SGF files of problems, with their answers")
    parser.add_argument("--time-limit", type=float, default=5, help="seconds for each problem")
    options = parser.parse_args()
    for path in options.books:
        dice, tally, times = random.Random(0), Counter(), []
        for game in goext.iter_sgf(path):
            for problem in split_book(game):
                start = time.process_time()
                tally[attempt(problem, dice, options.time_limit)] += 1
                times.append(time.process_time() - start)
        counts = ", ".join(f"{name} {count}" for name, count in tally.most_common())
        print(f"{path}: of {len(times)}, {counts}; median {1000 * statistics.median(times):.0f} ms")


if __name__ == "__main__":
    main()
