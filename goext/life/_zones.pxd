# Relevance zones. The zone of a win is a set of points such that the same side wins, by the same moves, every
# position that agrees with this one on those points and still has the winner's safe stones.
#
# A zone is closed: each chain that can be captured and meets it lies inside it and has a liberty there. So no move
# outside a zone changes anything in it. Once a move of the loser's has been refuted by a proof whose zone it does not
# touch, every other move outside that zone is refuted too.

from goext._platform cimport lowest_bit
from goext.life._local cimport PASS_NODE, Chains, Effect, Graph, Nodes, State, around, bit


cdef inline Nodes whole(const Graph* graph) noexcept nogil:
    return graph.points | graph.pools | graph.links


cdef inline bint has_zones(const Graph* graph) noexcept nogil:
    """Outside liberties, links and suicide act at a distance: with any of them, every zone is the whole region."""
    return not (graph.pools or graph.links or graph.suicide)


cdef inline Nodes closed(const Chains* chains, Nodes zone, Nodes filled, Nodes skipped) noexcept nogil:
    """Close a zone, with other liberties than `filled` where there are any, but leave the `skipped` chains alone."""
    cdef Nodes liberties
    cdef int chain
    for chain in range(chains.first[2]):
        if chains.stones[chain] & zone & ~skipped:
            zone |= chains.stones[chain]
            liberties = chains.liberties[chain] & ~filled
            if not liberties & zone:
                zone |= liberties & (0 - liberties) if liberties else filled
    return zone


cdef inline Nodes zone_before(const Graph* graph, const State* state, const Chains* chains, int node,
                              const Effect* effect, Nodes zone, bint by_winner) noexcept nogil:
    """What it takes for a move to be legal where it must be, and to have the same effect on the zone after it."""
    zone |= state.ko
    if node == PASS_NODE:
        return zone
    if not (by_winner or effect.removed or effect.chain & zone):
        return closed(chains, zone | bit(node), 0, 0)
    zone |= effect.chain
    if effect.removed:
        zone |= effect.removed | around(graph, effect.removed | bit(node))
    if not effect.safe and not effect.liberties & zone:
        zone |= effect.liberties & (0 - effect.liberties)
    return closed(chains, zone, bit(node), effect.chain)


cdef inline bint is_idle(const State* state, int node, const Effect* effect, Nodes zone) noexcept nogil:
    """Whether a refuted move stands for all outside its refutation's zone: it leaves that, and the threats, alone."""
    if not state.empty & ~zone:
        return False
    if node == PASS_NODE:
        return not state.waited
    return not effect.removed and not effect.chain & zone


cdef inline Nodes suicide_zone(const Graph* graph, const State* state, const Chains* chains, int node,
                               Nodes zone) noexcept nogil:
    """Widen a zone so that a move stays suicide."""
    cdef Nodes joined = bit(node), rest = graph.near[node] & state.stones[state.side]
    while rest:
        joined |= chains.stones[chains.at[lowest_bit(rest)]]
        rest &= ~joined
    return closed(chains, zone | joined | around(graph, joined), bit(node), joined)
