"""First proof numbers for a Go position. They steer the search, and have no say in a result.

The weights were fitted to the node counts of proofs on boards from 5x3 to 5x5.
"""

from libc.math cimport exp2f
from libc.stdint cimport uint64_t

from goext.graph._bitboard cimport Grid, beside, count, first, flood, several
from goext.graph._go_state cimport Go, stones_of
from goext.graph._rules cimport Sketch
from goext.graph._settled cimport Holding


cdef struct Weights:
    float stone
    float inner_stone  # off the edge
    float liberty
    float reach  # an empty point within two steps
    float eye
    float held  # a point of the unconditional holding
    float group  # the Euler number
    float string
    float room  # a point away from the other side's stones, with another next to it
    float atari[2]  # by whether its owner is to move
    float stone_in_atari[2]


# The player who must win needs one solid shape; the other does better to spread.
cdef Weights ATTACKER = Weights(0.25, 0.75, 0.3, 0.05, 1.45, 0.35, -2.8, -0.85, -0.22, [-1.8, -0.4], [-1.5, -0.55])
cdef Weights DEFENDER = Weights(0.6, 0.85, 0.55, 0.3, 1.2, 0.75, -1.05, -0.2, -0.06, [-0.75, -0.2], [-1.6, -0.35])


cdef inline int euler_number(const Grid* grid, uint64_t stones) noexcept nogil:
    """Groups less the regions that they enclose, with diagonal neighbours as one group."""
    cdef uint64_t up = stones >> grid.width, right = (stones >> 1) & grid.not_right
    cdef uint64_t across = stones & right, corner = right >> grid.width
    cdef uint64_t diagonal = stones & corner & ~right & ~up | right & up & ~stones & ~corner
    return count(stones) - count(across) - count(stones & up) + count(across & across >> grid.width) - count(diagonal)


cdef inline float strength(
    const Grid* grid, uint64_t own, uint64_t other, Holding holding, bint to_play, const Weights* weights
) noexcept nogil:
    cdef uint64_t empty = grid.full & ~(own | other), left = own & ~holding.stones, string, liberties
    cdef uint64_t near = beside(grid, own) & empty, room = grid.full & ~(other | beside(grid, other))
    cdef uint64_t inner = grid.not_left & grid.not_right & grid.full << grid.width & grid.full >> grid.width
    cdef float total = (
        weights.stone * count(own)
        + weights.inner_stone * count(own & inner)
        + weights.liberty * count(near)
        + weights.reach * count(near | beside(grid, near) & empty)
        + weights.eye * min(count(empty & ~beside(grid, grid.full & ~own)), 2)
        + weights.held * count(holding.area)
        + weights.group * euler_number(grid, own)
        + weights.room * count(room & beside(grid, room))
    )
    while left:
        string = flood(grid, first(left), own)
        left ^= string
        liberties = beside(grid, string) & empty
        total += weights.string
        if not several(liberties):
            total += weights.atari[to_play] + weights.stone_in_atari[to_play] * count(string)
        elif not several(liberties & (liberties - 1)):
            total -= 0.13 * count(string)
    return total


cdef inline float work(float bits) noexcept nogil:
    return exp2f(min(max(bits, <float>-30), <float>40))


cdef void estimate_work(
    const Grid* grid, const Go* go, const Holding* holdings, int aim, int needed, Sketch* sketch
) noexcept nogil:
    """`holdings` are by colour, and `aim` wins with `needed` points."""
    cdef uint64_t own = stones_of(go, aim), other = stones_of(go, 3 - aim)
    cdef bint attacks = go.to_play == aim
    cdef int unsettled = count(grid.full & ~(own | other | holdings[1].area | holdings[2].area))
    cdef int out_of_reach = max(0, needed - count(own | beside(grid, own)))
    cdef float lead = (
        strength(grid, own, other, holdings[aim], attacks, &ATTACKER)
        - strength(grid, other, own, holdings[3 - aim], not attacks, &DEFENDER)
        + (1.1 + 1.7 * go.passes if attacks else -1.1 - 0.65 * go.passes)
        - 0.6 * (2 * needed - grid.area)
    )
    sketch.proof = 0.04 + work(0.54 * unsettled - 0.52 * lead + 0.3 * out_of_reach + (0 if attacks else 2.6))
    sketch.disproof = 0.013 + work(0.26 * unsettled + 0.41 * lead + (6.6 if attacks else 3.7))
