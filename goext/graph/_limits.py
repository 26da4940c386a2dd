"""The limits of the game graph."""

MAX_GRAPH_AREA = 64  # points on a Go board that is solved in a graph
MAX_GRAPH_KOMI = 1000  # points, either way
MAX_STATE_BYTES = 16_384  # one encoded state of a user's game
MAX_STATE_MOVES = 4096  # moves in one state of a user's game
MAX_TRANSFORMATIONS = 255  # images of one state of a user's game
MAX_GRAPH_DESCRIPTION = 65_536  # bytes in a game's name and settings, as JSON
MIN_SEGMENT_BYTES = 4096
MAX_SEGMENT_BYTES = 1 << 31  # also the default
MAX_SEGMENTS = 30_000  # each is one memory mapping, of which Linux allows a process about 65,000
