from libc.stdint cimport uint32_t, uint64_t

from goext.graph._records cimport NO_ID, TAG, Record
from goext.graph._store cimport (
    ParentWalk, Store, allow_interrupt, next_parent, node_at, normal_at, prefetch_node, start_parents,
)


cdef struct Queue:
    # Linked through the nodes' `scratch`, so it takes no memory. A node is in it at most once.
    uint64_t first
    Record* last
    uint64_t taken


cdef struct UpWalk:
    # Through the normal parents of a node, once for each move that leads to it
    ParentWalk direct
    ParentWalk turned
    Record* through  # the transformation node whose parents `turned` walks, or NULL
    uint64_t id  # of the parent last given


cdef int pass_up(Store store, Record* parent, uint64_t id, int result, uint32_t plies) except -1 nogil


cdef inline void start_queue(Queue* queue) noexcept nogil:
    queue.first, queue.last, queue.taken = NO_ID, NULL, 0


cdef inline void queue_push(Queue* queue, Record* node, uint64_t id) noexcept nogil:
    node.scratch = NO_ID
    if queue.first == NO_ID:
        queue.first = id
    else:
        queue.last.scratch = id
    queue.last = node


cdef inline Record* queue_pop(Store store, Queue* queue) except NULL nogil:
    cdef Record* node = normal_at(store, queue.first)
    queue.taken += 1
    if queue.taken > store.records:
        store.fail(queue.first, "nodes overlap")
    if queue.taken > 0xFFFF:  # a short one is finished, so that Ctrl-C leaves nothing to repair
        allow_interrupt(store)
    queue.first, node.scratch = node.scratch, 0
    prefetch_node(store, queue.first)
    return node


cdef inline void start_up(UpWalk* walk, const Record* node) noexcept nogil:
    start_parents(&walk.direct, node)
    start_parents(&walk.turned, node)
    walk.through = NULL


cdef inline Record* next_up(Store store, UpWalk* walk) except? NULL nogil:
    while True:
        if walk.through != NULL:
            walk.id = next_parent(store, &walk.turned)
            if walk.id != NO_ID:
                return normal_at(store, walk.id)
            walk.through = NULL
        walk.id = next_parent(store, &walk.direct)
        if walk.id == NO_ID:
            return NULL
        if not walk.id & TAG:
            return normal_at(store, walk.id)
        walk.through = node_at(store, walk.id & ~7ULL)
        start_parents(&walk.turned, walk.through)
