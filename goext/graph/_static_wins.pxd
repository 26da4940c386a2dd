from libc.stdint cimport uint64_t

from goext.graph._bitboard cimport Grid, count


cdef struct SafeArea:
    uint64_t stones  # which cannot be captured
    uint64_t area  # those stones, and the regions that they can clear of the other side


cdef SafeArea safe_area(const Grid* grid, uint64_t own) noexcept nogil
cdef uint64_t clearing_move(const Grid* grid, SafeArea safe, uint64_t own, uint64_t other) noexcept nogil


cdef inline int static_plies(const Grid* grid, uint64_t living_stones) noexcept nogil:
    """Each of the winner's stones on the way, and each of the loser's outside its area, takes four plies."""
    return 8 * (grid.area - count(living_stones)) + 4
