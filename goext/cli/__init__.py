"""The `goext` command."""

from goext.cli._main import main

__all__ = ["main"]
