"""Reading nodes from Python."""

from libc.stdint cimport uint64_t

from goext.graph._expand cimport find_node
from goext.graph._records cimport NO_ID, NO_WIN, Record, check_of, is_normal, player_of, result_of, slots_of, state_of
from goext.graph._rules cimport Rules, Sketch
from goext.graph._store cimport ParentWalk, Store, ids_of, next_parent, node_at, node_count, normal_at, start_parents

from goext.graph._record import NodeRecord


def read_node(Store store not None, uint64_t id):
    cdef const Record* node = node_at(store, id)
    cdef const Record* normal = node if is_normal(node) else normal_at(store, node.referenced)
    cdef uint64_t normal_id = id if is_normal(node) else node.referenced
    if node.check != check_of(node, id) or normal.check != check_of(normal, normal_id):
        store.fail(id, "the node's check does not match")
    return NodeRecord(
        normal_id,
        0 if is_normal(node) else node.detail,
        state_of(normal)[:normal.length],
        player_of(normal),
        result_of(normal),
        normal.plies,
        (normal.flags & NO_WIN) >> 5,
    )


def child_ids(Store store not None, uint64_t id):
    cdef const Record* node = normal_at(store, id)
    cdef int move
    ids = []
    for move in range(node.moves):
        ids.append(slots_of(node)[move])
    return ids


def parent_ids(Store store not None, uint64_t id):
    cdef ParentWalk walk
    cdef uint64_t entry
    start_parents(&walk, node_at(store, id))
    ids = []
    while (entry := next_parent(store, &walk)) != NO_ID:
        ids.append(entry & ~7ULL)
    return ids


def listed_ids(Store store not None, uint64_t start, uint64_t stop):
    cdef uint64_t index
    ids = []
    for index in range(start, min(stop, node_count(store))):
        ids.append(ids_of(store)[index])
    return ids


def is_listed(Store store not None, uint64_t id):
    """The list is in rising order."""
    cdef uint64_t low = 0, high = node_count(store), middle
    while low < high:
        middle = (low + high) // 2
        if ids_of(store)[middle] < id:
            low = middle + 1
        else:
            high = middle
    return low < node_count(store) and ids_of(store)[low] == id


def find_state(Store store not None, Rules rules not None, bytes state not None):
    """The ID of the normal node for a state in any orientation, or 0."""
    cdef Sketch sketch
    cdef int transformation
    rules.sketch(state, &sketch)
    return find_node(store, rules, &sketch, &transformation)
