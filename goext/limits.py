"""Every limit of goext, for reading only: to assign to one changes nothing. docs/limits.md says what each means."""

from goext._limits import MAX_CACHE_BYTES, MAX_DIAGRAM_LENGTH, MAX_JOBS, MAX_SIDE
from goext.features._limits import MAX_SHARD_GAME_MOVES
from goext.graph._limits import (
    MAX_GRAPH_AREA,
    MAX_GRAPH_DESCRIPTION,
    MAX_GRAPH_KOMI,
    MAX_SEGMENT_BYTES,
    MAX_SEGMENTS,
    MAX_STATE_BYTES,
    MAX_STATE_MOVES,
    MAX_TRANSFORMATIONS,
    MIN_SEGMENT_BYTES,
)
from goext.gtp._limits import MAX_GTP_KOMI, MAX_GTP_LINE
from goext.life.problem._limits import MAX_PLIES, MAX_PROOF_POSITIONS, MAX_REGION, MAX_THREATS, MIN_LOCAL_CACHE_BYTES
from goext.playout._limits import (
    MAX_MOVE_PLAYOUTS,
    MAX_PLAYOUT_STONES_PER_POINT,
    MAX_PLAYOUT_THREADS,
    MAX_PLAYOUTS,
    MAX_TREE_BYTES,
    MIN_TREE_BYTES,
)
from goext.reading._limits import MAX_EFFORT
from goext.sgf._limits import (
    MAX_ARCHIVE_DEPTH,
    MAX_ARCHIVE_EXPANSION,
    MAX_ARCHIVE_HEADER_BYTES,
    MAX_GAME_BYTES,
    MAX_GAME_NODES,
    MAX_GAME_VALUES,
    MAX_GAME_WARNINGS,
)

__all__ = [
    "MAX_ARCHIVE_DEPTH",
    "MAX_ARCHIVE_EXPANSION",
    "MAX_ARCHIVE_HEADER_BYTES",
    "MAX_CACHE_BYTES",
    "MAX_DIAGRAM_LENGTH",
    "MAX_EFFORT",
    "MAX_GAME_BYTES",
    "MAX_GAME_NODES",
    "MAX_GAME_VALUES",
    "MAX_GAME_WARNINGS",
    "MAX_GRAPH_AREA",
    "MAX_GRAPH_DESCRIPTION",
    "MAX_GRAPH_KOMI",
    "MAX_GTP_KOMI",
    "MAX_GTP_LINE",
    "MAX_JOBS",
    "MAX_MOVE_PLAYOUTS",
    "MAX_PLAYOUTS",
    "MAX_PLAYOUT_STONES_PER_POINT",
    "MAX_PLAYOUT_THREADS",
    "MAX_PLIES",
    "MAX_PROOF_POSITIONS",
    "MAX_REGION",
    "MAX_SEGMENTS",
    "MAX_SEGMENT_BYTES",
    "MAX_SHARD_GAME_MOVES",
    "MAX_SIDE",
    "MAX_STATE_BYTES",
    "MAX_STATE_MOVES",
    "MAX_THREATS",
    "MAX_TRANSFORMATIONS",
    "MAX_TREE_BYTES",
    "MIN_LOCAL_CACHE_BYTES",
    "MIN_SEGMENT_BYTES",
    "MIN_TREE_BYTES",
]
