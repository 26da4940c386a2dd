"""A table of lemmas, and their records as docs/graph.md lays them out."""

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy

from goext.graph._bitboard cimport Grid, image_of
from goext.graph._go_board cimport GoBoard
from goext.graph._records cimport BLACK, WHITE


cdef void* resized(void* memory, size_t size) except NULL nogil:
    memory = realloc(memory, size)
    if memory == NULL:
        with gil:
            raise MemoryError
    return memory


cdef class Lemmas:
    def __cinit__(self, GoBoard board not None):
        self.board, self.set_bytes, self.slots = board, (board.grid.area + 7) >> 3, 64
        self.families = <Family*>calloc(self.slots, sizeof(Family))
        if self.families == NULL:
            raise MemoryError

    def __dealloc__(self):
        cdef uint64_t slot
        for slot in range(self.slots if self.families != NULL else 0):
            free(self.families[slot].lemmas)
            free(self.families[slot].screens)
        free(self.families)
        free(self.journal)

    cdef int grow(self) except -1 nogil:
        cdef Family* old = self.families
        cdef Family* new = <Family*>calloc(2 * self.slots, sizeof(Family))
        cdef uint64_t slot
        cdef Place place
        if new == NULL:
            with gil:
                raise MemoryError
        self.families, self.slots = new, 2 * self.slots
        for slot in range(self.slots >> 1):
            if old[slot].lemmas != NULL:
                place = place_of(&self.board.grid, old[slot].stones, old[slot].side)
                family_at(self, &place)[0] = old[slot]
        free(old)
        return 0

    cdef int append(self, const Place* place, Lemma lemma) except -1 nogil:
        """The lemma is turned as its family is."""
        if 3 * self.used > 2 * self.slots:
            self.grow()
        cdef Family* family = family_at(self, place)
        cdef size_t room = 2 * <size_t>family.count or 1
        if family.count & (family.count - 1) == 0:
            family.screens = <uint32_t*>resized(family.screens, room * sizeof(uint32_t))
            family.lemmas = <Lemma*>resized(family.lemmas, room * sizeof(Lemma))
        self.used, self.total = self.used + (family.count == 0), self.total + 1
        family.lemmas[family.count], family.screens[family.count] = lemma, folded(lemma.empty)
        family.stones, family.side, family.count = place.stones, place.side, family.count + 1
        return 0

    cdef int enter(self, uint64_t stones, int side, Lemma lemma) except -1 nogil:
        """If the stones are symmetric, each image of the lemma is kept, so that a position is looked up only once."""
        cdef const Grid* grid = &self.board.grid
        cdef Place place = place_of(grid, stones, side)
        cdef int symmetry
        for symmetry in range(place.symmetry, grid.symmetries):
            if image_of(grid, stones, symmetry) == place.stones:
                self.append(&place, lemma_image(grid, lemma, symmetry))
        return 0

    cdef int add(self, uint64_t stones, int side, Lemma lemma) except -1 nogil:
        """Enter a new lemma, and keep its record for `take_new`."""
        cdef int size = self.set_bytes
        if self.journal_used + 3 * size + 4 > self.journal_room:
            self.journal = <uint8_t*>resized(self.journal, 2 * self.journal_room + 4096)
            self.journal_room = 2 * self.journal_room + 4096
        cdef uint8_t* record = self.journal + self.journal_used
        self.enter(stones, side, lemma)
        record[0], record[1], record[2], record[3] = side, lemma.point, lemma.height & 255, lemma.height >> 8
        memcpy(record + 4, &stones, size)
        memcpy(record + 4 + size, &lemma.empty, size)
        memcpy(record + 4 + 2 * size, &lemma.defender, size)
        self.journal_used += 3 * size + 4
        return 0

    @property
    def record_bytes(self):
        return 3 * self.set_bytes + 4

    def take_new(self):
        """The records of the lemmas that were added since the last call."""
        records = self.journal[:self.journal_used] if self.journal_used else b""
        self.journal_used = 0
        return records

    def load(self, bytes records not None):
        """Enter lemmas, which are not checked. Gives False at the first record that is no lemma."""
        cdef int size = self.set_bytes
        cdef const uint8_t* record = records
        cdef const uint8_t* end = record + len(records)
        cdef uint64_t stones = 0
        cdef Lemma lemma = Lemma(0, 0, 0, 0)
        with nogil:
            while end - record >= 3 * size + 4:
                lemma.point, lemma.height = record[1], record[2] | record[3] << 8
                memcpy(&stones, record + 4, size)
                memcpy(&lemma.empty, record + 4 + size, size)
                memcpy(&lemma.defender, record + 4 + 2 * size, size)
                if not (BLACK <= record[0] >> 1 <= WHITE and lemma.point <= self.board.grid.area
                        and 0 < lemma.height < NO_HEIGHT):
                    break
                if ((stones | lemma.empty | lemma.defender) & ~self.board.grid.full
                        or stones & (lemma.empty | lemma.defender) or lemma.empty & lemma.defender):
                    break
                self.enter(stones, record[0], lemma)
                record += 3 * size + 4
        return record == end
