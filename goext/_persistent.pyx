"""The persistent reading cache: store, search, purge, and replacement by score."""

cimport cython
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from goext._board cimport Board
from goext._convert cimport as_count, as_move, as_point, move_object
from goext.core.platform cimport mix64
from goext.core.position cimport CELLS, EDGE, NO_POINT, PASS_MOVE, StringData, is_stone, step
from goext._question cimport UNKNOWN, Reading, as_routine, ko_ban, make_reading, pose

from goext._cache_entry import CacheEntry, CacheStats
from goext._errors import ArgumentError, BusyError
from goext._limits import MAX_CACHE_BYTES

cdef enum:
    WAYS = 24  # the longest chain, which bounds the time of a search
    LEAST_SWEEP_PERIOD = 1024


cdef inline uint64_t string_print(const Position* position, int point) noexcept nogil:
    """Numbers that depend only on a string and its neighbours, which every active area holds."""
    cdef const StringData* string = &position.strings[position.head[point]]
    return (<uint64_t>string.liberty_squares << 32 ^ <uint64_t>string.size << 22 ^ string.liberty_sum << 2
            ^ position.color[point])


cdef inline uint64_t key_of(const Store* store, const Position* position, Question question,
                            uint64_t line) noexcept nogil:
    cdef uint64_t asked = (question.routine | question.point << 3 | question.other << 13 | <uint64_t>question.move << 23
                           | <uint64_t>(position.width | position.height << 5 | store.effort << 10) << 33)
    if question.other:
        asked ^= mix64(string_print(position, question.other))
    return mix64(asked * 0x9E3779B97F4A7C15ULL + line * 0xD1B54A32D192ED03ULL + string_print(position, question.point))


cdef inline bint stones_match(const Entry* entry, const Position* position) noexcept nogil:
    cdef const uint32_t* black = position.planes[0] + entry.first_row
    cdef const uint32_t* white = position.planes[1] + entry.first_row
    cdef uint32_t differences = 0
    cdef int i
    for i in range(entry.row_count):
        differences |= ((black[i] ^ entry.rows[i].black) | (white[i] ^ entry.rows[i].white)) & entry.rows[i].area
    return differences == 0 and entry.width == position.width and entry.height == position.height


cdef inline int ban_in_area(const Entry* entry, const Position* position) noexcept nogil:
    cdef int ko = ko_ban(position, entry.question)
    cdef unsigned int row = (ko >> 5) - entry.first_row
    return ko if row < entry.row_count and entry.rows[row].area >> (ko & 31) & 1 else NO_POINT


cdef inline bint holds(const Entry* entry, const Position* position) noexcept nogil:
    return stones_match(entry, position) and ban_in_area(entry, position) == entry.ko


cdef inline bint answers(const Entry* entry, uint64_t key, Question question, uint64_t line, int effort) noexcept nogil:
    return (entry.key == key and entry.question.routine == question.routine and entry.question.point == question.point
            and entry.question.other == question.other and entry.question.move == question.move
            and entry.line == line and entry.effort == effort)


cdef inline int64_t score_of(const Entry* entry) noexcept nogil:
    return min(<int64_t>entry.nodes, <int64_t>1 << 30) * (1 + <int64_t>entry.retrievals)


cdef const Entry* store_retrieve(Store* store, const Position* position, Question question,
                                 uint64_t line) noexcept nogil:
    cdef uint64_t key = key_of(store, position, question, line)
    cdef uint32_t* bucket = &store.buckets[key & store.bucket_mask]
    cdef uint32_t* link = bucket
    cdef uint32_t index
    cdef Entry* entry
    while link[0]:
        index = link[0]
        entry = &store.entries[index]
        if answers(entry, key, question, line, store.effort) and holds(entry, position):
            if link != bucket:
                link[0] = entry.next
                entry.next, bucket[0] = bucket[0], index
            entry.retrievals += entry.retrievals != 0xFFFFFFFFU
            entry.last_used = store.stores
            store.hits += 1
            store.nodes_saved += entry.nodes
            return entry
        link = &entry.next
    store.misses += 1
    return NULL


# The heap of scores

cdef inline void put_rank(Store* store, uint32_t slot, Rank rank) noexcept nogil:
    store.heap[slot] = rank
    store.entries[rank.entry].heap_slot = slot


cdef void settle(Store* store, uint32_t slot, uint32_t index) noexcept nogil:
    """Put an entry, at its present score, where it belongs in the heap, starting from a slot that is free."""
    cdef Rank rank = Rank(score_of(&store.entries[index]), index)
    cdef uint32_t child
    while slot > 1 and store.heap[slot // 2].score > rank.score:
        put_rank(store, slot, store.heap[slot // 2])
        slot //= 2
    while 2 * slot <= store.count:
        child = 2 * slot
        child += child < store.count and store.heap[child + 1].score < store.heap[child].score
        if store.heap[child].score >= rank.score:
            break
        put_rank(store, slot, store.heap[child])
        slot = child
    put_rank(store, slot, rank)


cdef uint32_t lowest_scorer(Store* store) noexcept nogil:
    while store.heap[1].score != score_of(&store.entries[store.heap[1].entry]):
        settle(store, 1, store.heap[1].entry)
    return store.heap[1].entry


# Entering and dropping

cdef void unlink(Store* store, uint32_t index) noexcept nogil:
    cdef uint32_t* link = &store.buckets[store.entries[index].key & store.bucket_mask]
    while link[0] != index:
        link = &store.entries[link[0]].next
    link[0] = store.entries[index].next


cdef inline void link_first(Store* store, uint32_t index) noexcept nogil:
    cdef uint32_t* bucket = &store.buckets[store.entries[index].key & store.bucket_mask]
    store.entries[index].next, bucket[0] = bucket[0], index


cdef void empty_buckets(Store* store) noexcept nogil:
    cdef uint32_t index
    for index in range(1, store.count + 1):
        store.buckets[store.entries[index].key & store.bucket_mask] = 0
    store.count = 0


cdef uint32_t sweep(Store* store, const Position* position, uint32_t least_age) noexcept nogil:
    """Drop the entries that do not hold in a position and have been idle for `least_age` stores."""
    cdef uint32_t index, before = store.count
    cdef const Entry* entry
    empty_buckets(store)
    for index in range(1, before + 1):
        entry = &store.entries[index]
        if <uint32_t>(store.stores - entry.last_used) < least_age or holds(entry, position):
            store.count += 1
            if store.count != index:
                store.entries[store.count] = entry[0]
            link_first(store, store.count)
            settle(store, store.count, store.count)
    return before - store.count


cdef uint32_t make_room(Store* store, const Position* position, uint64_t key) noexcept nogil:
    """Return an entry to write, which is in no bucket and has a slot in the heap."""
    cdef uint32_t period = max(store.capacity // 2, <uint32_t>LEAST_SWEEP_PERIOD)
    if store.count == store.capacity and <uint32_t>(store.stores - store.last_sweep) >= period:
        # Otherwise the high scores of games long over would keep all new entries out.
        store.last_sweep = store.stores
        store.evictions += sweep(store, position, period)
    cdef uint32_t index = store.buckets[key & store.bucket_mask], length = 1
    while index and length < WAYS:
        index = store.entries[index].next
        length += 1
    if index == 0 and store.count < store.capacity:
        store.count += 1
        store.entries[store.count].heap_slot = store.count
        return store.count
    if index == 0:
        index = lowest_scorer(store)
    store.evictions += 1
    unlink(store, index)
    return index


cdef void write(Store* store, uint32_t index, const Position* position, Question question, uint64_t line, Answer answer,
                const Footprint* footprint) noexcept nogil:
    cdef Entry* entry = &store.entries[index]
    cdef int first = 1, last = position.height, row
    cdef uint32_t area
    while footprint.area[first] == 0:
        first += 1
    while footprint.area[last] == 0:
        last -= 1
    for row in range(first, last + 1):
        area = footprint.area[row]
        entry.rows[row - first] = AreaRow(area, position.planes[0][row] & area, position.planes[1][row] & area)
    memcpy(entry.shadow, footprint.shadow, sizeof(entry.shadow))
    entry.key = key_of(store, position, question, line)
    entry.question, entry.line, entry.effort = question, line, store.effort
    entry.width, entry.height = position.width, position.height
    entry.first_row, entry.row_count = first, last + 1 - first
    entry.outcome, entry.move, entry.nodes = answer.outcome, answer.move, answer.nodes
    entry.ko = ban_in_area(entry, position)
    store.stores += 1
    entry.retrievals, entry.last_used = 0, store.stores
    link_first(store, index)
    settle(store, entry.heap_slot, index)


cdef void store_enter(Store* store, const Position* position, Question question, uint64_t line, Answer answer,
                      const Footprint* footprint) noexcept nogil:
    cdef uint32_t index = make_room(store, position, key_of(store, position, question, line))
    write(store, index, position, question, line, answer, footprint)


cdef void store_clear(Store* store) noexcept nogil:
    empty_buckets(store)
    store.hits = store.misses = store.evictions = store.nodes_saved = 0
    store.stores = store.last_sweep = 0


# Widening a user's shadow

cdef inline void cover(uint32_t* rows, const Position* position, int point) noexcept:
    """Add a point and its neighbours on the board."""
    cdef int direction, near
    for direction in range(5):
        near = point + (step(direction) if direction < 4 else 0)
        if position.color[near] != EDGE:
            rows[near >> 5] |= 1U << (near & 31)


cdef void widen(Footprint* footprint, const Position* position, Question question) noexcept:
    """The area: the shadow and the question's strings with their neighbours, then each string met, with its own."""
    cdef uint8_t met[CELLS]
    cdef int point, head
    memset(met, 0, CELLS)
    for point in range(CELLS):
        head = position.head[point]
        if (footprint.shadow[point >> 5] >> (point & 31) & 1
                or (head and head in (position.head[question.point], position.head[question.other]))):
            cover(footprint.area, position, point)
    for point in range(CELLS):
        met[position.head[point]] |= footprint.area[point >> 5] >> (point & 31) & 1
    for point in range(CELLS):
        if is_stone(position.color[point]) and met[position.head[point]]:
            cover(footprint.area, position, point)


cdef list row_points(uint32_t bits, int row):
    return [move_object(row * 32 + col) for col in range(32) if bits >> col & 1]


@cython.final
cdef class PersistentCache:
    """Readings that stay true while the board matches them on their active areas. `Reader.cache` is one.

    It is right without `purge`, on any board and in any order. It serves one thread at a time.
    """

    def __cinit__(self, cache_bytes=16 << 20):
        cdef size_t budget = as_count(cache_bytes, "cache_bytes", 1024, MAX_CACHE_BYTES), buckets = 1
        cdef size_t slots = min(budget // (sizeof(Entry) + sizeof(Rank) + 2 * sizeof(uint32_t)), <size_t>1 << 30)
        slots = max(slots, <size_t>2)
        while buckets < slots:
            buckets *= 2
        self.shelf.entries = <Entry*>malloc(slots * sizeof(Entry))
        self.shelf.heap = <Rank*>malloc(slots * sizeof(Rank))
        self.shelf.buckets = <uint32_t*>calloc(buckets, sizeof(uint32_t))
        if self.shelf.entries == NULL or self.shelf.heap == NULL or self.shelf.buckets == NULL:
            raise MemoryError(f"no room for a cache of {budget:,} bytes")
        self.shelf.capacity, self.shelf.bucket_mask = slots - 1, buckets - 1

    def __dealloc__(self):
        free(self.shelf.entries)
        free(self.shelf.heap)
        free(self.shelf.buckets)

    cdef int require_idle(self) except -1:
        if self.busy:
            raise BusyError("this Reader is at work in another thread: give each thread its own")
        return 0

    def search(self, Board board not None, routine, point, *, other=None):
        """Return the CacheEntry that answers a question on this board, or None. It counts as a retrieval."""
        cdef Question question
        pose(&question, &board.position, as_routine(routine), point, other)
        cdef bytes snapshot = board.snapshot()
        self.require_idle()
        cdef const Entry* found = store_retrieve(&self.shelf, &board.position, question, 0)
        if found == NULL:
            return None
        cdef Entry entry = found[0]
        shadow, area = [], []
        for row in range(ROWS):
            shadow += row_points(entry.shadow[row], row)
        for row in range(entry.row_count):
            area += row_points(entry.rows[row].area, entry.first_row + row)
        reading = make_reading(snapshot, question, Answer(entry.outcome, entry.move, entry.nodes))
        return CacheEntry(reading, frozenset(shadow), frozenset(area), score_of(&entry))

    def store(self, Board board not None, routine, point, Reading reading not None, shadow, *, other=None):
        """Enter a reading of your own, in place of any that answers the question now.

        `shadow` holds the points that the reading played or tried. The active area is the shadow, the move and the
        strings asked about, with their neighbours, and every string met there, with its liberties.
        """
        cdef Position position = board.position
        cdef Footprint footprint
        cdef Question question
        cdef Answer answer = Answer(reading.outcome.value, NO_POINT, reading.nodes)
        cdef int index
        if answer.outcome == UNKNOWN:
            raise ArgumentError("an UNKNOWN reading cannot be stored")
        pose(&question, &position, as_routine(routine), point, other)
        memset(&footprint, 0, sizeof(footprint))
        for value in shadow.split() if isinstance(shadow, str) else shadow:
            index = as_point(&position, value)
            footprint.shadow[index >> 5] |= 1U << (index & 31)
        if reading.move is not None:
            answer.move = as_move(&position, reading.move)
            footprint.shadow[answer.move >> 5] |= <uint32_t>(answer.move != PASS_MOVE) << (answer.move & 31)
        widen(&footprint, &position, question)
        self.require_idle()
        cdef uint64_t key = key_of(&self.shelf, &position, question, 0)
        cdef uint32_t old = self.shelf.buckets[key & self.shelf.bucket_mask]
        while old and not (answers(&self.shelf.entries[old], key, question, 0, self.shelf.effort)
                           and holds(&self.shelf.entries[old], &position)):
            old = self.shelf.entries[old].next
        if old:
            unlink(&self.shelf, old)
        write(&self.shelf, old or make_room(&self.shelf, &position, key), &position, question, 0, answer, &footprint)

    def purge(self, Board board not None):
        """Drop the entries that do not hold on this board, and return how many they were."""
        self.require_idle()
        return sweep(&self.shelf, &board.position, 0)

    def clear(self):
        """Drop every entry, and start the counts again."""
        self.require_idle()
        store_clear(&self.shelf)

    @property
    def stats(self):
        self.require_idle()
        cdef Store now = self.shelf
        return CacheStats(now.count, now.capacity, now.hits, now.misses, now.evictions, now.nodes_saved)

    def __len__(self):
        self.require_idle()
        return self.shelf.count

    def __repr__(self):
        return f"<PersistentCache of {self.shelf.capacity:,} entries at most>"
