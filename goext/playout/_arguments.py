"""Checks on the arguments that playouts, the player and the scorer share."""

import enum
import math
import operator
import os
from numbers import Real
from reprlib import repr as brief
from typing import Any

from goext._board import Board
from goext._errors import ArgumentError, LimitError


class Policy(enum.StrEnum):
    """How a playout chooses its moves."""

    LIGHT = "light"  # evenly among the legal moves that fill no eye of the player's own
    TACTICAL = "tactical"  # replies to ataris and shapes first, and no needless self-atari


def is_tactical(policy: Policy | str) -> bool:
    if not isinstance(policy, str):
        raise TypeError(f"policy must be a Policy or its name, not {type(policy).__name__}")
    if policy not in tuple(Policy):
        raise ArgumentError(f"policy must be one of {', '.join(Policy)}, not {brief(policy)}")
    return policy == Policy.TACTICAL


def as_board(board: Board) -> Board:
    if not isinstance(board, Board):
        raise TypeError(f"board must be a Board, not {type(board).__name__}")
    return board


def as_count(value: Any, name: str, least: int, limit: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an int, not {type(value).__name__}")
    count = operator.index(value)
    if count < least:
        raise ArgumentError(f"{name} must be at least {least:,}")
    if count > limit:
        raise LimitError(f"{name} is past the limit of {limit:,}")
    return count


def as_number(value: Any, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    try:
        number = float(value)
    except OverflowError:
        number = math.inf
    if not math.isfinite(number):
        raise ArgumentError(f"{name} must be a finite number, not {number}")
    return number


def as_seed(seed: int | None) -> int:
    """64 bits: those of any int, or fresh ones for None."""
    if seed is None:
        return int.from_bytes(os.urandom(8))
    if not hasattr(seed, "__index__"):
        raise TypeError(f"seed must be an int or None, not {type(seed).__name__}")
    return operator.index(seed) % 2**64
