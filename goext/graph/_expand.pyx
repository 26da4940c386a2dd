"""Adding nodes and links: one child, or every move of every node."""

from libc.stdint cimport INT64_MAX, uint64_t
from libc.string cimport memcpy

from goext.core.budget cimport Budget, budget_init, budget_raise, budget_spend, budget_start
from goext.graph._records cimport (
    NORMAL, NORMAL_HEAD, NO_ID, OWN_PARENTS, RESULT, SMALL_RECORD, TAG, TRANSFORMATION, UNKNOWN, WHITE, WHITE_TO_PLAY,
    Record, check_of, is_normal, normal_size, result_flags, result_of, slots_of, state_of, tag_of,
)
from goext.graph._results cimport pass_up
from goext.graph._rules cimport MAX_BATCH, UNRELATED, Rules, Sketch
from goext.graph._store cimport (
    ParentWalk, Store, add_parent, address_of, append_record, head_of, ids_of, make_room, next_parent, node_at,
    node_count, normal_at, prefetch, prefetch_node, set_child, span_at, start_parents,
)


cdef int open_node(Store store, uint64_t id, Opened* opened) except -1 nogil:
    opened.id, opened.node = id, normal_at(store, id)
    opened.slots, opened.moves = slots_of(opened.node), opened.node.moves
    return 0


cdef int sketch_children(Store store, Rules rules, const Opened* parent, Sketch* children) except -1 nogil:
    cdef const Record* node = normal_at(store, parent.id)
    cdef int move
    if rules.play_all(state_of(node), node.length, children) != parent.moves:
        store.fail(parent.id, "the game gives this node another number of moves; have its rules changed?")
    for move in range(parent.moves):
        prefetch(head_of(store, children[move].category))
    return 0


cdef int play_moves(Store store, Rules rules, const Opened* parent) except -1 nogil:
    """Sketch the children in `rules.children`, and start fetching what it takes to find the unexpanded ones."""
    cdef int move
    sketch_children(store, rules, parent, rules.children)
    for move in range(parent.moves):
        if parent.slots[move] == NO_ID:
            prefetch_node(store, head_of(store, rules.children[move].category)[0])
    return 0


cdef uint64_t find_node(Store store, Rules rules, const Sketch* sketch, int* transformation) except? 1 nogil:
    """The normal node that is identical or related to the sketch, or NO_ID."""
    cdef uint64_t id = head_of(store, sketch.category)[0]
    cdef const Record* node
    while id != NO_ID:
        node = normal_at(store, id)
        if node.category == sketch.category:
            transformation[0] = rules.relate(state_of(node), node.length, sketch)
            if transformation[0] != UNRELATED:
                return id
        if node.referenced >= id:
            store.fail(id, "its category chain does not lead to an older node")
        id = node.referenced
    transformation[0] = 0
    return NO_ID


cdef uint64_t find_turned(Store store, const Record* node, int transformation) except? 1 nogil:
    """The transformation node among the parents that has this transformation, or NO_ID."""
    cdef ParentWalk walk
    cdef uint64_t entry
    start_parents(&walk, node)
    while (entry := next_parent(store, &walk)) != NO_ID:
        if entry & TAG == <uint64_t>tag_of(transformation):
            if transformation < TAG or node_at(store, entry & ~7ULL).detail == transformation:
                return entry & ~7ULL
    return NO_ID


cdef uint64_t create_node(Store store, const Sketch* sketch) except 0 nogil:
    """Add a described state, which is not in the graph, leaving room for the link to it."""
    cdef uint64_t size = normal_size(sketch.length, sketch.moves), id
    cdef Record* node
    make_room(store, size + 2 * SMALL_RECORD)
    id = append_record(store, size)
    node = address_of(store, id)
    node.flags = NORMAL | result_flags(sketch.static_result) | (WHITE_TO_PLAY if sketch.player == WHITE else 0)
    node.detail, node.bound, node.plies = sketch.static_result, sketch.bound, sketch.bound
    node.moves = node.waiting = sketch.moves
    node.category, node.length = sketch.category, sketch.length
    memcpy(state_of(node), sketch.state, sketch.length)
    node.check = check_of(node, id)
    node.referenced = head_of(store, sketch.category)[0]
    head_of(store, sketch.category)[0] = id
    ids_of(store)[node_count(store)] = id
    store.normal_nodes += 1
    store.complete = False
    return id


cdef int link_move(Store store, const Opened* parent, int move, uint64_t id, int transformation) except -1 nogil:
    """Make a move lead to a normal node, through a transformation node if need be."""
    cdef Record* child = normal_at(store, id)
    cdef Record* target = child
    cdef uint64_t target_id = id
    make_room(store, 2 * SMALL_RECORD)
    if transformation:
        target_id = find_turned(store, child, transformation)
        if target_id != NO_ID:
            target = node_at(store, target_id)
        else:
            target_id = append_record(store, SMALL_RECORD)
            target = address_of(store, target_id)
            target.flags = TRANSFORMATION | child.flags & (RESULT | WHITE_TO_PLAY)
            target.detail, target.referenced = transformation, id
            target.check = check_of(target, target_id)
            ids_of(store)[node_count(store)] = target_id
            store.transformation_nodes += 1
            add_parent(store, child, target_id | tag_of(transformation))
    add_parent(store, target, parent.id)
    set_child(store, parent.id, &parent.slots[move], target_id)
    store.links += 1
    if result_of(child) != UNKNOWN:
        pass_up(store, parent.node, parent.id, result_of(child), child.plies)
    return 0


cdef uint64_t expand(
    Store store, Rules rules, const Opened* parent, int move, Sketch* sketch, bint static_wins
) except 0 nogil:
    """Expand one move, and give the normal node that it leads to."""
    cdef int transformation
    cdef uint64_t id = find_node(store, rules, sketch, &transformation)
    if id == NO_ID:
        rules.describe(sketch, static_wins)
        id = create_node(store, sketch)
    link_move(store, parent, move, id, transformation)
    return id


def add_state(Store store not None, Rules rules not None, bytes state not None):
    """The ID of the normal node for a state, which is added if it is missing."""
    cdef Sketch sketch
    cdef int transformation
    rules.sketch(state, &sketch)
    id = find_node(store, rules, &sketch, &transformation)
    if id == NO_ID:
        rules.describe(&sketch, True)
        id = create_node(store, &sketch)
    return id


def expand_move(Store store not None, Rules rules not None, uint64_t id, int move):
    """Expand a move that is not expanded, and give the ID in its child slot."""
    cdef Opened parent
    open_node(store, id, &parent)
    if not 0 <= move < parent.moves or parent.slots[move] != NO_ID:
        raise IndexError(move)
    play_moves(store, rules, &parent)
    expand(store, rules, &parent, move, &rules.children[move], True)
    return parent.slots[move]


cdef int open_unfinished(Store store, uint64_t index, Opened* opened) except -1 nogil:
    """Say whether an entry of the ID list is a normal node with a move to expand."""
    cdef int move
    if is_normal(node_at(store, ids_of(store)[index])):
        open_node(store, ids_of(store)[index], opened)
        for move in range(opened.moves):
            if opened.slots[move] == NO_ID:
                return True
    return False


cdef void prefetch_chains(Store store, const Sketch* sketches, int count) noexcept nogil:
    """Fetch each chain's first node, and then what a link to it would touch, or else the second node."""
    cdef const Record* node
    cdef uint64_t id
    cdef int index, slot
    for index in range(count):
        prefetch_node(store, head_of(store, sketches[index].category)[0])
    for index in range(count):
        id = head_of(store, sketches[index].category)[0]
        if span_at(store, id) >= NORMAL_HEAD:
            node = address_of(store, id)
            if node.category != sketches[index].category:
                prefetch_node(store, node.referenced)
                continue
            prefetch_node(store, node.parents[OWN_PARENTS])
            for slot in range(OWN_PARENTS):
                if node.parents[slot] & TAG:
                    prefetch_node(store, node.parents[slot])


def sweep(Store store not None, Rules rules not None, double deadline, uint64_t most_nodes):
    """Expand every move of the next nodes in the ID list. Give True once none is left.

    Nearly all the time would go in waiting for memory, so the children of several nodes are fetched together.
    """
    cdef Opened parents[MAX_BATCH]
    cdef uint64_t places[MAX_BATCH]
    cdef uint64_t place
    cdef int count, sketched, index, move
    cdef Budget budget
    budget_init(&budget, rules.batch, NULL)
    budget_start(&budget, INT64_MAX, deadline)
    with nogil:
        while store.swept < node_count(store) and store.normal_nodes < most_nodes:
            count, sketched, place = 0, 0, store.swept
            while count < rules.batch and place < node_count(store):
                if open_unfinished(store, place, &parents[count]):
                    sketch_children(store, rules, &parents[count], rules.children + sketched)
                    sketched += parents[count].moves
                    places[count] = place
                    count += 1
                place += 1
            prefetch_chains(store, rules.children, sketched)
            sketched = 0
            for index in range(count):
                if store.normal_nodes >= most_nodes:
                    place = places[index]
                    break
                for move in range(parents[index].moves):
                    if parents[index].slots[move] == NO_ID:
                        expand(store, rules, &parents[index], move, &rules.children[sketched + move], False)
                sketched += parents[index].moves
            store.swept = place
            if budget_spend(&budget):
                break
    budget_raise(&budget)
    return store.swept == node_count(store)
