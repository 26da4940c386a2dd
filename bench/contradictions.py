"""Count the reader's contradictions in real games: PYTHONPATH=tests python bench/contradictions.py [GAMES [FOLDER]]"""

import random
import sys
from pathlib import Path

from consistency import contradictions

import goext


def main(games: str = "100", folder: str = "/usr/share/goban") -> int:
    paths = sorted(path for path in Path(folder).iterdir() if path.suffix.lower() in (".sgf", ".mgt"))
    rng, reader, asked, faults = random.Random(1), goext.Reader(), 0, 0
    for path in rng.sample(paths, min(int(games), len(paths))):
        game = goext.read_sgf(path)
        for number in rng.sample(range(len(game.moves)), min(2, len(game.moves))):
            for question, fault in contradictions(reader, game.board(number), rng, pairs=20):
                asked, faults = asked + 1, faults + (fault is not None)
                if fault:
                    print(f"{path.name} after {number} moves: {question}, but {fault}", flush=True)
    print(f"{faults} contradictions in {asked:,} questions")
    return faults * 5000 > asked


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
