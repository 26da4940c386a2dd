"""Static wins: unconditional life, and the regions that go with it.

Dead stones count until they are captured, and endless play is a draw, so the winner must be able to clear its regions
in a finite number of moves without putting its life at risk. That asks a little more than Benson's algorithm does:

- A region is vital to a string only if all its points touch the string, the other side's stones included. Filling a
  liberty of those stones, or capturing them, then leaves a vital region.
- A region is owned if at most one of its points does not touch the living stones. The other side cannot make two eyes
  there, and each liberty that the owner fills, but for that point, is one more living stone.
"""

from libc.stdint cimport uint64_t

from goext.graph._bitboard cimport Grid, beside, first, flood, several


cdef Holding unconditional(const Grid* grid, uint64_t own) noexcept nogil:
    cdef Holding holding = Holding(0, 0)
    cdef uint64_t rest = grid.full & ~own, alive, left, string, near, vital, region, inner
    cdef uint64_t small = rest & ~flood(grid, ~beside(grid, own), rest)
    if not several(small) or flood(grid, first(small), small) == small:
        return holding
    alive = left = flood(grid, beside(grid, small), own)
    while left:
        string = flood(grid, first(left), own)
        left ^= string
        near = beside(grid, string)
        vital = small & ~flood(grid, ~near, small)
        if flood(grid, first(vital), vital) == vital:  # fewer than two regions
            alive ^= string
            if near & small:
                small &= ~flood(grid, near, small)
                left = alive if several(small) else 0
                alive = left
    if alive:
        rest = grid.full & ~alive
        inner = rest & ~beside(grid, alive)
        holding = Holding(alive, grid.full)
        while several(inner):
            region = flood(grid, first(inner), rest)
            if several(region & inner):
                holding.area &= ~region
            inner &= ~region
    return holding


cdef uint64_t clearing_move(const Grid* grid, Holding holding, uint64_t own, uint64_t other) noexcept nogil:
    """The point that goes on with capturing the intruders in a holding, or 0 when there are none."""
    cdef uint64_t liberties = beside(grid, other & holding.area) & ~(own | other)
    cdef uint64_t connected = liberties & beside(grid, holding.stones)
    return first(connected if connected else liberties)
