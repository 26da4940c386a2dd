"""Go for the graph: area scoring, simple ko, no suicide, and two passes end the game."""

cimport cython
from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcmp

from goext.core.platform cimport mix64
from goext.core.position cimport col_of, index_of, row_of, turned
from goext.graph._bitboard cimport Grid, area_lead, count, lowest_point
from goext.graph._estimate cimport estimate_work
from goext.graph._go_state cimport (
    SHORT_AREA, Go, after_stone, ko_point, open_points, pack, state_bytes, stones_of, unpack,
)
from goext.graph._records cimport BLACK, DRAW, UNKNOWN, WHITE, category_hash
from goext.graph._rules cimport MAX_BATCH, UNRELATED, Rules, Sketch
from goext.graph._static_wins cimport SafeArea, clearing_move, safe_area

import math

from goext._errors import ArgumentError


@cython.final
cdef class GoRules(Rules):
    cdef Grid grid
    cdef double komi
    cdef int needed[3]  # by colour: the fewest points that win when the other side has all the rest
    cdef int symmetries  # 8 for a square, and otherwise 4
    cdef uint64_t images[8][256][8]  # [byte of a set of points][its value][symmetry]

    def __cinit__(self, int width, int height, double komi):
        cdef int bit, value, symmetry, point
        if not (0 < width <= 25 and 0 < height <= 25 and width * height <= 64 and abs(komi) < 1e6):
            raise ArgumentError("the board or the komi is out of range")
        self.grid.width, self.grid.height, self.grid.area = width, height, width * height
        self.batch = MAX_BATCH
        self.komi, self.symmetries = komi, 8 if width == height else 4
        self.needed[BLACK] = math.floor((self.grid.area + komi) / 2) + 1
        self.needed[WHITE] = math.floor((self.grid.area - komi) / 2) + 1
        for bit in range(self.grid.area):
            self.grid.full |= 1ULL << bit
            self.grid.not_left |= <uint64_t>(bit % width != 0) << bit
            self.grid.not_right |= <uint64_t>(bit % width != width - 1) << bit
            for symmetry in range(self.symmetries):
                point = turned(index_of(bit // width, bit % width), symmetry, width, height)
                for value in range(1 << (bit & 7)):
                    self.images[bit >> 3][value | 1 << (bit & 7)][symmetry] = (
                        self.images[bit >> 3][value][symmetry] | 1ULL << (row_of(point) * width + col_of(point)))

    cdef inline void turn(self, uint64_t points, uint64_t* images) noexcept nogil:
        """A set of points under each symmetry."""
        cdef int byte, symmetry
        for symmetry in range(8):
            images[symmetry] = self.images[0][points & 255][symmetry]
        for byte in range(1, (self.grid.area + 7) >> 3):
            for symmetry in range(8):
                images[symmetry] |= self.images[byte][points >> (8 * byte) & 255][symmetry]

    cdef inline uint64_t category(self, const Go* go) noexcept nogil:
        """The ko point is left out."""
        cdef uint64_t black[8]
        cdef uint64_t white[8]
        cdef uint64_t least = ~0ULL, rest = go.passes | (go.to_play == WHITE) << 2
        cdef int symmetry
        self.turn(stones_of(go, BLACK), black)
        self.turn(stones_of(go, WHITE), white)
        if self.grid.area <= SHORT_AREA:
            for symmetry in range(self.symmetries):
                least = min(least, black[symmetry] | white[symmetry] << 28)
        else:
            for symmetry in range(self.symmetries):
                least = min(least, mix64(mix64(black[symmetry]) ^ white[symmetry]))
        return least ^ rest << 56

    cdef inline int outcome(self, const Go* go) noexcept nogil:
        """The result if the game ended now."""
        cdef int lead = area_lead(&self.grid, stones_of(go, BLACK), stones_of(go, WHITE))
        return BLACK if lead > self.komi else WHITE if lead < self.komi else DRAW

    cdef inline Go after_pass(self, const Go* go) noexcept nogil:
        if go.passes:
            return Go(0, 0, BLACK, 2, self.outcome(go))
        return Go(go.other, go.own, 3 - go.to_play, 1, 0)

    cdef inline void fill(self, Sketch* sketch, const Go* go) noexcept nogil:
        pack(&self.grid, go, sketch.words)
        sketch.state, sketch.length = <uint8_t*>sketch.words, state_bytes(&self.grid)
        sketch.category = category_hash(self.category(go))

    cdef void find_static_win(self, const Go* go, Sketch* sketch, SafeArea* safe_areas) noexcept nogil:
        """Look for a static win."""
        cdef int color
        for color in range(BLACK, WHITE + 1):
            safe_areas[color] = safe_area(&self.grid, stones_of(go, color))
            if not safe_areas[color].stones or count(safe_areas[color].area) < self.needed[color]:
                continue
            if go.to_play != color and go.passes and stones_of(go, 3 - color) & safe_areas[color].area:
                continue  # the intruders would count if their owner passed too
            # Each of the winner's stones on the way, and each of the loser's outside its area, takes four plies.
            sketch.static_result, sketch.bound = color, 8 * (self.grid.area - count(safe_areas[color].stones)) + 4

    cdef inline bint begin(self, Sketch* sketch, Go* go) noexcept nogil:
        """Say what needs no thought, and whether the game goes on."""
        unpack(&self.grid, sketch.state, sketch.length, go)
        sketch.player, sketch.moves, sketch.bound = go.to_play, 0, 0
        sketch.static_result = go.ko if go.passes == 2 else UNKNOWN
        return go.passes < 2

    cdef Go parsed(self, bytes state):
        cdef Go go
        if not unpack(&self.grid, state, len(state), &go):
            raise ArgumentError("these bytes are not a state of Go on this board")
        return go

    cdef int sketch(self, bytes state, Sketch* sketch) except -1:
        cdef Go go = self.parsed(state)
        self.fill(sketch, &go)
        return 0

    cdef int restate(self, const uint8_t* state, int length, Sketch* sketch) except -1 nogil:
        cdef Go go
        cdef bint valid = unpack(&self.grid, state, length, &go)
        self.fill(sketch, &go)
        return valid

    cdef int play_all(self, const uint8_t* state, int length, Sketch* children) except -1 nogil:
        cdef Go go, after
        cdef uint64_t points, point
        cdef int moves = 0
        if not unpack(&self.grid, state, length, &go) or go.passes == 2:
            return 0
        points = open_points(&self.grid, &go)
        while points:
            point = lowest_point(points)
            points ^= point
            after = after_stone(&self.grid, &go, point)
            self.fill(&children[moves], &after)
            moves += 1
        after = self.after_pass(&go)
        self.fill(&children[moves], &after)
        return moves + 1

    cdef int describe(self, Sketch* sketch, bint static_wins) except -1 nogil:
        cdef Go go
        cdef SafeArea safe_areas[3]
        if self.begin(sketch, &go):
            sketch.moves = count(open_points(&self.grid, &go)) + 1
            if static_wins:
                self.find_static_win(&go, sketch, safe_areas)
        return 0

    cdef int estimate(self, Sketch* sketch, int aim) except -1 nogil:
        cdef Go go
        cdef SafeArea safe_areas[3]
        if self.begin(sketch, &go):
            self.find_static_win(&go, sketch, safe_areas)
            if sketch.static_result == UNKNOWN:
                estimate_work(&self.grid, &go, safe_areas, aim, self.needed[aim], sketch)
                if go.passes and self.outcome(&go) == go.to_play:  # a second pass wins
                    sketch.proof, sketch.disproof = (1e-9, 1e12) if go.to_play == aim else (1e12, 1e-9)
        return 0

    cdef int relate(self, const uint8_t* stored, int length, const Sketch* sketch) except -1 nogil:
        cdef Go known, go
        cdef uint64_t own[8]
        cdef uint64_t other[8]
        cdef uint64_t ko[8]
        cdef int symmetry
        if length == sketch.length and (memcmp(stored, sketch.state, 8) == 0 if length == 8
                                        else memcmp(stored, sketch.state, length) == 0):
            return 0
        unpack(&self.grid, stored, length, &known)
        unpack(&self.grid, sketch.state, sketch.length, &go)
        if known.to_play != go.to_play or known.passes != go.passes or go.passes == 2:
            return UNRELATED
        self.turn(known.own, own)
        self.turn(known.other, other)
        for symmetry in range(1, self.symmetries):
            if own[symmetry] == go.own and other[symmetry] == go.other:
                if known.ko == go.ko == 0:
                    return symmetry
                self.turn(ko_point(&known), ko)
                if ko[symmetry] == ko_point(&go):
                    return symmetry
        return UNRELATED

    # For the Python side. A state is its bytes, and a move the bit of its point, or -1 for a pass.

    def category_of(self, bytes state not None):
        cdef Go go = self.parsed(state)
        return self.category(&go)

    def static_win(self, bytes state not None):
        """The winner or 0, a bound on the plies, and the move that goes on with the win."""
        cdef Go go = self.parsed(state)
        cdef SafeArea safe_areas[3]
        cdef Sketch sketch
        cdef uint64_t point = 0
        sketch.static_result = sketch.bound = 0
        if go.passes < 2:
            self.find_static_win(&go, &sketch, safe_areas)
        if sketch.static_result == go.to_play:
            point = clearing_move(&self.grid, safe_areas[go.to_play], go.own, go.other)
        return sketch.static_result, sketch.bound, count(point - 1) if point else -1
