"""Random playouts, the final score of a game, and a Monte Carlo player."""

from goext.playout._arguments import Policy
from goext.playout._player import Candidate, Choice, Player
from goext.playout._playouts import Playouts, playout_moves, run_playouts
from goext.playout._score import FinalScore, final_score

__all__ = [
    "Candidate",
    "Choice",
    "FinalScore",
    "Player",
    "Playouts",
    "Policy",
    "final_score",
    "playout_moves",
    "run_playouts",
]
