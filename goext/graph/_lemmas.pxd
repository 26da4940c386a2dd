# A lemma says that one player, the attacker, wins a whole family of positions: those where its stones are exactly the
# given ones, some points are empty, and some hold the defender's stones. Those points are the relevance zone. Each of
# the others may be empty or the defender's.
#
#     ? X . X ?        X  the attacker's     .  empty
#     ? X X X ?        O  the defender's     ?  either of the last two
#     O . X . ?
#
# The attacker never passes on the way, and reaches a static win within `height` plies.

from libc.stdint cimport uint16_t, uint32_t, uint64_t, uint8_t

from goext.core.platform cimport mix64
from goext.graph._bitboard cimport Grid, all_images, count, image_of, source_of
from goext.graph._go_board cimport GoBoard
from goext.graph._go_state cimport Go, ko_point, stones_of

cdef enum:
    NO_HEIGHT = 1 << 14  # every lemma is lower


cdef struct Lemma:
    uint64_t empty
    uint64_t defender
    uint16_t height
    uint8_t point  # 0, or one more than a bit: the attacker's move, or a ko where the defender must be barred


cdef struct Family:
    # The lemmas with the same side and the same stones of the attacker's, turned to their least image
    uint64_t stones
    Lemma* lemmas  # NULL in a free slot
    uint32_t* screens  # for each lemma its empty points, folded: most that do not fit are ruled out by these alone
    uint32_t count
    int side


cdef struct Place:
    # Where a position's family is, or would be
    uint64_t stones
    uint64_t hash
    int symmetry  # that turns the position to it
    int side


cdef class Lemmas:
    cdef readonly GoBoard board
    cdef Family* families
    cdef readonly uint64_t slots  # a power of two
    cdef uint64_t used
    cdef readonly uint64_t total
    cdef int set_bytes
    cdef uint8_t* journal  # the records of the lemmas that were added and not yet taken
    cdef size_t journal_used, journal_room

    cdef int grow(self) except -1 nogil
    cdef int append(self, const Place* place, Lemma lemma) except -1 nogil
    cdef int enter(self, uint64_t stones, int side, Lemma lemma) except -1 nogil
    cdef int add(self, uint64_t stones, int side, Lemma lemma) except -1 nogil


cdef inline int side_of(int attacker, bint attacks) noexcept nogil:
    """Who is to win, and whether that player is to move."""
    return 2 * attacker + attacks


cdef inline uint64_t point_set(int point) noexcept nogil:
    return 1ULL << (point - 1) if point else 0


cdef inline int point_number(uint64_t point) noexcept nogil:
    return count(point - 1) + 1 if point else 0


cdef inline uint32_t folded(uint64_t points) noexcept nogil:
    """The first 32 points. On a larger board the screen is only coarser."""
    return <uint32_t>points


cdef inline Place place_of(const Grid* grid, uint64_t stones, int side) noexcept nogil:
    cdef uint64_t images[8]
    cdef Place place = Place(stones, 0, 0, side)
    cdef int symmetry
    all_images(grid, stones, images)
    for symmetry in range(1, grid.symmetries):
        if images[symmetry] < place.stones:
            place.stones, place.symmetry = images[symmetry], symmetry
    place.hash = mix64(place.stones) + side
    return place


cdef inline Family* family_at(Lemmas lemmas, const Place* place) noexcept nogil:
    """A free slot, with a count of 0, if there is none. It moves when a lemma is added."""
    cdef uint64_t slot = place.hash & (lemmas.slots - 1)
    while lemmas.families[slot].lemmas != NULL and (
            lemmas.families[slot].stones != place.stones or lemmas.families[slot].side != place.side):
        slot = (slot + 1) & (lemmas.slots - 1)
    return &lemmas.families[slot]


cdef inline Lemma lemma_image(const Grid* grid, Lemma lemma, int symmetry) noexcept nogil:
    return Lemma(image_of(grid, lemma.empty, symmetry), image_of(grid, lemma.defender, symmetry), lemma.height,
                 point_number(image_of(grid, point_set(lemma.point), symmetry)))


cdef inline Lemma lemma_source(const Grid* grid, Lemma lemma, int symmetry) noexcept nogil:
    return Lemma(source_of(grid, lemma.empty, symmetry), source_of(grid, lemma.defender, symmetry), lemma.height,
                 point_number(source_of(grid, point_set(lemma.point), symmetry)))


cdef inline Lemma facts_of(const Grid* grid, const Go* go, int attacker) noexcept nogil:
    """A position in the form of a lemma that leaves no point open. Its `point` is the ko."""
    return Lemma(grid.full & ~(go.own | go.other), stones_of(go, 3 - attacker), NO_HEIGHT, point_number(ko_point(go)))


cdef inline uint32_t next_fit(const Family* family, const Lemma* facts, uint32_t index) noexcept nogil:
    """From `index` on, the first lemma that is lower than some facts and asks no more; or else the family's count."""
    cdef uint32_t taken = ~folded(facts.empty), passed, end
    cdef const uint32_t* screens
    cdef const Lemma* lemma
    cdef int i
    while index < family.count:
        end = min(index + 16, family.count)
        if end == index + 16:
            screens, passed = family.screens + index, 0
            for i in range(16):
                passed += screens[i] & taken == 0
            if not passed:
                index = end
        while index < end:
            lemma = &family.lemmas[index]
            if not (family.screens[index] & taken or lemma.empty & ~facts.empty or lemma.defender & ~facts.defender):
                if lemma.height < facts.height and (
                        lemma.point != facts.point if family.side & 1 else lemma.point in (0, facts.point)):
                    return index
            index += 1
    return index


cdef inline bint narrowest_fit(Lemmas lemmas, const Place* place, Lemma facts, uint64_t zone,
                               Lemma* found) noexcept nogil:
    """Find the lemma that fits some facts and adds the fewest points to a zone."""
    cdef const Grid* grid = &lemmas.board.grid
    cdef const Family* family = family_at(lemmas, place)
    cdef const Lemma* best = NULL
    cdef uint32_t index = 0
    cdef int least = grid.area + 1, size
    if not family.count:
        return False
    facts, zone = lemma_image(grid, facts, place.symmetry), image_of(grid, zone, place.symmetry)
    while least and (index := next_fit(family, &facts, index)) < family.count:
        size = count((family.lemmas[index].empty | family.lemmas[index].defender) & ~zone)
        if size < least:
            least, best = size, &family.lemmas[index]
        index += 1
    if best != NULL:
        found[0] = lemma_source(grid, best[0], place.symmetry)
    return best != NULL


cdef inline int least_height(Lemmas lemmas, const Go* go, int attacker) noexcept nogil:
    """Of the lemmas by which a player wins a position, or 0 if there is none."""
    if not lemmas.total or (go.passes and go.to_play != attacker):  # the defender may end the game
        return 0
    cdef const Grid* grid = &lemmas.board.grid
    cdef Place place = place_of(grid, stones_of(go, attacker), side_of(attacker, go.to_play == attacker))
    cdef const Family* family = family_at(lemmas, &place)
    cdef Lemma facts = lemma_image(grid, facts_of(grid, go, attacker), place.symmetry)
    cdef uint32_t index = 0
    while (index := next_fit(family, &facts, index)) < family.count:
        facts.height = family.lemmas[index].height
    return facts.height % NO_HEIGHT
