"""What the solver found, with all that it assumed."""

from dataclasses import dataclass, field
from typing import Any

from goext._board import Board
from goext._types import Color, Move, Point
from goext.life._checker import check_proof
from goext.life._conditions import Condition
from goext.life._errors import ProofError
from goext.life._grid import Grid, mask_of
from goext.life._lines import Line
from goext.life._problem import Problem
from goext.life._prover import build_proof
from goext.life._values import Claim, Status


@dataclass(frozen=True, slots=True, repr=False)
class Solution:
    """The status of a target, with `board.to_play` moving first."""

    status: Status
    move: Move | None
    target: Point
    region: tuple[Point, ...]
    conditions: tuple[Condition, ...]
    plies: int = field(compare=False)
    nodes: int = field(compare=False)
    first_threat: Color | None
    complete: bool
    line: Line = field(compare=False)
    _board: Board = field(hash=False)
    _claims: tuple[Claim, ...] = field(compare=False)

    def __repr__(self) -> str:
        move = "" if self.move is None else f", {self._board.to_play} plays {self.move}"
        return f"<Solution: {self.target} is {self.status}{move}{'' if self.complete else ', incomplete'}>"

    @property
    def board(self) -> Board:
        """A copy of the position that was solved."""
        return self._board.copy()

    @property
    def defender(self) -> Color:
        """The colour of the target."""
        return self._board.string(self.target).color

    def verify(self) -> bool:
        """Build the proof and check it against every legal reply. Returns True, or raises ProofError."""
        if self.status is Status.UNKNOWN:
            raise ProofError("the status is unknown, so there is no proof to check")
        problem = self._problem()
        for claim in self._claims:
            check_proof(problem, claim, build_proof(problem, claim))
        return True

    def _problem(self) -> Problem:
        return Problem(self._board, Grid(self._board), self.target, mask_of(self.region), self.conditions)

    def _repr_svg_(self) -> Any:
        return self._board._repr_svg_()
