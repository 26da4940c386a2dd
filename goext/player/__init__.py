"""A Monte Carlo player."""

from goext.player._player import Candidate, Choice, Player

__all__ = ["Candidate", "Choice", "Player"]
