# The table of read results: two packed words for each question about a position.
#
#   data1, from the top: 1 spare, komaster 2, kom_pos 10, routine 4, str1 10, stackp 5
#   data2, from the top: 2 spare, status 2, result1 4, result2 4, move 10, str2 10
#
# Links are indices, and 0 is none: slot 0 of each pool is never used.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp

from goext.core.position cimport Position

cdef enum:
    PLANE_WORDS = 14  # the 27 rows of one colour, two to a word
    MAX_STACKP = 31

cdef enum:  # status
    FREE
    OPEN
    CLOSED


cdef struct HashData:
    # A position, without the side to move. `black` and `white` point to PLANE_WORDS words each.
    uint64_t value
    const uint64_t* black
    const uint64_t* white
    int ko


cdef struct HashNode:
    uint64_t value
    uint32_t results  # the first of its chain
    uint32_t next  # in the bucket, or on the free list
    uint32_t ko
    uint64_t black[PLANE_WORDS]
    uint64_t white[PLANE_WORDS]


cdef struct Result:
    uint32_t data1
    uint32_t data2
    uint32_t next


cdef struct Pool:
    uint32_t capacity
    uint32_t used  # slots above this have not been touched since the last flush
    uint32_t free  # the first of a list of slots to use again


cdef struct Table:
    uint32_t* buckets
    HashNode* nodes
    Result* results
    uint32_t bucket_mask
    Pool node_pool
    Pool result_pool
    uint64_t partial_clears


# Divide a budget of bytes among the three parts, less `bytes_beside_result` for what the caller keeps with each result.
cdef int table_allocate(Table* table, size_t budget, size_t bytes_beside_result) except -1
cdef void table_free(Table* table) noexcept nogil
# Forget everything, in a time that follows what was stored and not the table's size.
cdef void table_flush(Table* table) noexcept nogil
# Drop all but the open results, which keep their indices. Returns how many closed ones went.
cdef uint32_t table_partial_clear(Table* table) noexcept nogil
# Add an open result and return its index, or 0 if even a partial clear leaves no room.
cdef uint32_t table_open(Table* table, const HashData* position, uint32_t data1, int str2) noexcept nogil
# Enter a result in place of any with the same data1 and str2; a FREE one removes it. False if the table is all open.
cdef bint table_store(Table* table, const Position* position, uint32_t data1, uint32_t data2) noexcept nogil
# An open result for the question at any stackp, else the one with this data1, else NULL. It lasts until the next store.
cdef const Result* table_search(const Table* table, const Position* position, uint32_t data1, int str2) noexcept nogil


# Each value must fit its field.

cdef inline uint32_t pack_data1(int komaster, int kom_pos, int routine, int str1, int stackp) noexcept nogil:
    return komaster << 29 | kom_pos << 19 | routine << 15 | str1 << 5 | stackp


cdef inline uint32_t pack_data2(int status, int result1, int result2, int move, int str2) noexcept nogil:
    return status << 28 | result1 << 24 | result2 << 20 | move << 10 | str2


cdef inline int stackp_of(const Result* result) noexcept nogil:
    return result.data1 & 31


cdef inline int status_of(const Result* result) noexcept nogil:
    return result.data2 >> 28 & 3


cdef inline int result1_of(const Result* result) noexcept nogil:
    return result.data2 >> 24 & 15


cdef inline int result2_of(const Result* result) noexcept nogil:
    return result.data2 >> 20 & 15


cdef inline int move_of(const Result* result) noexcept nogil:
    return result.data2 >> 10 & 1023


cdef inline bint same_question(const Result* result, uint32_t data1, int str2) noexcept nogil:
    """Whether a result in use is about this question, at any stackp."""
    return (result.data1 ^ data1) >> 5 == 0 and <int>(result.data2 & 1023) == str2 and status_of(result) != FREE


cdef inline uint32_t table_node(const Table* table, const HashData* position) noexcept nogil:
    """The node of a position, or 0. The whole position is compared, so a collision does no harm."""
    cdef uint32_t index = table.buckets[position.value & table.bucket_mask]
    cdef const HashNode* node
    while index:
        node = &table.nodes[index]
        if (node.value == position.value and <int>node.ko == position.ko
                and memcmp(node.black, position.black, sizeof(node.black)) == 0
                and memcmp(node.white, position.white, sizeof(node.white)) == 0):
            break
        index = node.next
    return index


cdef inline uint32_t table_chain(const Table* table, const HashData* position) noexcept nogil:
    """The first result of a position, or 0."""
    cdef uint32_t node = table_node(table, position)
    return table.nodes[node].results if node else 0
