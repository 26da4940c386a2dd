"""Finding a precedent among thousands: the rows of a position's pairs of nodes are ANDed, a block at a time."""

from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy

from goext.core.platform cimport cpu_has_avx2, lowest_bit
from goext.life.search._local cimport MAX_NODES, threats_of

cdef extern from "_rows.h" nogil:
    int last_common "goext_last_common"(const uint64_t** rows, int count, int end, uint64_t* common)
    int last_common_tuned "goext_last_common_tuned"(const uint64_t** rows, int count, int end, uint64_t* common)

cdef enum:
    BLOCK = 512  # entries
    BLOCK_WORDS = 8
    CREDIT = 3  # that an entry gets for being found
    FILLINGS = 16  # of a pair. A node is empty (0), the defender's (1), the attacker's (2), or its and safe (3)

cdef bint TUNED = cpu_has_avx2()


cdef int shelf_size(size_t cache_bytes) noexcept nogil:
    """The entries that a search keeps beside a cache, at about 100 bytes each. More save less time than they cost."""
    return BLOCK * min(max(cache_bytes >> 24, <size_t>1), <size_t>16)


cdef inline int pairs_of(const Graph* graph) noexcept nogil:
    return (graph.size + 1) >> 1


cdef inline int stride_of(int room) noexcept nogil:
    """Words in a row. The spare block keeps the rows out of each other's cache sets."""
    return (room >> 6) + BLOCK_WORDS


cdef inline bint applies(const Precedent* entry, const State* state) noexcept nogil:
    """All that the rows do not test."""
    return (entry.targets == state.targets and entry.besieged == state.besieged
            and not entry.safe & ~state.safe[entry.winner]
            and threats_of(entry.winner, state.threats - entry.threats) >= 0)


cdef Precedent* shelf_find(Shelf* shelf, const Graph* graph, const State* state) noexcept nogil:
    """A precedent that decides a position, or NULL."""
    cdef const uint64_t* rows[MAX_NODES >> 1]
    cdef uint64_t common[BLOCK_WORDS]
    cdef Nodes low = state.stones[graph.defender] | state.safe[graph.attacker], high = state.stones[graph.attacker]
    cdef int pairs = pairs_of(graph), stride = stride_of(shelf.room), pair, word
    cdef int block = (shelf.count + BLOCK - 1) // BLOCK
    cdef Precedent* entry
    if not block or state.ko or state.waited:
        return NULL
    for pair in range(pairs):
        rows[pair] = shelf.rows + (pair * FILLINGS + (low & 3) + 4 * (high & 3)) * stride
        low >>= 2
        high >>= 2
    while True:
        block = last_common_tuned(rows, pairs, block, common) if TUNED else last_common(rows, pairs, block, common)
        if block < 0:
            return NULL
        for word in range(BLOCK_WORDS):
            while common[word]:
                entry = shelf.entries + block * BLOCK + word * 64 + lowest_bit(common[word])
                common[word] &= common[word] - 1
                if applies(entry, state):
                    entry.credit = CREDIT
                    return entry


cdef bint grow(Shelf* shelf, int rows) noexcept nogil:
    cdef int room = min(max(4 * shelf.room, <int>BLOCK), shelf.most), row
    cdef void* entries = realloc(shelf.entries, room * sizeof(Precedent))
    if entries == NULL:
        return False
    shelf.entries = <Precedent*>entries
    cdef uint64_t* longer = <uint64_t*>calloc(rows * stride_of(room), sizeof(uint64_t))
    if longer == NULL:
        return False
    for row in range(rows if shelf.room else 0):
        memcpy(longer + row * stride_of(room), shelf.rows + row * stride_of(shelf.room), shelf.room >> 3)
    free(shelf.rows)
    shelf.rows, shelf.room = longer, room
    return True


cdef int vacate(Shelf* shelf) noexcept nogil:
    """The next entry that has run out of credit."""
    while True:
        shelf.hand = shelf.hand + 1 if shelf.hand + 1 < shelf.count else 0
        if not shelf.entries[shelf.hand].credit:
            return shelf.hand
        shelf.entries[shelf.hand].credit -= 1


cdef void shelf_add(Shelf* shelf, const Graph* graph, const State* state, Precedent* precedent) noexcept nogil:
    """Enter a win of this position, unless it could decide no other."""
    cdef int pairs = pairs_of(graph), place, _, filling, stride, allows
    cdef Nodes zone = precedent.zone, needed = state.safe[graph.attacker] if precedent.winner == graph.attacker else 0
    cdef Nodes defended = state.stones[graph.defender], attacked = state.stones[graph.attacker]
    cdef uint64_t* word
    precedent.safe, precedent.targets = state.safe[precedent.winner], state.targets
    precedent.besieged, precedent.credit = state.besieged, 0
    if state.ko or state.waited or not graph.points & ~zone & ~precedent.safe:
        return
    if shelf.count == shelf.room and shelf.room < shelf.most and not grow(shelf, pairs * FILLINGS):
        shelf.most = shelf.room
    if not shelf.room:
        return
    place = shelf.count if shelf.count < shelf.room else vacate(shelf)
    shelf.count = max(shelf.count, place + 1)
    shelf.entries[place] = precedent[0]
    word, stride = shelf.rows + (place >> 6), stride_of(shelf.room)
    for _ in range(pairs):
        allows = 0xFFFF  # a bit for each filling: the two nodes' low bits, and then their high bits
        if needed & 1:
            allows &= 0xA0A0
        elif zone & 1:
            allows &= 0xF0F0 if attacked & 1 else 0x0A0A if defended & 1 else 0x0505
        if needed & 2:
            allows &= 0xCC00
        elif zone & 2:
            allows &= 0xFF00 if attacked & 2 else 0x00CC if defended & 2 else 0x0033
        for filling in range(FILLINGS):
            word[0] = word[0] & ~(1ULL << (place & 63)) | <uint64_t>(allows >> filling & 1) << (place & 63)
            word += stride
        needed, zone, attacked, defended = needed >> 2, zone >> 2, attacked >> 2, defended >> 2


cdef void shelf_clear(Shelf* shelf) noexcept nogil:
    free(shelf.entries)
    free(shelf.rows)
    shelf[0] = Shelf(entries=NULL, rows=NULL, count=0, room=0, most=shelf.most, hand=0)


cdef void shelf_withdraw(Shelf* shelf, uint32_t first) noexcept nogil:
    """Let nothing match the entries from some place in a Proof on."""
    cdef int index
    for index in range(shelf.count):
        if shelf.entries[index].place >= first:
            shelf.entries[index].targets = 0
