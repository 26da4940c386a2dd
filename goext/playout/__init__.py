"""Random playouts, the final score of a game, and a Monte Carlo player."""

from goext.playout._arguments import Policy
from goext.playout._playouts import Playouts, playout_moves, run_playouts

__all__ = ["Playouts", "Policy", "playout_moves", "run_playouts"]
