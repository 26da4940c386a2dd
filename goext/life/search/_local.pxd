# The compact board of a local problem. It has up to 64 spots, so that a set of them is one word. A spot is a point of
# the region, a whole target or rival chain, one outside liberty of a condition, or a link between chains.
# A side is a colour less one: 0 for Black and 1 for White.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint64_t

from goext.core.platform cimport lowest_bit, mix64
from goext.core.position cimport side_key
from goext.life.problem._point_keys cimport ban_key, pass_key

ctypedef uint64_t Spots

cdef enum:
    MAX_SPOTS = 64
    MAX_MOVES = 65
    PASS_SPOT = 64
    WINDOW = 20  # a 5x5 square without its centre and corners
    # What a window shows where it has no spot:
    OFF_BOARD = 64
    ATTACKER_GROUND = 65
    DEFENDER_GROUND = 66
    # In `Layout.point`, the outside liberties of the nth condition are POOL_MOVE + n, which is past every board index.
    POOL_MOVE = 900


cdef struct Layout:
    # What never changes in a problem.
    int size
    int defender
    int attacker
    bint suicide
    Spots points  # the nodes that are points of the board
    Spots core  # the one of them that stands for the whole target chain, unless there are several such chains
    Spots rivals  # the attacker's chains whose capture saves the target, one spot each
    Spots lone_rivals  # those that are a single stone, and so may be retaken
    Spots pools  # outside liberties, one spot each: empty until it is filled, and gone from then on
    Spots links  # stones that join chains outside, and are gone once captured
    Spots ground[2]  # the points that touch what is taken as alive for a side
    Spots near[MAX_SPOTS]
    Spots spread[8][256]  # the union of `near` over each byte of a set
    uint64_t keys[2][MAX_SPOTS]  # what a stone adds to the key, in place of an empty point
    uint16_t point[MAX_SPOTS + 1]
    uint8_t window[MAX_SPOTS][WINDOW]  # turned so that the nearest edges always lie the same way


cdef struct State:
    Spots stones[2]
    Spots safe[2]  # the stones that reach their side's ground, and so cannot be captured
    Spots empty
    Spots targets  # the target stones not yet captured
    Spots ko
    uint64_t key  # of all this but `threats` and `last`
    int8_t side
    int8_t threats  # the ko threats left: White's if positive, Black's if negative
    bint waited  # the last move was a pass, with no ko to wait for, by the side that has to make progress
    bint outside_filled  # so the target has a spare liberty, until the attacker waits and the defender passes
    uint8_t last  # the last move


cdef struct Chains:
    # The chains that can be captured, each side's in the order of their lowest stones.
    int first[3]  # the defender's are first[0]:first[1], and the attacker's first[1]:first[2]
    Spots stones[MAX_SPOTS]
    Spots liberties[MAX_SPOTS]
    uint8_t at[MAX_SPOTS]  # by stone


cdef struct Effect:
    # What a move does.
    Spots removed
    Spots chain  # the mortal stones that the new one is joined with, itself included
    Spots liberties  # of that chain
    Spots ko
    bint safe
    bint atari
    bint suicide


cdef int layout_build(Layout* layout, State* start, object problem) except -1


cdef inline Spots bit(int spot) noexcept nogil:
    return (<Spots>1) << spot


cdef inline Spots lowest(Spots spots) noexcept nogil:
    return spots & (0 - spots)


cdef inline bint several(Spots spots) noexcept nogil:
    return spots & (spots - 1) != 0


cdef inline int threats_of(int side, int threats) noexcept nogil:
    """A count of threats from a side's point of view, or back."""
    return threats if side else -threats


cdef inline uint64_t filled_key() noexcept nogil:
    return mix64(0x30001)


cdef inline Spots around(const Layout* layout, Spots spots) noexcept nogil:
    """The neighbours of a set."""
    cdef Spots found = (layout.spread[0][spots & 255] | layout.spread[1][(spots >> 8) & 255]
                        | layout.spread[2][(spots >> 16) & 255] | layout.spread[3][(spots >> 24) & 255])
    if layout.size > 32:
        found |= (layout.spread[4][(spots >> 32) & 255] | layout.spread[5][(spots >> 40) & 255]
                  | layout.spread[6][(spots >> 48) & 255] | layout.spread[7][spots >> 56])
    return found


cdef inline Spots reach_of(const Layout* layout, Spots safe) noexcept nogil:
    """Where a stone of the attacker's would be safe, given the ones that are."""
    return around(layout, safe) | layout.ground[layout.attacker]


cdef inline Spots flood(const Layout* layout, Spots seeds, Spots within) noexcept nogil:
    cdef Spots grown
    while True:
        grown = seeds | (around(layout, seeds) & within)
        if grown == seeds:
            return seeds
        seeds = grown


cdef inline void find_chains(const Layout* layout, const State* state, Chains* chains) noexcept nogil:
    cdef int count = 0, turn, side, spot
    cdef Spots left, todo, chain, touched
    chains.first[0] = 0
    for turn in range(2):
        side = layout.defender ^ turn
        left = state.stones[side] & ~state.safe[side]
        while left:
            todo = lowest(left)
            chain = touched = 0
            while todo:
                spot = lowest_bit(todo)
                chains.at[spot] = count
                chain |= bit(spot)
                touched |= layout.near[spot]
                todo = touched & left & ~chain
            chains.stones[count] = chain
            chains.liberties[count] = touched & state.empty
            left &= ~chain
            count += 1
        chains.first[turn + 1] = count
    if state.outside_filled:
        chains.liberties[chains.at[lowest_bit(state.targets)]] |= bit(MAX_SPOTS - 1)


cdef inline Spots sole_target(const State* state, const Chains* chains) noexcept nogil:
    """The chain whose capture ends the problem, or 0 while there are several. No target may be safe."""
    cdef Spots chain = chains.stones[chains.at[lowest_bit(state.targets)]]
    return 0 if state.targets & ~chain else chain


cdef inline bint find_effect(const Layout* layout, const State* state, const Chains* chains, int spot,
                             Effect* effect) noexcept nogil:
    """Work out a move on an empty spot, and return whether it is legal apart from ko."""
    cdef int side = state.side, chain
    cdef Spots move = bit(spot), near = layout.near[spot], rest
    cdef Spots removed = 0, joined = move, liberties = near & state.empty
    cdef bint fills_own = False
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
        if move & layout.pools and chains.liberties[chain] == move:
            fills_own |= not around(layout, chains.stones[chain]) & removed & layout.points
    liberties &= ~move
    if removed:
        liberties |= around(layout, joined) & removed & layout.points
    effect.removed, effect.chain, effect.liberties = removed, joined, liberties
    effect.safe = (move & layout.ground[side]) | (near & state.safe[side]) != 0
    if move & layout.pools:
        effect.safe = False
        return not fills_own and near & state.stones[1 - side] != 0
    if effect.safe:
        return True
    if not liberties:
        effect.removed = joined
        effect.suicide = True
        return layout.suicide and joined != move
    if joined == move and liberties == removed and not several(removed):
        effect.ko = removed
    return True


cdef inline uint64_t key_of(const Layout* layout, int side, Spots stones) noexcept nogil:
    cdef uint64_t key = 0
    while stones:
        key ^= layout.keys[side][lowest_bit(stones)]
        stones &= stones - 1
    return key


cdef inline uint64_t next_turn_key(const Layout* layout, const State* state) noexcept nogil:
    """The key with the other side to play, no ko and no pass."""
    cdef uint64_t key = state.key ^ side_key(2)
    if state.ko:
        key ^= ban_key(layout.point[lowest_bit(state.ko)])
    return key ^ pass_key() if state.waited else key


cdef inline uint64_t move_key(const Layout* layout, const State* state, int spot, const Effect* effect) noexcept nogil:
    """What a move changes in `next_turn_key`."""
    cdef uint64_t key = layout.keys[state.side][spot]
    cdef Spots lost = effect.removed & state.targets
    if effect.removed:
        key ^= key_of(layout, state.side if effect.suicide else 1 - state.side, effect.removed)
        if effect.ko:
            key ^= ban_key(layout.point[lowest_bit(effect.ko)])
        while lost:
            key ^= mix64(0x50000 + layout.point[lowest_bit(lost)])
            lost &= lost - 1
    return key


cdef inline void play_spot(const Layout* layout, const State* state, int spot, const Effect* effect,
                           State* after) noexcept nogil:
    """Play a legal move. Retaking a ko at once spends a threat."""
    cdef int side = state.side
    cdef Spots move = bit(spot)
    after[0] = state[0]
    after.key = next_turn_key(layout, state) ^ move_key(layout, state, spot, effect)
    after.stones[side] = (state.stones[side] | (move & layout.points)) & ~effect.removed
    after.stones[1 - side] &= ~effect.removed
    after.empty = (state.empty & ~move) | (effect.removed & layout.points)
    after.targets &= ~effect.removed
    if effect.safe:
        after.safe[side] |= effect.chain
    if move & state.ko:
        after.threats -= threats_of(side, 1)
    after.ko, after.side, after.waited, after.last = effect.ko, 1 - side, False, spot


cdef inline void play_pass(const Layout* layout, const State* state, int seeker, State* after) noexcept nogil:
    """Pass. When `seeker`, who has to make progress, waits and the other side passes too, its threats are gone."""
    after[0] = state[0]
    after.key = next_turn_key(layout, state)
    after.ko, after.side, after.last = 0, 1 - state.side, PASS_SPOT
    after.waited = state.side == seeker and not state.ko
    if after.waited:
        after.key ^= pass_key()
    elif state.waited:
        if threats_of(state.side, state.threats) > 0:
            after.threats = 0
        if state.outside_filled and seeker == layout.attacker:
            after.outside_filled = False
            after.key ^= filled_key()


cdef inline void fill_for_attacker(const Layout* layout, State* state, Spots lost) noexcept nogil:
    """Put safe stones of the attacker's on some points."""
    cdef int attacker = layout.attacker
    state.key ^= key_of(layout, 1 - attacker, lost & state.stones[1 - attacker])
    state.key ^= key_of(layout, attacker, lost & ~state.stones[attacker])
    state.stones[attacker] |= lost
    state.safe[attacker] |= lost
    state.stones[1 - attacker] &= ~lost
    state.safe[1 - attacker] &= ~lost
    state.empty &= ~lost


cdef inline bint fill_cut_off(const Layout* layout, State* state) noexcept nogil:
    """Fill with attacker's stones what its safe stones wall off from targets and rivals. Return whether any was."""
    cdef int attacker = layout.attacker
    cdef Spots unsettled = layout.points & ~state.safe[attacker], lost
    if layout.pools | layout.links:
        return False
    lost = unsettled & ~flood(layout, state.targets | layout.rivals & unsettled, unsettled)
    if lost:
        fill_for_attacker(layout, state, lost)
    return lost != 0
