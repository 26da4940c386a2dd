"""Life and death: unconditional life, local problems, the solver and its proofs."""

from goext.core.benson import unconditional_life, unconditional_owners
from goext.life._books import BookProblem, Review, answer_lines, check_answers, read_problem
from goext.life._solution import Solution
from goext.life._solver import Finding, Solver, race, solve
from goext.life.problem._conditions import Against, Alive, AlsoTarget, Condition, Ground, Linked, OutsideLiberties
from goext.life.problem._errors import CacheFileError, FramingError, ProofError
from goext.life.problem._values import Bound, Bounds, Goal, Question, Status
from goext.life.racing._race import Race, RaceEstimate
from goext.life.search._table import LocalCache
from goext.life.solving._answers import Try

__all__ = [
    "Against",
    "Alive",
    "AlsoTarget",
    "BookProblem",
    "Bound",
    "Bounds",
    "CacheFileError",
    "Condition",
    "Finding",
    "FramingError",
    "Goal",
    "Ground",
    "Linked",
    "LocalCache",
    "OutsideLiberties",
    "ProofError",
    "Question",
    "Race",
    "RaceEstimate",
    "Review",
    "Solution",
    "Solver",
    "Status",
    "Try",
    "answer_lines",
    "check_answers",
    "race",
    "read_problem",
    "solve",
    "unconditional_life",
    "unconditional_owners",
]
