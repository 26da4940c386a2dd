from libc.stdint cimport uint8_t

from goext.core.position cimport Position


# Fill `owners` (CELLS bytes) with the colour that holds each point however often it passes, or EMPTY. A stone
# that is marked with its own colour is unconditionally alive, and one marked with the other colour is dead.
# `suicide` says whether the rules let a player take several stones of their own.
cdef void position_unconditional(const Position* position, bint suicide, uint8_t* owners) noexcept nogil
