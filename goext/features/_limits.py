"""The limits of training data."""

MAX_SHARD_GAME_MOVES = 20_000  # moves of one game in a shard: its planes are held in memory at once
