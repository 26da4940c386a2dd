"""The count of a finished game."""

from goext.score._score import FinalScore, final_score

__all__ = ["FinalScore", "final_score"]
