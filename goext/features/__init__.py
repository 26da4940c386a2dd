"""Positions and moves as NumPy arrays, for training."""

from goext.features._planes import DEFAULT_PLANES, PLANES, feature_planes, next_moves
from goext.features._symmetry import transform_moves, transform_planes

__all__ = ["DEFAULT_PLANES", "PLANES", "feature_planes", "next_moves", "transform_moves", "transform_planes"]
