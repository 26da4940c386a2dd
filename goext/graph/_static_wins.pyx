"""Static wins: unconditional life, and the regions that go with it.

Dead stones count until they are captured, and endless play is a draw, so the winner must be able to clear its regions
in a finite number of moves without putting its life at risk. That asks a little more than Benson's algorithm does:

- A region is vital to a string only if all its points touch the string, the other side's stones included. Filling a
  liberty of those stones, or capturing them, then leaves a vital region.
- A region is owned if at most one of its points does not touch the living stones. The other side cannot make two eyes
  there, and each liberty that the owner fills, but for that point, is one more living stone.
"""

from libc.stdint cimport uint64_t

from goext.graph._bitboard cimport Grid, flood, has_several, lowest_point, neighbors


cdef SafeArea safe_area(const Grid* grid, uint64_t own) noexcept nogil:
    cdef SafeArea safe = SafeArea(0, 0)
    cdef uint64_t rest = grid.full & ~own, alive, left, string, near, vital, region, inner
    cdef uint64_t small = rest & ~flood(grid, ~neighbors(grid, own), rest)
    if not has_several(small) or flood(grid, lowest_point(small), small) == small:
        return safe
    alive = left = flood(grid, neighbors(grid, small), own)
    while left:
        string = flood(grid, lowest_point(left), own)
        left ^= string
        near = neighbors(grid, string)
        vital = small & ~flood(grid, ~near, small)
        if flood(grid, lowest_point(vital), vital) == vital:  # fewer than two regions
            alive ^= string
            if near & small:
                small &= ~flood(grid, near, small)
                left = alive if has_several(small) else 0
                alive = left
    if alive:
        rest = grid.full & ~alive
        inner = rest & ~neighbors(grid, alive)
        safe = SafeArea(alive, grid.full)
        while has_several(inner):
            region = flood(grid, lowest_point(inner), rest)
            if has_several(region & inner):
                safe.area &= ~region
            inner &= ~region
    return safe


cdef uint64_t clearing_move(const Grid* grid, SafeArea safe, uint64_t own, uint64_t other) noexcept nogil:
    """The point that goes on with capturing the intruders in a safe area, or 0 when there are none."""
    cdef uint64_t liberties = neighbors(grid, other & safe.area) & ~(own | other)
    cdef uint64_t connected = liberties & neighbors(grid, safe.stones)
    return lowest_point(connected if connected else liberties)
