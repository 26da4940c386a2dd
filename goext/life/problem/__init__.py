"""What a local problem is: its conditions, its frame on the board, and its key."""
