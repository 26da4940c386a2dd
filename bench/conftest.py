from pathlib import Path

import pytest

import goext


@pytest.fixture(scope="session")
def paths():
    found = sorted(path for path in Path("/usr/share/goban").glob("*") if path.suffix in (".sgf", ".mgt"))
    if not found:
        pytest.skip("the game records are not installed (Debian package goban-original-games)")
    return found


@pytest.fixture(scope="session")
def games(paths):
    """Those that every peer can play: even, with alternating moves, no pass and no warning."""

    def is_plain(game):
        turns = all(color == 1 + n % 2 and move is not goext.PASS for n, (color, move) in enumerate(game.moves))
        return turns and game.width == 19 and not game.setups and not game.warnings

    return list(filter(is_plain, map(goext.read_sgf, paths)))
