"""The limits of playouts and of the player."""

# Playouts in one call of run_playouts.
MAX_PLAYOUTS = 10**12

# Playouts for one move of the player, whose tree counts in 32 bits.
MAX_MOVE_PLAYOUTS = 1 << 30

# Threads in one call of run_playouts.
MAX_PLAYOUT_THREADS = 1024

# A playout is cut off once it has placed this many stones for each point of the board, which ends long cycles.
MAX_PLAYOUT_STONES_PER_POINT = 3

# The least memory for the player's tree: room for the root's moves on the largest board, and a few replies.
MIN_TREE_BYTES = 1 << 16

# The most memory for the player's tree, whose nodes have 32-bit numbers.
MAX_TREE_BYTES = 1 << 36
