# A siege. Where the target is one chain, whatever it parts from all its room for eyes is no more to it than outside
# liberties. The attacker can fill those at leisure, so it is enough to win the position in which they are all filled
# but one, which lasts until the defender has nothing left to do inside. That one position stands for every way in
# which the outskirts may be played. It favours the defender, so only the attacker's win there says anything.

from goext.life.search._local cimport Chains, Graph, Nodes, State

cdef enum:
    FEWEST_OUTSKIRTS = 2  # empty points, for a siege to be worth a search of its own


cdef bint besiege(const Graph* graph, const State* state, const Chains* chains, int least, State* after) noexcept nogil
cdef Nodes siege_zone(const Graph* graph, const State* state, const Chains* chains, const State* after,
                      Nodes zone) noexcept nogil
