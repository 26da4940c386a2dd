"""The errors of life and death."""

from goext._errors import ArgumentError, GoError


class FramingError(ArgumentError):
    """There is no telling which group a position is about. The message says what to pass."""


class ProofError(GoError):
    """A result has no proof, or its proof fails. The message names the line."""


class CacheFileError(GoError, ValueError):
    """A file is not a saved LocalCache, is damaged, or has a newer format. The message names it."""
