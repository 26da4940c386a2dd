"""Train the reader's networks on its own reading: python tools/reader/train.py QUESTIONS.jsonl COUNT [WEIGHTS.bin]

It reads COUNT questions that are not kept aside, further than usual, and samples the plies of those reads. Run it again
to sample with what it has learned. The order of moves changes no outcome; the odds do, so tune afterwards.
"""

import random
import sys
from pathlib import Path

import numpy as np
from label import FURTHER
from questions import Question, load

from goext import Reader
from goext.core._weights import write_weights
from goext.reading.search._weights import NETWORK, PATH, SHAPES, WEIGHTS

NETWORKS, ROWS, HIDDEN = SHAPES["rows"][1]
ODDS_NETWORKS, BATCH, STEPS = 6, 512, 3000
MIDDLING_PROOF = 50  # nodes
SAMPLE = np.dtype(
    [("rows", "u1", 53), *((name, "u1") for name in ("network", "budget", "allowance", "won", "move_won"))]
    + [("move", "u2"), ("nodes", "u4")]
)


def collect(questions: list[Question], parameters: dict, weights: bytes) -> np.ndarray:
    reader, chunks = Reader(node_limit=3000), []
    reader._fit(parameters, weights)
    for question in questions:
        chunks.append(reader._sample(question.board, question.routine, *(*question.points, None)[:2], 2)[1])
    samples = np.frombuffer(b"".join(chunks), SAMPLE)
    return samples[samples["nodes"] > 0]


def odds_loss(outputs: np.ndarray, batch: np.ndarray, defending: bool) -> tuple[float, np.ndarray]:
    """A logistic regression for the capture, and least squares for the logarithm of the nodes that it takes to show.

    A read that was cut short says nothing of the odds, and counts as a capture of that cost.
    """
    decided, captured = batch["won"] < 2, batch["won"] != defending
    excess = (outputs[:, 0] - np.log(batch["nodes"] / MIDDLING_PROOF)) * captured
    loss = np.mean((np.logaddexp(0, outputs[:, 1]) - captured * outputs[:, 1]) * decided)
    return loss, np.stack([0.2 * excess, (1 / (1 + np.exp(-outputs[:, 1])) - captured) * decided], 1)


def rank_loss(outputs: np.ndarray, batch: np.ndarray) -> tuple[float, np.ndarray]:
    """A Poisson regression: the logarithm of a move's wins for each node, where some move wins."""
    expected = np.exp(outputs[:, 1]) * np.minimum(batch["nodes"], 1000) ** 0.7
    loss = np.mean(expected - batch["move_won"] * outputs[:, 1])
    return loss, np.outer(np.minimum(expected - batch["move_won"], 10), (0, 1))


def train(network: int, samples: np.ndarray) -> np.ndarray:
    """The budget and the allowance are further inputs of the odds, and are then dropped."""
    rng, is_odds = np.random.default_rng(network), network < ODDS_NETWORKS
    samples = samples[(samples["network"] == network) & (samples["budget"] >= 6 if is_odds else samples["won"] > 0)]
    samples = samples[rng.permutation(len(samples))[: STEPS * BATCH // 2]]
    if len(samples) == 0:
        raise SystemExit(f"there are no samples for network {network}: read more questions")
    counts = np.zeros((len(samples), ROWS), np.uint8)
    for column in samples["rows"].T:
        counts[np.arange(len(samples)), column] += column > 0
    horizon = np.stack([np.minimum(samples["budget"] - 14.0, 0), samples["allowance"] - 4.0], 1).astype("f4") * is_odds
    values = [rng.normal(0, 0.05, (ROWS, HIDDEN)), rng.normal(0, 0.2, (HIDDEN, 2)) * (is_odds, 1), np.zeros((2, 2))]
    values = [value.astype("f4") for value in values]
    means, squares = [0 * value for value in values], [0 * value for value in values]
    steps, losses = min(STEPS, 12 * len(samples) // BATCH + 50), []
    for step in range(steps):
        batch = slice(start := rng.integers(max(len(samples) - BATCH, 1)), start + BATCH)
        inputs = counts[batch].astype("f4")
        hidden = np.maximum(inputs @ values[0], 0)
        outputs = np.clip(hidden @ values[1] + horizon[batch] @ values[2], -20, 20)
        shown = samples[batch]
        loss, error = odds_loss(outputs, shown, network >= 3) if is_odds else rank_loss(outputs, shown)
        losses.append(loss)
        error = error.astype("f4") / len(inputs)
        slopes = inputs.T @ (error @ values[1].T * (hidden > 0)), hidden.T @ error, horizon[batch].T @ error
        rate = 0.01 * min(step / 50, 1 - step / steps)
        for value, slope, mean, square in zip(values, slopes, means, squares, strict=True):  # AdamW
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            value -= rate * (mean / (np.sqrt(square) + 1e-5) + 0.05 * value)
    print(f"network {network}: {len(samples):,} samples, loss {np.mean(losses[-100:]):.3f}")
    rows = values[0] * (counts.max(0) > 0)[:, None]
    rows[-2:] = values[1].T
    return np.round(rows * 256).astype(np.int16)


def main(path: str, count: str, out: str = str(PATH)) -> None:
    questions = [question for question in load(path) if not question.aside]
    samples = collect(random.Random(1).sample(questions, min(int(count), len(questions))), FURTHER, WEIGHTS)
    rows = np.stack([train(network, samples) for network in range(NETWORKS)])
    write_weights(Path(out), NETWORK, SHAPES, rows.tobytes())


if __name__ == "__main__":
    main(*sys.argv[1:])
