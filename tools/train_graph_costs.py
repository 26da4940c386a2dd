"""Train the network that guesses the cost of a proof in the game graph, by playing against itself.

    python tools/train_graph_costs.py goext/graph/prover/_weights.bin

It needs goext built in this tree, Cython and a C compiler, no data, and about two minutes.
Another processor may give slightly other weights.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import pyximport

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", type=Path)
    parser.add_argument("--positions", type=int, default=12_000_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    sys.path.append(str(Path(__file__).resolve().parents[1]))
    with tempfile.TemporaryDirectory() as folder:
        pyximport.install(build_dir=folder, language_level=3)
        from graph_cost_trainer import Trainer

    Trainer(options.positions, options.seed).train().save(options.output)
