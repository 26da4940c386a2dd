"""Life and death: unconditional life, local problems, the solver and its proofs."""

from goext.life._benson import unconditional_life, unconditional_owners

__all__ = ["unconditional_life", "unconditional_owners"]
