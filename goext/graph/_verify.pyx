"""Checking a graph against its game. It only reads, and shares no logic with the code that passes results up.

Each result is checked against the node's children alone. That is a proof: plies fall along a win, so it ends, and a
player who is barred at a node is barred after any move of that player's, and after some move of the other's.
"""

from libc.stdint cimport uint64_t

from goext.core.platform cimport mix64
from goext.graph._expand cimport Opened, find_node, open_node
from goext.graph._records cimport (
    BLACK, BLOCK_PARENTS, CAN_DRAW, DRAW, NO_ID, NO_WIN, OWN_PARENTS, RESULT, SEGMENT_HEAD, SMALL_RECORD, TAG, UNKNOWN,
    WHITE, WHITE_TO_PLAY, Record, block_word, check_of, is_normal, no_win_flag, normal_size, player_of, result_flags,
    result_of, slots_of, state_of, tag_of,
)
from goext.graph._rules cimport Rules, Sketch
from goext.graph._store cimport (
    Store, address_of, allow_interrupt, block_at, head_of, ids_of, listed_node, node_at, node_count, node_or_null,
    normal_at, prefetch, prefetch_node, span_at,
)

from goext.graph._folder import CATEGORIES, DESCRIPTOR, IDS


cdef struct Tally:
    # Each link is hashed into a sum from both its ends, so the two sides are compared without any memory.
    uint64_t downward
    uint64_t upward
    uint64_t links
    uint64_t normal_nodes


cdef struct Children:
    int by_result[4]  # [UNKNOWN] includes the unexpanded
    int barred[3]  # by player
    int unexpanded
    uint64_t quickest[3]  # by winner: the least plies, plus one
    uint64_t slowest[3]


cdef inline uint64_t link_hash(uint64_t entry, uint64_t child) noexcept nogil:
    return mix64(mix64(entry) ^ child)


cdef inline int require(Store store, uint64_t id, bint condition, const char* what) except -1 nogil:
    return 0 if condition else store.fail(id, what)


cdef const Record* whole_node(Store store, uint64_t id) except NULL nogil:
    cdef const Record* node = node_at(store, id)
    require(store, id, node.check == check_of(node, id), "the node's check does not match")
    return node


cdef int check_children(Store store, Rules rules, const Opened* opened, Children* seen, Tally* tally) except -1 nogil:
    cdef const Record* node = opened.node
    cdef const Record* child
    cdef uint64_t id = opened.id
    cdef int moves, move, result, player, transformation
    for move in range(opened.moves):
        prefetch_node(store, opened.slots[move])
    moves = rules.play_all(state_of(node), node.length, rules.children)
    require(store, id, moves == opened.moves, "its number of moves is wrong")
    for move in range(opened.moves):
        child = node_or_null(store, opened.slots[move])
        if child != NULL and not is_normal(child):
            prefetch_node(store, child.referenced)
    for move in range(opened.moves):
        if opened.slots[move] == NO_ID:
            seen.unexpanded += 1
            seen.by_result[UNKNOWN] += 1
            continue
        tally.links += 1
        tally.downward += link_hash(id, opened.slots[move])
        child, transformation = whole_node(store, opened.slots[move]), 0
        if not is_normal(child):
            transformation = child.detail
            child = normal_at(store, child.referenced)
        require(store, id, rules.relate(state_of(child), child.length, &rules.children[move]) == transformation,
                "a move leads to the wrong node")
        result = result_of(child)
        seen.by_result[result] += 1
        for player in range(BLACK, WHITE + 1):
            seen.barred[player] += child.flags & no_win_flag(player) != 0
            if result == player:
                seen.quickest[player] = min(seen.quickest[player], child.plies + 1ULL)
                seen.slowest[player] = max(seen.slowest[player], child.plies + 1ULL)
    return 0


cdef int check_result(Store store, const Opened* opened, const Children* seen) except -1 nogil:
    cdef const Record* node = opened.node
    cdef uint64_t id = opened.id, plies
    cdef int result = result_of(node), mover = player_of(node), other = 3 - mover, player
    cdef bint forced
    require(store, id, node.waiting == seen.by_result[UNKNOWN], "its count of undecided moves is wrong")
    require(store, id, node.detail == UNKNOWN or node.detail == result, "its result is not the one the game gives")
    require(store, id, result == UNKNOWN or node.flags & (RESULT | NO_WIN) == result_flags(result), "its flags clash")
    require(store, id, not (store.complete and (result == UNKNOWN or seen.unexpanded)), "the graph is not complete")
    require(store, id, result == mover or not seen.by_result[mover], "a winning move is overlooked")
    if opened.moves == 0:
        return require(store, id, node.plies == 0 and result != UNKNOWN, "an ended game has plies left")
    if result == BLACK or result == WHITE:
        forced = seen.by_result[result] > 0 if result == mover else seen.by_result[result] == opened.moves
        plies = seen.quickest[result] if result == mover else seen.slowest[result]
        if store.complete:
            return require(store, id, forced and node.plies == plies, "its result or its plies are wrong")
        require(store, id, seen.barred[result] < (opened.moves if result == mover else 1), "its win is refuted")
        return require(store, id, (forced and node.plies >= plies) or (node.detail and node.plies == node.bound),
                       "its result or its plies do not follow from its children")
    for player in range(BLACK, WHITE + 1):
        if node.flags & no_win_flag(player):
            require(store, id, seen.barred[player] >= (opened.moves if player == mover else 1), "its draw is not shown")
    if result == DRAW:
        return require(store, id, node.plies == 0, "a draw has plies")
    require(store, id, seen.by_result[UNKNOWN] and node.flags & NO_WIN != NO_WIN, "a result was not passed up")
    return require(store, id, node.plies == seen.slowest[other]
                   and (node.marks & CAN_DRAW != 0) == (seen.by_result[DRAW] > 0), "its decided moves are misrecorded")


cdef int check_normal(Store store, Rules rules, uint64_t id, Tally* tally) except -1 nogil:
    cdef Opened opened
    cdef Children seen = Children([0, 0, 0, 0], [0, 0, 0], 0, [~0ULL, ~0ULL, ~0ULL], [0, 0, 0])
    cdef Sketch sketch
    cdef const Record* node
    cdef int transformation
    open_node(store, id, &opened)
    node = opened.node
    require(store, id, rules.restate(state_of(node), node.length, &sketch), "its state is not one of this game")
    require(store, id, sketch.category == node.category, "its category is wrong")
    require(store, id, find_node(store, rules, &sketch, &transformation) == id, "its category chain misses it")
    rules.describe(&sketch, node.detail != UNKNOWN)
    require(store, id, sketch.player == player_of(node), "the wrong player is to move")
    require(store, id, sketch.static_result == node.detail and sketch.bound <= node.bound,
            "the game judges it otherwise")
    check_children(store, rules, &opened, &seen, tally)
    return check_result(store, &opened, &seen)


cdef int check_node(Store store, Rules rules, uint64_t id, Tally* tally) except -1 nogil:
    cdef const Record* node = whole_node(store, id)
    cdef const Record* child
    require(store, id, node.flags < 128, "its flags clash")
    if is_normal(node):
        tally.normal_nodes += 1
        return check_normal(store, rules, id, tally)
    child = normal_at(store, node.referenced)
    tally.downward += link_hash(id | tag_of(node.detail), node.referenced)
    return require(store, id, node.detail and not node.moves and not node.flags & NO_WIN
                   and not (node.flags ^ child.flags) & (RESULT | WHITE_TO_PLAY), "it does not mirror its child")


cdef int check_parents(Store store, uint64_t id, Tally* tally) except -1 nogil:
    """Slots fill from the first, and only the newest block, or a node with no block, has any to spare."""
    cdef const uint64_t* slots = <uint64_t*>node_at(store, id).parents
    cdef uint64_t blocks = 0
    cdef unsigned int tag, tags = 0
    cdef int index, used, size = OWN_PARENTS
    while True:
        used = 0
        for index in range(size):
            if slots[index] == NO_ID:
                continue
            require(store, id, used == index, "its parent slots have a gap")
            used += 1
            tally.upward += link_hash(slots[index], id)
            tag = slots[index] & TAG
            require(store, id, tag == 0 or tag == TAG or not tags & 1 << tag, "a transformation has two nodes")
            tags |= 1 << tag
        require(store, id, used == size or (used > 0 if blocks == 1 else blocks == 0 and slots[size] == NO_ID),
                "its parent slots have a gap")
        if slots[size] == NO_ID:
            return 0
        blocks += 1
        require(store, id, blocks <= store.records, "its parent blocks form a ring")
        slots = block_at(store, slots[size])
        size = BLOCK_PARENTS


cdef int count_chained(Store store, uint64_t* total) except -1 nogil:
    cdef uint64_t bucket, id, buckets = 1ULL << store.category_bits
    cdef const Record* node
    for bucket in range(buckets):
        allow_interrupt(store)
        prefetch_node(store, head_of(store, bucket + 64)[0])
        id = head_of(store, bucket)[0]
        while id != NO_ID:
            node = normal_at(store, id)
            require(store, id, node.category & (buckets - 1) == bucket and node.referenced < id, "it is mischained")
            total[0] += 1
            id = node.referenced
    return 0


def verify_node(Store store not None, Rules rules not None, uint64_t id):
    """Check one node against its children."""
    cdef Tally tally = Tally(0, 0, 0, 0)
    check_node(store, rules, id, &tally)


def verify_graph(Store store not None, Rules rules not None):
    cdef Tally tally = Tally(0, 0, 0, 0)
    cdef uint64_t number, id, index = 0, chained = 0
    cdef const Record* node
    cdef bint in_step = True
    cdef int move
    with nogil:
        for number in range(store.segment_count):
            id = number << 32 | SEGMENT_HEAD
            while span_at(store, id) and in_step:
                if span_at(store, id) >= SMALL_RECORD and (<uint64_t*>address_of(store, id))[0] == block_word():
                    id += SMALL_RECORD
                    continue
                in_step = index < node_count(store) and ids_of(store)[index] == id
                if in_step:
                    look_ahead(store, index)
                    node = listed_node(store, index)
                    check_node(store, rules, id, &tally)
                    check_parents(store, id, &tally)
                    if index < store.swept and is_normal(node):
                        for move in range(node.moves):
                            require(store, id, slots_of(node)[move] != NO_ID, "it should be fully expanded")
                    id += normal_size(node.length, node.moves) if is_normal(node) else SMALL_RECORD
                    index += 1
    if not in_step or index != node_count(store):
        raise store.folder.damaged(IDS, f"entry {index:,} is not the next node of the segments")
    if (tally.normal_nodes, tally.links) != (store.normal_nodes, store.links):
        raise store.folder.damaged(DESCRIPTOR, "its counts are not those of the segments")
    if tally.upward != tally.downward:
        raise store.folder.damaged("segment-*", "the parent slots do not match the child slots")
    with nogil:
        count_chained(store, &chained)
    if chained != store.normal_nodes:
        raise store.folder.damaged(CATEGORIES, f"its chains hold {chained:,} of {store.normal_nodes:,} nodes")


cdef inline void look_ahead(Store store, uint64_t index) noexcept nogil:
    cdef const Record* node = node_or_null(store, ids_of(store)[min(index + 8, node_count(store) - 1)])
    if node != NULL:
        prefetch_node(store, node.parents[3])
        prefetch_node(store, node.referenced)
        if is_normal(node):
            prefetch(head_of(store, node.category))
