import os
import shutil
import signal
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def gnugo():
    """The command that starts GNU Go as a GTP engine."""
    program = shutil.which("gnugo", path=os.environ.get("PATH", "") + os.pathsep + "/usr/games")
    if program is None:
        pytest.skip("GNU Go is not installed (Debian package gnugo)")
    return [program, "--mode", "gtp"]


@pytest.fixture(scope="session")
def records():
    """The paths of 596 professional games."""
    paths = sorted(path for path in Path("/usr/share/goban").glob("*") if path.suffix in (".sgf", ".mgt"))
    if not paths:
        pytest.skip("the game records are not installed (Debian package goban-original-games)")
    return paths


def pytest_configure():
    # A shell starts a background job with Ctrl-C ignored, and the tests that send one would then never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_runtest_setup(item):
    if item.get_closest_marker("unsanitized") and "asan" in os.environ.get("LD_PRELOAD", ""):
        pytest.skip("not run under AddressSanitizer")
