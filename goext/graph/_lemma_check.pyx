"""Checking lemmas. It shares nothing with the prover but their table.

A lemma is checked against lower ones, for all its positions at once: each move is played on what the lemma knows, and
a capture must be either sure, or ruled out, or of no account. Two facts serve for that. A region is a connected set of
points without the attacker's stones.

- The defender's stones are captured exactly when they fill their region.
- So every region has an empty point, and a string that touches all the points of one that could be empty has a liberty.
"""

cimport cython
from libc.stdint cimport INT64_MAX, uint32_t, uint64_t

from goext.core.budget cimport RUNNING, Budget, budget_init, budget_raise, budget_spend, budget_start
from goext.graph._bitboard cimport Grid, flood, has_several, lowest_point, neighbors
from goext.graph._go_board cimport is_won
from goext.graph._go_state cimport Go, stones_of, unpack
from goext.graph._lemmas cimport (
    Family, Lemma, Lemmas, Place, facts_of, family_at, lemma_image, lemma_source, narrowest_fit, next_fit, place_of,
    point_number, point_set, side_of,
)
from goext.graph._static_wins cimport safe_area

cdef enum:
    DEEPEST = 1000  # lemmas of a draft that wait for each other


cdef inline uint64_t sure_regions(const Grid* grid, uint64_t near, uint64_t stones, uint64_t defender) noexcept nogil:
    """The regions that are sure to have an empty point among `near`."""
    cdef uint64_t rest = grid.full & ~stones
    return flood(grid, near, rest) & ~flood(grid, rest & ~defender & ~near, rest)


cdef inline uint64_t fatal_points(const Grid* grid, uint64_t near, uint64_t stones, const Lemma* lemma) noexcept nogil:
    """Where a move might capture the attacker's string that has the points `near` around it."""
    cdef uint64_t points = near & ~stones & ~lemma.defender, regions, region
    if near & lemma.empty:
        points &= 0 if has_several(near & lemma.empty) else lemma.empty
    regions = sure_regions(grid, near, stones, lemma.defender) if points else 0
    while regions:
        region = flood(grid, lowest_point(regions), regions)
        regions ^= region
        points &= region
    return points


@cython.final
cdef class LemmaChecker:
    """Checks against the lemmas that are `known`. What those lack is taken from the `draft`, checked, and added."""

    cdef Lemmas known, draft
    cdef const Grid* grid
    cdef Budget budget
    cdef int depth

    def __cinit__(self, Lemmas known not None, Lemmas draft=None):
        self.known, self.draft, self.grid = known, draft, &known.board.grid
        budget_init(&self.budget, 256, NULL)

    cdef int is_covered(self, uint64_t stones, int side, Lemma facts, uint64_t* zone) except -1 nogil:
        """Whether all positions with these facts are won lower down. `zone` gets the empty points that this needs."""
        zone[0] = 0
        if is_won(self.known.board, safe_area(self.grid, stones), side >> 1):
            return True
        cdef Place place = place_of(self.grid, stones, side)
        cdef const Family* family = family_at(self.known, &place)
        cdef Lemma found = lemma_image(self.grid, facts, place.symmetry)
        cdef uint32_t index = next_fit(family, &found, 0)
        cdef bint holds
        if index < family.count:
            zone[0] = lemma_source(self.grid, family.lemmas[index], place.symmetry).empty
            return True
        if self.draft is None or self.depth == DEEPEST or budget_spend(&self.budget):
            return False
        if not narrowest_fit(self.draft, &place, facts, 0, &found):
            return False
        self.depth += 1
        holds = self.holds(stones, side, found)
        self.depth -= 1
        if holds:
            self.known.add(stones, side, found)
            zone[0] = found.empty
        return holds

    cdef int holds(self, uint64_t stones, int side, Lemma lemma) except -1 nogil:
        return self.attack_holds(stones, side, lemma) if side & 1 else self.defenses_fail(stones, side, lemma)

    cdef int attack_holds(self, uint64_t stones, int side, Lemma lemma) except -1 nogil:
        cdef const Grid* grid = self.grid
        cdef uint64_t point = point_set(lemma.point), beside = neighbors(grid, point), taken = 0, unsure = 0
        cdef uint64_t left, region, near
        if not point & lemma.empty:
            return False
        stones |= point
        left = flood(grid, beside, grid.full & ~stones) & ~flood(grid, lemma.empty, grid.full & ~stones)
        while left:
            region = flood(grid, lowest_point(left), left)
            left ^= region
            if region & ~lemma.defender:
                unsure |= region
            else:
                taken |= region
        cdef Lemma after = Lemma(lemma.empty ^ point | taken, lemma.defender & ~(taken | unsure), lemma.height, 0)
        if taken and not (has_several(taken) or unsure or beside & ~lemma.defender):
            after.point = point_number(taken)
        near = neighbors(grid, flood(grid, point, stones))
        if not (near & after.empty or sure_regions(grid, near, stones, after.defender)):
            return False  # it might be suicide
        return self.is_covered(stones, side ^ 1, after, &near)

    cdef int defenses_fail(self, uint64_t stones, int side, Lemma lemma) except -1 nogil:
        cdef const Grid* grid = self.grid
        cdef uint64_t ko = point_set(lemma.point), left = stones, ataris = 0, moves, string, near, point, taken
        cdef Lemma after = Lemma(lemma.empty, lemma.defender, lemma.height, 0)
        # What answers a pass answers every move that captures nothing and is outside its zone.
        if not self.is_covered(stones, side ^ 1, after, &moves):
            return False
        while left:
            string = flood(grid, lowest_point(left), stones)
            left ^= string
            near = neighbors(grid, string) & ~stones
            if fatal_points(grid, near, stones, &lemma) & ~ko:
                if has_several(near & ~lemma.defender):
                    return False
                ataris, moves = ataris | string, moves | near & ~lemma.defender
        moves &= ~ko
        while moves:
            point = lowest_point(moves)
            moves ^= point
            taken = flood(grid, neighbors(grid, point), ataris)
            if not taken and not flood(grid, point, grid.full & ~stones) & ~(lemma.defender | point):
                continue  # suicide
            after = Lemma(lemma.empty & ~point | taken, lemma.defender | point, lemma.height, 0)
            if not (has_several(taken) or neighbors(grid, point) & ~stones):
                after.point = point_number(taken)
            if not self.is_covered(stones ^ taken, side ^ 1, after, &near):
                return False
        return True

    def establish(self, bytes state not None, int attacker, double deadline):
        """Whether the draft's proof of a win holds, or None if the deadline comes first. What is checked is kept."""
        cdef Go go
        cdef uint64_t zone
        cdef bint holds
        unpack(self.grid, state, len(state), &go)
        budget_start(&self.budget, INT64_MAX, deadline)
        self.depth = 0
        with nogil:
            holds = self.is_covered(stones_of(&go, attacker), side_of(attacker, go.to_play == attacker),
                                    facts_of(self.grid, &go, attacker), &zone)
        budget_raise(&self.budget)
        return holds if holds or self.budget.ending == RUNNING else None

    def all_hold(self, uint64_t start, uint64_t stop):
        """Whether each known lemma in these slots of the table follows from lower ones."""
        cdef const Family* family
        cdef uint64_t slot
        cdef uint32_t index
        cdef bint holds = True
        with nogil:
            for slot in range(start, min(stop, self.known.slots)):
                family = &self.known.families[slot]
                for index in range(family.count):
                    holds &= self.holds(family.stones, family.side, family.lemmas[index])
        return holds
