"""The limits of the GTP engine."""

MAX_GTP_LINE = 1 << 16  # bytes in one command; a longer one gets an error reply
MAX_GTP_KOMI = 1000  # points, either way
