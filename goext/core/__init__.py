"""What the engines share. The .pxd and .h files here ship, for other modules to cimport: see docs/cython.md."""

from pathlib import Path

__all__ = ["get_include"]


def get_include() -> str:
    """The folder for `include_dirs`, to build a Cython module that cimports from goext.core."""
    return str(Path(__file__).parents[2])
