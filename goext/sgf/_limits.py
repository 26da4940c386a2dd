"""The limits of SGF reading."""

MAX_GAME_BYTES = 32 << 20  # one game with its variations and comments; a collection may be any size
MAX_GAME_NODES = 500_000  # nodes in one game's tree
MAX_GAME_VALUES = 2_000_000  # property values in one game's tree
MAX_GAME_WARNINGS = 100  # warnings kept for one game; the rest are left out
MAX_ARCHIVE_DEPTH = 4  # layers of archives and compression around a game; a .tar.gz is two
MAX_ARCHIVE_EXPANSION = 1000  # bytes unpacked for each byte of a file, beyond twice MAX_GAME_BYTES
MAX_ARCHIVE_HEADER_BYTES = 1 << 20  # the name and attributes of one member of a tar archive
