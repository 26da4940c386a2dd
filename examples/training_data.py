"""Turn games into shards, then draw batches from them, each turned at random, as a training loop would.

python examples/training_data.py [FILES...]
"""

import random
import sys
import tempfile
from pathlib import Path

import numpy as np

import goext
from goext.batch import write_features


def batches(folder, size):
    for path in sorted(folder.glob("shard-*-19x19.npz")):
        with np.load(path) as shard:
            planes, moves, won = shard["planes"], shard["next_move"], shard["result"] * shard["to_play"]
        rows = np.random.default_rng().permutation(np.flatnonzero(moves >= 0))
        for start in range(0, len(rows), size):
            chosen, turn = rows[start : start + size], random.choice(list(goext.Symmetry))
            yield (
                goext.transform_planes(planes[chosen], turn),
                goext.transform_moves(moves[chosen], turn, 19),
                won[chosen],
            )


if __name__ == "__main__":  # workers may import this file
    with tempfile.TemporaryDirectory() as folder:
        for result in write_features(sys.argv[1:] or Path(__file__).with_name("game.sgf"), folder, jobs=2):
            if result.error:
                print(result.error, file=sys.stderr)
        total = captures = 0
        for planes, moves, _ in batches(Path(folder), 256):
            ladders = planes[:, goext.PLANES.index("ladder_capture")].reshape(len(moves), -1)
            on_board = np.flatnonzero(moves < 19 * 19)
            captures += int(ladders[on_board, moves[on_board]].sum())
            total += len(moves)
        print(f"{captures} of {total} moves start or go on with a ladder that works")
