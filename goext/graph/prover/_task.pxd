# What the prover tries to prove: that one player, the attacker, reaches a static win without ever passing.

from goext.graph._bitboard cimport count
from goext.graph._go_board cimport GoBoard
from goext.graph._static_wins cimport SafeArea

cdef enum:
    MAX_MOVES = 65


cdef inline bint is_lost(GoBoard board, SafeArea defenders, int attacker) noexcept nogil:
    return defenders.stones and count(defenders.area) > board.grid.area - board.needed[attacker]
