"""The two ends of a life-and-death line: unconditional life, and too little eye space."""

from goext.core.platform cimport lowest_bit, popcount
from goext.life.search._local cimport MAX_NODES, around, flood, lowest, reach_of, several, sole_target
from goext.life.search._zones cimport has_zones, joined_up

cdef enum:
    MOST_FALSE_EYES = 8  # with more eye points than this, none is examined


cdef Nodes lives_for_good(const Graph* graph, const State* state, const Chains* chains) noexcept nogil:
    """Benson's test on a target, with the defender's safe stones taken as alive. Returns the zone, or 0."""
    cdef Nodes own = state.stones[graph.defender], other = state.stones[graph.attacker]
    cdef Nodes space = (state.empty & graph.points) | other
    cdef Nodes fillable = space if graph.suicide else state.empty & graph.points
    cdef Nodes spoilt = graph.ground[graph.attacker] | state.safe[graph.attacker] | (fillable & ~around(graph, own))
    cdef Nodes eyes[MAX_NODES]
    cdef Nodes walls[MAX_NODES]
    cdef Nodes alive = own, before = 0, reach, zone, proved = 0
    cdef int count = 0, chain, eye, found
    if graph.pools | graph.links:
        spoilt |= around(graph, (state.empty & graph.pools) | (other & graph.links)) & other
    spoilt &= space
    if not several(space & ~spoilt & ~around(graph, spoilt)):
        return 0
    space &= ~flood(graph, spoilt, space)
    while space:
        eyes[count] = flood(graph, lowest(space), space)
        walls[count] = around(graph, eyes[count]) & own
        space &= ~eyes[count]
        count += 1
    if count < 2:
        return 0
    while alive != before and alive & state.targets:
        before = alive
        for chain in range(chains.first[1]):
            found, reach = 0, around(graph, chains.stones[chain])
            for eye in range(count):
                found += not (walls[eye] & ~alive) | (eyes[eye] & fillable & ~reach)
            if found < 2:
                alive &= ~chains.stones[chain]
    zone = alive & state.targets
    zone = lowest(zone)
    while zone & own & ~state.safe[graph.defender] & ~proved:
        chain = chains.at[lowest_bit(zone & own & ~state.safe[graph.defender] & ~proved)]
        proved |= chains.stones[chain]
        found, reach = 0, around(graph, chains.stones[chain])
        for eye in range(count):
            if found < 2 and not (walls[eye] & ~alive) | (eyes[eye] & fillable & ~reach):
                zone |= eyes[eye] | walls[eye]
                found += 1
    for chain in range(chains.first[1] if has_zones(graph) else 0):
        if chains.stones[chain] & proved:
            zone |= joined_up(graph, zone & chains.stones[chain], chains.stones[chain])
    return zone


cdef inline bint holds_two_apart(const Graph* graph, Nodes eyes) noexcept nogil:
    """Whether two of the points are not neighbours."""
    return several(eyes) and eyes & (eyes - 1) & ~graph.near[lowest_bit(eyes)] != 0 or popcount(eyes) > 2


cdef bint has_two_true_eyes(const Graph* graph, Nodes area, Nodes eyes) noexcept nogil:
    """An eye point is false when it is the only way from some part of the area to any other eye point."""
    cdef Nodes before = 0, rest, eye, near
    while eyes != before:
        before = rest = eyes
        while rest:
            eye = lowest(rest)
            rest ^= eye
            near = graph.near[lowest_bit(eye)] & area
            if near & ~flood(graph, eyes ^ eye, area ^ eye):
                eyes ^= eye
                if not holds_two_apart(graph, eyes):
                    return False
    return True


cdef bint is_cramped(const Graph* graph, const State* state, Nodes safe, Nodes target, EyeSpace* memo) noexcept nogil:
    """Whether no two true eyes fit behind some safe stones, given a chain on whose points none can be made."""
    cdef Nodes area = (graph.points & ~safe) | (graph.links & state.stones[graph.defender]), eyes
    if safe != state.safe[graph.attacker] or graph.pools | graph.links:
        area = flood(graph, state.targets, area)
    if area & graph.ground[graph.defender]:
        return False
    eyes = area & graph.points & ~reach_of(graph, safe) & ~target
    if not holds_two_apart(graph, eyes):
        return True
    if popcount(eyes) > MOST_FALSE_EYES:
        return False
    memo += ((area * 0x9E3779B97F4A7C15ULL + eyes) * 0xBF58476D1CE4E5B9ULL >> 40) & (EYE_MEMO - 1)
    if memo.area != area or memo.eyes != eyes:
        memo.area, memo.eyes, memo.room = area, eyes, has_two_true_eyes(graph, area, eyes)
    return not memo.room


cdef bint lacks_eye_space(const Graph* graph, const State* state, const Chains* chains, EyeSpace* memo,
                          Nodes* zone) noexcept nogil:
    """Whether the attacker captures every target by filling in from its safe stones, whatever the defender does.

    A chain with two points of its own on which to join the safe stones counts as one of them. `zone` is set to the
    points that the lemma needs, and is not closed.
    """
    cdef Nodes safe = state.safe[graph.attacker], reserved = 0, ways, target = sole_target(state, chains), spare
    cdef Nodes touched = reach_of(graph, safe)
    cdef Nodes joined[MAX_NODES]  # each such chain, with its two points
    cdef bint grown = True
    cdef int chain, count = 0
    while grown:
        grown = False
        for chain in range(chains.first[1], chains.first[2]):
            ways = chains.liberties[chain] & touched & graph.points & ~reserved
            if several(ways) and not chains.stones[chain] & safe:
                spare = ways & (ways - 1)
                ways ^= spare & (spare - 1)
                joined[count] = chains.stones[chain] | ways
                count += 1
                reserved |= ways
                safe |= chains.stones[chain]
                touched |= around(graph, chains.stones[chain])
                grown = True
    if not is_cramped(graph, state, safe, target, memo):
        return False
    while count and is_cramped(graph, state, safe & ~joined[count - 1], target, memo):
        count -= 1
        safe &= ~joined[count]
    zone[0] = 0
    if not is_cramped(graph, state, safe, graph.core, memo):
        spare = reach_of(graph, safe)
        zone[0] = joined_up(graph, state.targets | target & ~spare, target) if has_zones(graph) else target
    for chain in range(count):
        zone[0] |= joined[chain]
    return True
