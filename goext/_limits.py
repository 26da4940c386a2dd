"""The limits of the board, and those that several packages share."""

MAX_SIDE = 25  # points along one side of a board: as many as a GTP vertex can name
MAX_DIAGRAM_LENGTH = 100_000  # characters in the text of one diagram
MAX_CACHE_BYTES = 1 << 40  # of any one cache
MAX_JOBS = 4096  # workers of one batch
