from goext.graph._bitboard cimport Grid, count
from goext.graph._static_wins cimport SafeArea


cdef class GoBoard:
    cdef Grid grid
    cdef readonly double komi
    cdef int needed[3]  # by colour: the fewest points that win when the other side has all the rest


cdef inline bint is_won(GoBoard board, SafeArea attackers, int attacker) noexcept nogil:
    return attackers.stones and count(attackers.area) >= board.needed[attacker]
