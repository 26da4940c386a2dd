"""The limits of training data."""

MAX_SHARD_GAME_MOVES = 20_000  # moves of one game in a shard: its planes are held in memory at once

# Games in one Boards. Each takes about 28 kB of address space.
MAX_BOARDS = 1 << 24

# The move limit of a Boards.
MAX_BOARDS_MOVES = 1_000_000

# Threads of one Boards.
MAX_BOARDS_THREADS = 1024
