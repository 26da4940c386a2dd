# Relevance zones. The zone of a win is a set of points such that the same side wins, by the same moves, every
# position that agrees with this one on those points and still has the winner's safe stones.
#
# A zone is closed: each stone in it that can be captured is joined, inside it, to a liberty inside it. So no move
# outside a zone changes anything in it. Once a move of the loser's has been refuted by a proof whose zone it does not
# touch, every other move outside that zone is refuted too. Where the attacker wins, stones that are joined to all
# the targets need no liberty, since their capture is its win.

from goext.core.platform cimport lowest_bit
from goext.life.search._local cimport (
    MAX_NODES, PASS_NODE, Chains, Effect, Graph, Nodes, State, around, bit, flood, lowest, several,
)


cdef inline Nodes whole(const Graph* graph) noexcept nogil:
    return graph.points | graph.pools | graph.links


cdef inline bint has_zones(const Graph* graph) noexcept nogil:
    """Outside liberties, links and suicide act at a distance: with any of them, every zone is the whole region."""
    return not (graph.pools or graph.links or graph.suicide)


cdef inline Nodes path(const Graph* graph, Nodes start, Nodes goal, Nodes chain) noexcept nogil:
    """The stones of a shortest way along a chain, from `start` to one of `goal`."""
    cdef Nodes rings[MAX_NODES]
    cdef Nodes stone, found
    cdef int count = 0
    while not start & goal:
        if count == MAX_NODES:  # there is no way
            return chain
        rings[count] = start
        count += 1
        start |= around(graph, start) & chain
    found = stone = lowest(start & goal)
    while count > 1:
        count -= 1
        stone = lowest(graph.near[lowest_bit(stone)] & rings[count])
        found |= stone
    return found


cdef inline Nodes joined_up(const Graph* graph, Nodes stones, Nodes chain) noexcept nogil:
    """Some stones of a chain, with enough others to join them."""
    cdef Nodes part = flood(graph, lowest(stones), stones)
    while part != stones:
        stones |= path(graph, part, stones & ~part, chain)
        part = flood(graph, part, stones)
    return stones


cdef inline Nodes sheltered(const Graph* graph, Nodes zone, Nodes chain, Nodes liberties, Nodes fatal) noexcept nogil:
    """Close a zone around one chain. Stones that are joined to all of `fatal`, if it has any, need no liberty."""
    cdef Nodes rest = chain & zone, part, shelter
    if fatal & ~chain:
        fatal = 0
    while rest:
        part = rest if rest == chain else flood(graph, lowest(rest), chain & zone)
        rest &= ~part
        if around(graph, part) & liberties & zone:
            continue
        if fatal:
            zone |= joined_up(graph, part | fatal, chain)
            continue
        shelter = liberties & zone if liberties & zone else liberties
        shelter = path(graph, part, around(graph, shelter) & chain, chain)
        zone |= shelter
        if not liberties & zone:
            zone |= lowest(around(graph, shelter) & liberties)
    return zone


cdef inline Nodes fatal_stones(const Graph* graph, const State* state, int winner) noexcept nogil:
    return state.targets if winner == graph.attacker or state.besieged else 0


cdef inline Nodes closed(const Graph* graph, const State* state, const Chains* chains, int winner,
                         Nodes zone) noexcept nogil:
    cdef int chain
    for chain in range(chains.first[2] if zone != whole(graph) else 0):
        if chains.stones[chain] & zone:
            zone = sheltered(graph, zone, chains.stones[chain], chains.liberties[chain],
                             fatal_stones(graph, state, winner))
    return zone


cdef inline Nodes zone_before(const Graph* graph, const State* state, const Chains* chains, int node,
                              const Effect* effect, Nodes zone, bint by_winner) noexcept nogil:
    """What it takes for a move to be legal where it must be, and to have the same effect on the zone after it."""
    if node == PASS_NODE or zone == whole(graph):
        return zone | state.ko
    zone |= bit(node)
    if by_winner and effect.safe:
        zone |= effect.chain
    elif by_winner:
        zone = sheltered(graph, zone, effect.chain, effect.liberties, fatal_stones(graph, state, state.side))
    if effect.removed & (zone | (state.targets if by_winner else 0)):
        zone |= effect.removed | around(graph, effect.removed)
        if not several(effect.removed):  # it is a ko, or is not
            zone |= graph.near[node]
    return zone | state.ko


cdef inline bint is_idle(const State* state, int node, const Effect* effect, Nodes zone) noexcept nogil:
    """Whether a refuted move stands for all outside its refutation's zone: it leaves that, and the threats, alone."""
    if not state.empty & ~zone:
        return False
    if node == PASS_NODE:
        return not state.waited
    return not (bit(node) | effect.removed) & zone and bit(node) != state.ko


cdef inline Nodes suicide_zone(const Graph* graph, const State* state, const Chains* chains, int node,
                               Nodes zone) noexcept nogil:
    """Widen a zone so that the loser's move stays suicide."""
    cdef Nodes joined = flood(graph, bit(node), state.stones[state.side])
    cdef Nodes rest = graph.near[node] & state.stones[1 - state.side] & ~state.safe[1 - state.side]
    cdef int chain
    zone |= joined | around(graph, joined)
    while rest:
        chain = chains.at[lowest_bit(rest)]
        rest &= ~chains.stones[chain]
        zone = sheltered(graph, zone, chains.stones[chain], chains.liberties[chain] & ~bit(node),
                         fatal_stones(graph, state, 1 - state.side))
    return zone
