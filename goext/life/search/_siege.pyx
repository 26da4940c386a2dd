"""Putting a target under siege."""

from goext.core.platform cimport lowest_bit, popcount
from goext.life.search._local cimport MAX_NODES, around, fill, flood, lowest, reach_of, siege_key, sole_target
from goext.life.search._zones cimport closed, has_zones, joined_up

cdef enum:
    MOST_FALSE_EYES = 4  # in one space of the outskirts


cdef bint is_barren(const Graph* graph, Nodes space, Nodes eyes, Nodes target) noexcept nogil:
    """Whether all eye points of a space beside the target are false, though the target has an eye elsewhere."""
    cdef Nodes before = 0, rest, eye, fed = around(graph, target) & space
    while eyes != before:
        before = rest = eyes
        while rest:
            eye = lowest(rest)
            rest ^= eye
            if graph.near[lowest_bit(eye)] & space & ~flood(graph, (eyes | fed) & ~eye, space ^ eye):
                eyes ^= eye
    return not eyes


cdef bint besiege(const Graph* graph, const State* state, const Chains* chains, int least,
                  State* after) noexcept nogil:
    """Give the position under siege, if that leaves out `least` empty points or more. Nothing may be cut off."""
    cdef Nodes target = sole_target(state, chains), safe = state.safe[graph.attacker]
    cdef Nodes reached = reach_of(graph, safe)
    cdef Nodes inner = graph.points & ~safe & ~target, rest = inner & reached, outskirts = 0, space
    if not target or state.ko or state.waited or not has_zones(graph) or graph.size == MAX_NODES:
        return False
    while rest:
        space = flood(graph, lowest(rest), inner)
        rest &= ~space
        if not space & graph.ground[graph.defender] and popcount(space & ~reached) <= MOST_FALSE_EYES:
            outskirts |= space if is_barren(graph, space, space & ~reached, target) else 0
    if popcount(outskirts & state.empty) < least:
        return False
    after[0] = state[0]
    space = joined_up(graph, state.targets | target & around(graph, inner & ~outskirts), target)
    fill(graph, after, outskirts | target & ~space)
    after.besieged = True
    after.key ^= 0 if state.besieged else siege_key()
    return True


cdef Nodes siege_zone(const Graph* graph, const State* state, const Chains* chains, const State* after,
                      Nodes zone) noexcept nogil:
    """The zone of the attacker's win, from its zone under siege: it takes in the stones that shut the outskirts off."""
    cdef Nodes target = sole_target(state, chains), inside = graph.points & ~after.safe[graph.attacker]
    cdef Nodes reached = reach_of(graph, state.safe[graph.attacker])
    zone = zone & inside | joined_up(graph, target & (inside | ~reached), target)
    return closed(graph, state, chains, graph.attacker, zone)
