# The mapped files of one graph. Whatever is read from them may be damaged, so every ID is followed through the
# functions below, and every walk along links is counted. A segment never moves while it is mapped; `ids` and
# `heads` move when they grow.
#
# A writer holds the files in its own memory for as long as they fit. New records and child slots, which are all that a
# repair needs, are marked as due and written soon. The other changes are scattered, and are written once, on closing.

from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, uint32_t, uint64_t, uint8_t

from goext.core.budget cimport Budget, budget_spend, budget_start
from goext.graph._mapping cimport Mapping, mapping_mark_due
from goext.graph._records cimport (
    BLOCK_PARENTS, KIND, NORMAL, NORMAL_HEAD, NO_ID, OWN_PARENTS, SEGMENT_HEAD, SMALL_RECORD, TRANSFORMATION, Record,
    block_word, is_normal, normal_size,
)


cdef extern from "_fetch.h" nogil:
    void prefetch "goext_fetch"(const void* address)


cdef struct ParentWalk:
    const uint64_t* slot
    const uint64_t* link  # the last slot of the block
    uint64_t blocks


cdef class Store:
    cdef Mapping* segments
    cdef readonly uint64_t segment_count
    cdef uint64_t segment_bytes
    cdef uint64_t room  # the last segment may be filled up to here, with space left for a seal
    cdef Mapping ids
    cdef Mapping heads
    cdef readonly int category_bits
    cdef readonly uint64_t normal_nodes
    cdef readonly uint64_t transformation_nodes
    cdef uint64_t records  # no fewer than there are
    cdef uint64_t free_block  # during a repair, the first of the blocks that are used again
    cdef public uint64_t links
    cdef public uint64_t swept
    cdef public bint complete
    cdef public bint needs_repair  # a change is half made, so only a repair can make the graph sound
    cdef Budget budget  # of the passes over the whole graph, which only Ctrl-C ends
    cdef readonly object folder
    cdef readonly bint writable
    cdef readonly bint holding
    cdef uint64_t memory_bytes  # the most that it holds

    cdef int fail(self, uint64_t id, const char* what) except -1 with gil
    cdef Mapping* file_at(self, uint64_t number) noexcept
    cdef uint64_t length_of(self, uint64_t number) noexcept
    cdef int map_table(self, Mapping* mapping, str name, uint64_t size, uint64_t kept) except -1
    cdef int map_segment(self, uint64_t used, uint64_t stored) except -1
    cdef int stop_holding(self) except -1
    cdef int add_segment(self) except -1
    cdef int size_ids(self, uint64_t count) except -1
    cdef int size_heads(self, int bits) except -1
    cdef int grow(self, uint64_t size) except -1 with gil
    cdef int rechain(self) except -1 nogil


cdef int add_parent(Store store, Record* node, uint64_t entry) except -1 nogil


cdef inline int allow_interrupt(Store store) except -1 nogil:
    if not budget_spend(&store.budget):
        return 0
    budget_start(&store.budget, INT64_MAX, INFINITY)
    return -1


cdef inline uint64_t node_count(Store store) noexcept nogil:
    return store.normal_nodes + store.transformation_nodes


cdef inline uint64_t* ids_of(Store store) noexcept nogil:
    return <uint64_t*>store.ids.base


cdef inline uint64_t* head_of(Store store, uint32_t category) noexcept nogil:
    return <uint64_t*>store.heads.base + (category & ((1ULL << store.category_bits) - 1))


cdef inline uint64_t span_at(Store store, uint64_t id) noexcept nogil:
    """The bytes from an ID to the end of its segment; 0 where no record can start."""
    cdef uint64_t offset = <uint32_t>id
    if id >> 32 >= store.segment_count or id & 7 or offset < SEGMENT_HEAD or offset > store.segments[id >> 32].used:
        return 0
    return store.segments[id >> 32].used - offset


cdef inline Record* address_of(Store store, uint64_t id) noexcept nogil:
    return <Record*>(store.segments[id >> 32].base + <uint32_t>id)


cdef inline void prefetch_node(Store store, uint64_t id) noexcept nogil:
    if id >> 32 < store.segment_count:
        prefetch(address_of(store, id & ~7ULL))
        prefetch(<uint8_t*>address_of(store, id & ~7ULL) + 64)


cdef inline Record* node_or_null(Store store, uint64_t id) noexcept nogil:
    cdef uint64_t span = span_at(store, id)
    cdef Record* node
    if span < SMALL_RECORD:
        return NULL
    node = address_of(store, id)
    if node.flags & KIND == NORMAL:
        return node if span >= NORMAL_HEAD and span >= normal_size(node.length, node.moves) else NULL
    return node if node.flags & KIND == TRANSFORMATION else NULL


cdef inline Record* node_at(Store store, uint64_t id) except NULL nogil:
    cdef Record* node = node_or_null(store, id)
    if node == NULL:
        store.fail(id, "a link leads here, but there is no node")
    return node


cdef inline Record* normal_at(Store store, uint64_t id) except NULL nogil:
    cdef Record* node = node_or_null(store, id)
    if node == NULL or not is_normal(node):
        store.fail(id, "a link leads here, but there is no normal node")
    return node


cdef inline Record* child_at(Store store, uint64_t* id) except NULL nogil:
    """The normal node that a child slot leads to. `id` becomes its ID."""
    cdef Record* node = node_at(store, id[0])
    if is_normal(node):
        return node
    id[0] = node.referenced
    return normal_at(store, id[0])


cdef inline uint64_t* block_at(Store store, uint64_t id) except NULL nogil:
    """The slots of a parent block."""
    if span_at(store, id) < SMALL_RECORD or (<uint64_t*>address_of(store, id))[0] != block_word():
        store.fail(id, "a link leads here, but there is no parent block")
    return <uint64_t*>address_of(store, id) + 1


cdef inline Record* listed_node(Store store, uint64_t index) except NULL nogil:
    """A node of the ID list, for passes over the whole graph. They can be interrupted."""
    allow_interrupt(store)
    return node_at(store, ids_of(store)[index])


cdef inline int make_room(Store store, uint64_t size) except -1 nogil:
    """Make sure of `size` bytes of records, among them two nodes. Called before a change, which then cannot fail."""
    if (store.segments[store.segment_count - 1].used + size > store.room
            or 8 * (node_count(store) + 2) > store.ids.size
            or (store.normal_nodes >> (store.category_bits - 1) and store.category_bits < 32)):
        store.grow(size)
    return 0


cdef inline uint64_t append_record(Store store, uint64_t size) noexcept nogil:
    """The ID of a new record, all zero."""
    cdef Mapping* last = &store.segments[store.segment_count - 1]
    mapping_mark_due(last, last.used, size)
    last.used += size
    store.records += 1
    return (store.segment_count - 1) << 32 | (last.used - size)


cdef inline void set_child(Store store, uint64_t parent, uint64_t* slot, uint64_t child) noexcept nogil:
    cdef Mapping* segment = &store.segments[parent >> 32]
    slot[0] = child
    mapping_mark_due(segment, <uint8_t*>slot - segment.base, 8)


cdef inline void start_parents(ParentWalk* walk, const Record* node) noexcept nogil:
    walk.slot = <uint64_t*>node.parents
    walk.link = walk.slot + OWN_PARENTS
    walk.blocks = 0


cdef inline uint64_t next_parent(Store store, ParentWalk* walk) except? 1 nogil:
    """The next parent slot, with its tag, or NO_ID."""
    if walk.slot == walk.link or walk.slot[0] == NO_ID:
        if walk.link[0] == NO_ID:
            return NO_ID
        walk.blocks += 1
        if walk.blocks > store.records:
            store.fail(walk.link[0], "parent blocks form a ring")
        walk.slot = block_at(store, walk.link[0])
        walk.link = walk.slot + BLOCK_PARENTS
    walk.slot += 1
    return (walk.slot - 1)[0]
