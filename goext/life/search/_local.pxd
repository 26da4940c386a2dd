# The compact board of a local problem. Its points are the nodes of a graph, and a set of them is one 64-bit word.
# A side is a colour less one: 0 for Black and 1 for White.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint64_t

from goext.core.platform cimport lowest_bit, mix64
from goext.core.position cimport side_key

ctypedef uint64_t Nodes

cdef enum:
    MAX_NODES = 64
    MAX_MOVES = 65
    PASS_NODE = 64
    WINDOW = 20  # a 5x5 square without its centre and corners
    # What a window shows where it has no node:
    OFF_BOARD = 64
    ATTACKER_GROUND = 65
    DEFENDER_GROUND = 66
    # In `Graph.point`, the outside liberties of the nth condition are POOL_MOVE + n, which is past every board index.
    POOL_MOVE = 900


cdef struct Graph:
    int size
    int defender
    int attacker
    bint suicide
    Nodes points  # the nodes that are points of the board
    Nodes core  # the one of them that stands for the whole target chain, unless there are several such chains
    Nodes pools  # outside liberties, one node each: empty until it is filled, and gone from then on
    Nodes links  # stones that join chains outside, and are gone once captured
    Nodes ground[2]  # the points that touch what is taken as alive for a side
    Nodes near[MAX_NODES]
    Nodes spread[8][256]  # the union of `near` over each byte of a set
    uint64_t keys[2][MAX_NODES]  # what a stone adds to the key, in place of an empty point
    uint16_t point[MAX_NODES + 1]
    uint8_t window[MAX_NODES][WINDOW]  # turned so that the nearest edges always lie the same way


cdef struct State:
    Nodes stones[2]
    Nodes safe[2]  # the stones that reach their side's ground, and so cannot be captured
    Nodes empty
    Nodes targets  # the target stones not yet captured
    Nodes ko
    uint64_t key  # of all this but `threats` and `last`
    int8_t side
    int8_t threats  # the ko threats left: White's if positive, Black's if negative
    bint waited  # the last move was a pass, with no ko to wait for, by the side that has to make progress
    bint besieged  # the target has one more liberty, which it keeps until the attacker waits and the defender passes
    uint8_t last  # the last move


cdef struct Chains:
    # The chains that can be captured, each side's in the order of their lowest stones.
    int first[3]  # the defender's are first[0]:first[1], and the attacker's first[1]:first[2]
    Nodes stones[MAX_NODES]
    Nodes liberties[MAX_NODES]
    uint8_t at[MAX_NODES]  # by stone


cdef struct Effect:
    # What a move does.
    Nodes removed
    Nodes chain  # the mortal stones that the new one is joined with, itself included
    Nodes liberties  # of that chain
    Nodes ko
    bint safe
    bint atari
    bint suicide


cdef int graph_build(Graph* graph, State* root, object problem) except -1


cdef inline Nodes bit(int node) noexcept nogil:
    return (<Nodes>1) << node


cdef inline Nodes lowest(Nodes nodes) noexcept nogil:
    return nodes & (0 - nodes)


cdef inline bint several(Nodes nodes) noexcept nogil:
    return nodes & (nodes - 1) != 0


cdef inline int threats_of(int side, int threats) noexcept nogil:
    """A count of threats from a side's point of view, or back."""
    return threats if side else -threats


cdef inline uint64_t ban_key(int point) noexcept nogil:
    return mix64(point * 4 + 3)


cdef inline uint64_t pass_key() noexcept nogil:
    return mix64(0x30000)


cdef inline uint64_t siege_key() noexcept nogil:
    return mix64(0x30001)


cdef inline uint64_t vacant_key(int point) noexcept nogil:
    return mix64(point * 4)


cdef inline Nodes around(const Graph* graph, Nodes nodes) noexcept nogil:
    """The neighbours of a set."""
    cdef Nodes found = (graph.spread[0][nodes & 255] | graph.spread[1][(nodes >> 8) & 255]
                        | graph.spread[2][(nodes >> 16) & 255] | graph.spread[3][(nodes >> 24) & 255])
    if graph.size > 32:
        found |= (graph.spread[4][(nodes >> 32) & 255] | graph.spread[5][(nodes >> 40) & 255]
                  | graph.spread[6][(nodes >> 48) & 255] | graph.spread[7][nodes >> 56])
    return found


cdef inline Nodes reach_of(const Graph* graph, Nodes safe) noexcept nogil:
    """Where a stone of the attacker's would be safe, given the ones that are."""
    return around(graph, safe) | graph.ground[graph.attacker]


cdef inline Nodes flood(const Graph* graph, Nodes seeds, Nodes within) noexcept nogil:
    cdef Nodes grown
    while True:
        grown = seeds | (around(graph, seeds) & within)
        if grown == seeds:
            return seeds
        seeds = grown


cdef inline void find_chains(const Graph* graph, const State* state, Chains* chains) noexcept nogil:
    cdef int count = 0, turn, side, node
    cdef Nodes left, todo, chain, touched
    chains.first[0] = 0
    for turn in range(2):
        side = graph.defender ^ turn
        left = state.stones[side] & ~state.safe[side]
        while left:
            todo = lowest(left)
            chain = touched = 0
            while todo:
                node = lowest_bit(todo)
                chains.at[node] = count
                chain |= bit(node)
                touched |= graph.near[node]
                todo = touched & left & ~chain
            chains.stones[count] = chain
            chains.liberties[count] = touched & state.empty
            left &= ~chain
            count += 1
        chains.first[turn + 1] = count
    if state.besieged:
        chains.liberties[chains.at[lowest_bit(state.targets)]] |= bit(MAX_NODES - 1)


cdef inline Nodes sole_target(const State* state, const Chains* chains) noexcept nogil:
    """The chain whose capture ends the problem, or 0 while there are several. No target may be safe."""
    cdef Nodes chain = chains.stones[chains.at[lowest_bit(state.targets)]]
    return 0 if state.targets & ~chain else chain


cdef inline bint find_effect(const Graph* graph, const State* state, const Chains* chains, int node,
                             Effect* effect) noexcept nogil:
    """Work out a move on an empty node, and return whether it is legal apart from ko."""
    cdef int side = state.side, chain
    cdef Nodes move = bit(node), near = graph.near[node], rest
    cdef Nodes removed = 0, joined = move, liberties = near & state.empty
    cdef bint stifles = False
    effect.atari = effect.suicide = False
    effect.ko = 0
    rest = near & state.stones[1 - side] & ~state.safe[1 - side]
    while rest:
        chain = chains.at[lowest_bit(rest)]
        rest &= ~chains.stones[chain]
        if chains.liberties[chain] == move:
            removed |= chains.stones[chain]
        elif not several(chains.liberties[chain] & ~move):
            effect.atari = True
    rest = near & state.stones[side] & ~state.safe[side]
    while rest:
        chain = chains.at[lowest_bit(rest)]
        rest &= ~chains.stones[chain]
        joined |= chains.stones[chain]
        liberties |= chains.liberties[chain]
        if move & graph.pools and chains.liberties[chain] == move:
            stifles |= not around(graph, chains.stones[chain]) & removed & graph.points
    liberties &= ~move
    if removed:
        liberties |= around(graph, joined) & removed & graph.points
    effect.removed, effect.chain, effect.liberties = removed, joined, liberties
    effect.safe = (move & graph.ground[side]) | (near & state.safe[side]) != 0
    if move & graph.pools:
        effect.safe = False
        return not stifles and near & state.stones[1 - side] != 0
    if effect.safe:
        return True
    if not liberties:
        effect.removed = joined
        effect.suicide = True
        return graph.suicide and joined != move
    if joined == move and liberties == removed and not several(removed):
        effect.ko = removed
    return True


cdef inline uint64_t key_of(const Graph* graph, int side, Nodes stones) noexcept nogil:
    cdef uint64_t key = 0
    while stones:
        key ^= graph.keys[side][lowest_bit(stones)]
        stones &= stones - 1
    return key


cdef inline uint64_t next_turn_key(const Graph* graph, const State* state) noexcept nogil:
    """The key with the other side to play, no ko and no pass."""
    cdef uint64_t key = state.key ^ side_key(2)
    if state.ko:
        key ^= ban_key(graph.point[lowest_bit(state.ko)])
    return key ^ pass_key() if state.waited else key


cdef inline uint64_t move_key(const Graph* graph, const State* state, int node, const Effect* effect) noexcept nogil:
    """What a move changes in `next_turn_key`."""
    cdef uint64_t key = graph.keys[state.side][node]
    cdef Nodes lost = effect.removed & state.targets
    if effect.removed:
        key ^= key_of(graph, state.side if effect.suicide else 1 - state.side, effect.removed)
        if effect.ko:
            key ^= ban_key(graph.point[lowest_bit(effect.ko)])
        while lost:
            key ^= mix64(0x50000 + graph.point[lowest_bit(lost)])
            lost &= lost - 1
    return key


cdef inline void play_node(const Graph* graph, const State* state, int node, const Effect* effect,
                           State* after) noexcept nogil:
    """Play a legal move. Retaking a ko at once spends a threat."""
    cdef int side = state.side
    cdef Nodes move = bit(node)
    after[0] = state[0]
    after.key = next_turn_key(graph, state) ^ move_key(graph, state, node, effect)
    after.stones[side] = (state.stones[side] | (move & graph.points)) & ~effect.removed
    after.stones[1 - side] &= ~effect.removed
    after.empty = (state.empty & ~move) | (effect.removed & graph.points)
    after.targets &= ~effect.removed
    if effect.safe:
        after.safe[side] |= effect.chain
    if move & state.ko:
        after.threats -= threats_of(side, 1)
    after.ko, after.side, after.waited, after.last = effect.ko, 1 - side, False, node


cdef inline void play_pass(const Graph* graph, const State* state, int seeker, State* after) noexcept nogil:
    """Pass. When `seeker`, who has to make progress, waits and the other side passes too, its threats are gone."""
    after[0] = state[0]
    after.key = next_turn_key(graph, state)
    after.ko, after.side, after.last = 0, 1 - state.side, PASS_NODE
    after.waited = state.side == seeker and not state.ko
    if after.waited:
        after.key ^= pass_key()
    elif state.waited:
        if threats_of(state.side, state.threats) > 0:
            after.threats = 0
        if state.besieged and seeker == graph.attacker:
            after.besieged = False
            after.key ^= siege_key()


cdef inline void fill(const Graph* graph, State* state, Nodes lost) noexcept nogil:
    """Put safe stones of the attacker's on some points."""
    cdef int attacker = graph.attacker
    state.key ^= key_of(graph, 1 - attacker, lost & state.stones[1 - attacker])
    state.key ^= key_of(graph, attacker, lost & ~state.stones[attacker])
    state.stones[attacker] |= lost
    state.safe[attacker] |= lost
    state.stones[1 - attacker] &= ~lost
    state.safe[1 - attacker] &= ~lost
    state.empty &= ~lost


cdef inline bint fill_cut_off(const Graph* graph, State* state) noexcept nogil:
    """Fill with attacker's stones what its safe stones have walled off from the targets. Return whether any was."""
    cdef int attacker = graph.attacker
    cdef Nodes unsettled = graph.points & ~state.safe[attacker], lost
    if graph.pools | graph.links:
        return False
    lost = unsettled & ~flood(graph, state.targets, unsettled)
    if lost:
        fill(graph, state, lost)
    return lost != 0
