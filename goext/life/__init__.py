"""Life and death: unconditional life, local problems, the solver and its proofs."""

from goext.life._benson import unconditional_life, unconditional_owners
from goext.life._conditions import Alive, AlsoTarget, Condition, Ground, Linked, OutsideLiberties
from goext.life._errors import FramingError, ProofError
from goext.life._solution import Solution
from goext.life._solver import Solver, solve
from goext.life._table import LocalCache
from goext.life._values import Bound, Bounds, Goal, Status

__all__ = [
    "Alive",
    "AlsoTarget",
    "Bound",
    "Bounds",
    "Condition",
    "FramingError",
    "Goal",
    "Ground",
    "Linked",
    "LocalCache",
    "OutsideLiberties",
    "ProofError",
    "Solution",
    "Solver",
    "Status",
    "solve",
    "unconditional_life",
    "unconditional_owners",
]
