import os
import tempfile
from pathlib import Path

import pytest


@pytest.fixture
def memory_path():
    """A folder in memory where there is one, for tests that would spend their time waiting for the disk."""
    with tempfile.TemporaryDirectory(dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else None) as folder:
        yield Path(folder)
