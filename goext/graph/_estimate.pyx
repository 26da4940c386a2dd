"""First proof numbers for a Go position. They steer the search, and have no say in a result."""

from libc.math cimport exp2f
from libc.stdint cimport uint64_t

from goext.graph._bitboard cimport Grid, count, euler_number, flood, has_several, lowest_point, neighbors
from goext.graph._go_state cimport Go, stones_of
from goext.graph._parameters cimport Parameters, Weights, WorkModel, parameters
from goext.graph._rules cimport Sketch
from goext.graph._static_wins cimport SafeArea

cdef Parameters FITTED = parameters()


cdef inline float strength(
    const Grid* grid, uint64_t own, uint64_t other, SafeArea safe, bint to_play, const Weights* weights
) noexcept nogil:
    cdef uint64_t empty = grid.full & ~(own | other), left = own & ~safe.stones, string, liberties
    cdef uint64_t near = neighbors(grid, own) & empty, room = grid.full & ~(other | neighbors(grid, other))
    cdef float total = (
        weights.stone * count(own)
        + weights.inner_stone * count(own & grid.inner)
        + weights.liberty * count(near)
        + weights.reach * count(near | neighbors(grid, near) & empty)
        + weights.eye * min(count(empty & ~neighbors(grid, grid.full & ~own)), 2)
        + weights.safe_point * count(safe.area)
        + weights.group * euler_number(grid, own)
        + weights.room * count(room & neighbors(grid, room))
    )
    while left:
        string = flood(grid, lowest_point(left), own)
        left ^= string
        liberties = neighbors(grid, string) & empty
        total += weights.string
        if not has_several(liberties):
            total += weights.atari[to_play] + weights.stone_in_atari[to_play] * count(string)
        elif not has_several(liberties & (liberties - 1)):
            total += weights.stone_with_two_liberties * count(string)
    return total


cdef inline float work(const WorkModel* model, int unsettled, float lead, int far, bint attacks) noexcept nogil:
    cdef float bits = (model.unsettled_point * unsettled + model.lead * lead + model.point_out_of_reach * far
                       + model.base[attacks])
    return model.least + exp2f(min(max(bits, <float>-30), <float>40))


cdef void estimate_work(
    const Grid* grid, const Go* go, const SafeArea* safe_areas, int aim, int needed, Sketch* sketch
) noexcept nogil:
    """`safe_areas` are by colour, and `aim` wins with `needed` points."""
    cdef uint64_t own = stones_of(go, aim), other = stones_of(go, 3 - aim)
    cdef bint attacks = go.to_play == aim
    cdef const Weights* mover = &FITTED.attacker if attacks else &FITTED.defender
    cdef int unsettled = count(grid.full & ~(own | other | safe_areas[1].area | safe_areas[2].area))
    cdef int out_of_reach = max(0, needed - count(own | neighbors(grid, own)))
    cdef float lead = (
        strength(grid, own, other, safe_areas[aim], attacks, &FITTED.attacker)
        - strength(grid, other, own, safe_areas[3 - aim], not attacks, &FITTED.defender)
        + (1 if attacks else -1) * (mover.turn + mover.turn_after_pass * go.passes)
        - FITTED.margin * (2 * needed - grid.area)
    )
    sketch.proof = work(&FITTED.proof, unsettled, lead, out_of_reach, attacks)
    sketch.disproof = work(&FITTED.disproof, unsettled, lead, out_of_reach, attacks)
