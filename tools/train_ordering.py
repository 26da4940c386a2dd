"""Train the solver's move ordering (goext/life/_policy.pyx) on samples from collect_ordering.py. Needs PyTorch.

python tools/train_ordering.py goext/life/_ordering.bin EPOCHS SAMPLES.npz...
"""

import sys
from pathlib import Path

import numpy as np
import torch

FEATURES, HIDDEN, POOLED, ROW_SCALE, CHOICE_SCALE = 512, 48, 16, 64, 256
BATCH, POOL_SCALE = 512, 0.125


class Network(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.rows = torch.nn.Parameter(torch.randn(FEATURES, HIDDEN) * 0.1)
        self.choice = torch.nn.Parameter(torch.randn(HIDDEN) * 0.2)
        self.pooling = torch.nn.Linear(HIDDEN, POOLED)
        self.despair = torch.nn.Parameter(torch.randn(POOLED) * 0.2)

    def forward(self, features, owners, size):
        """The logit of each move, against "no move wins" in the position that `owners` gives for it."""
        present = torch.zeros(len(features), FEATURES).scatter_add_(1, features, torch.ones(features.shape))
        layer = torch.relu(present @ self.rows)
        totals = torch.zeros(size, HIDDEN).index_add_(0, owners, layer)
        return layer @ self.choice - (torch.relu(self.pooling(totals * POOL_SCALE)) @ self.despair)[owners]

    def packed(self):
        """As the struct Network."""
        parts = [
            (self.rows * ROW_SCALE).round().clamp(-1000, 1000).short(),
            (self.choice * CHOICE_SCALE).round().short(),
            self.pooling.weight.T * POOL_SCALE / ROW_SCALE,
            self.pooling.bias,
            self.despair,
        ]
        return b"".join(part.detach().contiguous().numpy().tobytes() for part in parts)


def train(data, side, epochs):
    starts = np.cumsum(data["counts"]) - data["counts"]
    chosen = np.flatnonzero(data["attacking"] == side)
    network, dice = Network(), np.random.default_rng(0)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.01)
    batches = len(chosen) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.02, total_steps=epochs * batches, pct_start=0.1)
    for epoch in range(epochs):
        total = 0.0
        for batch in dice.permutation(chosen)[: batches * BATCH].reshape(batches, BATCH):
            counts, labels = data["counts"][batch], data["labels"][batch]
            firsts, owners = np.cumsum(counts) - counts, np.repeat(np.arange(BATCH), counts)
            features = data["features"][(starts[batch] - firsts)[owners] + np.arange(len(owners))]
            owners = torch.from_numpy(owners)
            logits = network(torch.from_numpy(features.astype(np.int64)), owners, BATCH).clamp(-30, 30)
            sums = torch.ones(BATCH).index_add_(0, owners, logits.exp())
            losses = sums.log() - logits[firsts + np.maximum(labels, 0)] * torch.from_numpy(labels >= 0)
            weights = torch.from_numpy(np.minimum(data["plies"][batch], 12) + 3.0).float()  # deep mistakes cost more
            loss = (losses * weights).sum() / weights.sum()
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
            total += loss.item()
        print(f"{'attacker' if side else 'defender'}, epoch {epoch + 1}: loss {total / batches:.4f}", flush=True)
    return network.packed()


def main(output, epochs, *sources):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    files = [np.load(source) for source in sources]
    data = {name: np.concatenate([file[name] for file in files]) for name in files[0]}
    Path(output).write_bytes(train(data, False, int(epochs)) + train(data, True, int(epochs)))


if __name__ == "__main__":
    main(*sys.argv[1:])
