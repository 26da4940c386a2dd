"""Self-play of many games at once with a plain NumPy policy, which learns from the results by REINFORCE.

The policy is one 3x3 convolution over a few planes. Put a network in its place for more.
"""

import numpy as np

import goext

SIZE, GAMES, ROUNDS, RATE = 5, 128, 6, 30.0
PLANES = ["own_0", "opponent_0", "liberties_1"]
rng = np.random.default_rng(0)


def features(boards):
    """[game, action, feature]: what lies around each point. The pass has a feature of its own."""
    padded = np.pad(boards.planes(PLANES), [(0, 0), (0, 0), (1, 1), (1, 1)], constant_values=1)
    around = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), axis=(2, 3)).transpose(0, 2, 3, 1, 4, 5)
    table = np.zeros((len(boards), SIZE * SIZE + 1, 9 * len(PLANES) + 1), np.float32)
    table[:, :-1, :-1] = around.reshape(len(boards), SIZE * SIZE, -1)
    table[:, -1, -1] = 1
    return table


def play_games(boards, black, white):
    """Play every game to its end. Returns Black's results, and each game's gradient towards Black's winning."""
    gradients = np.zeros((len(boards), len(black)), np.float32)
    boards.reset()
    for turn in range(boards.move_limit):
        table = features(boards)
        logits = np.where(boards.legal_mask(), table @ (white if turn % 2 else black), -np.inf)
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        actions = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)  # a sample; a finished game can only pass
        chosen = table[np.arange(len(boards)), actions]
        gradients += boards.to_play[:, None] * (chosen - (chances[:, None] @ table)[:, 0])
        boards.play(actions)
    return np.sign(boards.scores()), gradients / boards.move_limit


boards = goext.Boards(GAMES, SIZE, rules="chinese", komi=0.5)
weights = untrained = np.zeros(9 * len(PLANES) + 1, np.float32)
for _ in range(ROUNDS):
    results, gradients = play_games(boards, weights, weights)
    weights = weights + RATE * (results - results.mean()) @ gradients / GAMES

results, _ = play_games(boards, untrained, weights)
print(f"After {ROUNDS * GAMES:,} games of self-play, White beats random play in {np.mean(results < 0):.0%} of games.")
print(boards[0])
