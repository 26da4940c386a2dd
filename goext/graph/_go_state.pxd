# A state of Go, and its bytes in the graph.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy

from goext.graph._bitboard cimport Grid, captives, count, has_several, legal_points, neighbors
from goext.graph._records cimport BLACK, WHITE

cdef enum:
    SHORT_AREA = 28  # up to here a state is one word, and beyond it three


cdef struct Go:
    uint64_t own  # the stones of the side to move
    uint64_t other
    int to_play
    int passes  # in a row. At 2 the game has ended, and only its result is kept: in `ko`.
    int ko  # 0, or one more than the bit of the point where the side to move may not play


cdef inline uint64_t stones_of(const Go* go, int color) noexcept nogil:
    return go.own if go.to_play == color else go.other


cdef inline uint64_t ko_point(const Go* go) noexcept nogil:
    return 1ULL << (go.ko - 1) if go.ko else 0


cdef inline uint64_t open_points(const Grid* grid, const Go* go) noexcept nogil:
    return legal_points(grid, go.own, go.other) & ~ko_point(go)


cdef inline Go after_stone(const Grid* grid, const Go* go, uint64_t point) noexcept nogil:
    cdef uint64_t taken = captives(grid, point, go.other, grid.full & ~(go.own | go.other | point))
    cdef Go after = Go(go.other ^ taken, go.own | point, 3 - go.to_play, 0, 0)
    if taken and not has_several(taken) and not neighbors(grid, point) & ~go.other:
        after.ko = count(taken - 1) + 1
    return after


cdef inline int state_bytes(const Grid* grid) noexcept nogil:
    return 8 if grid.area <= SHORT_AREA else 24


cdef inline void pack(const Grid* grid, const Go* go, uint64_t* words) noexcept nogil:
    cdef uint64_t rest = go.passes | (go.to_play == WHITE) << 2 | go.ko << 3
    if grid.area <= SHORT_AREA:
        words[0] = stones_of(go, BLACK) | stones_of(go, WHITE) << 28 | rest << 56
    else:
        words[0], words[1], words[2] = stones_of(go, BLACK), stones_of(go, WHITE), rest


cdef inline bint unpack(const Grid* grid, const uint8_t* state, int length, Go* go) noexcept nogil:
    """False if the bytes are no state. `go` is then an ended game."""
    cdef uint64_t words[3]
    cdef uint64_t black, white, rest
    go.own, go.other, go.to_play, go.passes, go.ko = 0, 0, BLACK, 2, 3
    if length != state_bytes(grid):
        return False
    if grid.area <= SHORT_AREA:
        memcpy(words, state, 8)
        black, white, rest = words[0] & 0xFFFFFFF, words[0] >> 28 & 0xFFFFFFF, words[0] >> 56
    else:
        memcpy(words, state, 24)
        black, white, rest = words[0], words[1], words[2]
    if black & white or (black | white) & ~grid.full or rest & 3 == 3:
        return False
    if rest & 3 == 2:
        if black | white or rest & 4 or not 1 <= rest >> 3 <= 3:
            return False
    elif rest >> 3 > <uint64_t>grid.area:
        return False
    go.passes, go.to_play, go.ko = rest & 3, WHITE if rest & 4 else BLACK, rest >> 3
    go.own, go.other = (white, black) if rest & 4 else (black, white)
    return True
