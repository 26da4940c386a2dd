"""Train the solver's move ordering (goext/life/search/_policy.pxd). Needs PyTorch.

python tools/train_ordering.py goext/life/search/_ordering.bin EPOCHS SAMPLES.npz...         # of collect_ordering.py
python tools/train_ordering.py goext/life/search/_race_ordering.bin EPOCHS SAMPLES.npz...    # of collect_races.py
"""

import sys
from pathlib import Path

import numpy as np
import torch

from goext.core._weights import write_weights
from goext.life.search._parameters import FEATURES, FIRST, SECOND, SHAPES, WEIGHTS

NOTHING, LAYER_SCALE, WEIGHT_SCALE = 496, 64, 256
BATCH, POOL_SCALE, COST_SCALE = 512, 0.125, 4.0


class RowSum(torch.autograd.Function):
    """The sum of some rows for each move. PyTorch's own gradient for this is far slower."""

    @staticmethod
    def forward(context, rows, features):
        context.save_for_backward(features)
        return torch.nn.functional.embedding_bag(features, rows.detach(), mode="sum")

    @staticmethod
    def backward(context, gradient):
        features = context.saved_tensors[0].numpy().astype(np.uint16)
        moves = torch.from_numpy(np.argsort(features, axis=None, kind="stable") // features.shape[1])
        counts = np.bincount(features.ravel(), minlength=FEATURES)
        starts = torch.from_numpy(np.cumsum(counts) - counts)
        return torch.nn.functional.embedding_bag(moves, gradient.contiguous(), starts, mode="sum"), None


class Network(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.rows = torch.nn.Parameter(torch.randn(FEATURES, FIRST) * 0.1)
        self.used = (torch.arange(FEATURES) != NOTHING)[:, None]  # that row only pads
        self.mixing = torch.nn.Linear(FIRST, SECOND, bias=False)
        self.pooling, self.context = torch.nn.Linear(FIRST, SECOND), torch.nn.Linear(SECOND, SECOND)
        self.first_choice, self.second_choice, self.no_win, self.cost = (
            torch.nn.Parameter(torch.randn(size) * 0.2) for size in (FIRST, SECOND, SECOND, SECOND)
        )

    def forward(self, features, owners, size):
        """Each move's logit against "no move wins" in the position that `owners` gives it; each position's cost."""
        first = torch.relu(RowSum.apply(self.rows * self.used, features))
        pooled = torch.relu(self.pooling(torch.zeros(size, FIRST).index_add_(0, owners, first) * POOL_SCALE))
        second = torch.relu(self.mixing(first) + self.context(pooled).index_select(0, owners))
        logits = first @ self.first_choice + second @ self.second_choice
        return logits - (pooled @ self.no_win)[owners], pooled @ self.cost * COST_SCALE

    def packed(self):
        """As the struct Network."""
        parts = [
            (self.rows * self.used * LAYER_SCALE).round().clamp(-900, 900).short(),
            (self.mixing.weight.T * WEIGHT_SCALE).round().short().reshape(-1, 2, SECOND).transpose(1, 2),
            (self.first_choice * WEIGHT_SCALE).round().short(),
            (self.second_choice * WEIGHT_SCALE).round().int(),
            self.pooling.weight.T * POOL_SCALE / LAYER_SCALE,
            self.pooling.bias,
            self.context.weight.T * LAYER_SCALE * WEIGHT_SCALE,
            self.context.bias * LAYER_SCALE * WEIGHT_SCALE,
            self.no_win,
            self.cost * COST_SCALE,
        ]
        return b"".join(part.detach().contiguous().numpy().tobytes() for part in parts)


def load(sources, attacking):
    """One side's samples."""
    parts = []
    for file in map(np.load, sources):
        chosen = file["attacking"] == attacking
        moves = np.repeat(chosen, file["counts"])
        parts.append((file["features"][moves], file["shares"][moves], file["counts"][chosen], file["nodes"][chosen]))
    return map(np.concatenate, zip(*parts, strict=True))


def train(sources, epochs, attacking):
    torch.manual_seed(0)
    features, shares, counts, nodes = load(sources, attacking)
    starts, costs = np.cumsum(counts) - counts, torch.from_numpy(np.log2(nodes)).float()
    network, dice, batches = Network(), np.random.default_rng(0), -(-len(counts) // BATCH)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.012, max(epochs * batches, 20), pct_start=0.1)
    for epoch in range(epochs):
        totals = np.zeros(2)
        for batch in np.resize(dice.permutation(len(counts)), (batches, BATCH)):
            owners = np.repeat(np.arange(BATCH), counts[batch])
            moves = (starts[batch] + counts[batch] - np.cumsum(counts[batch]))[owners] + np.arange(len(owners))
            owners = torch.from_numpy(owners)
            logits, guesses = network(torch.from_numpy(features[moves].astype(np.int64)), owners, BATCH)
            logits = logits.clamp(-30, 30)
            misses = torch.ones(BATCH).index_add_(0, owners, logits.exp()).log()
            misses = misses.index_add(0, owners, -logits * torch.from_numpy(shares[moves]).float().nan_to_num())
            misses = misses * torch.from_numpy(~np.isnan(shares[starts[batch]]))
            weights = costs[batch] + 1  # mistakes cost more in large positions
            losses = torch.stack([misses, (guesses - costs[batch]) ** 2]) @ weights / weights.sum()
            optimizer.zero_grad()
            (losses[0] + 0.1 * losses[1]).backward()
            optimizer.step()
            schedule.step()
            totals += losses.detach().numpy() / batches
        side = "attacker" if attacking else "defender"
        print(f"{side}, epoch {epoch + 1}: loss {totals[0]:.4f} on moves, {totals[1]:.3f} on costs", flush=True)
    return network.packed()


def main(output, epochs, *sources):
    name = {path.name: name for name, path in WEIGHTS.items()}[Path(output).name]
    arrays = b"".join(train(sources, int(epochs), attacking) for attacking in (False, True))
    write_weights(Path(output), name, SHAPES, arrays)


if __name__ == "__main__":
    main(*sys.argv[1:])
