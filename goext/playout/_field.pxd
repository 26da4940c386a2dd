"""The board that playouts run on: no undo, no hashing, and as few branches as a move allows.

Points are numbered as in Position. A string is named by its head, one of its stones. Every other point, empty or on
the edge, is its own head, so a move takes a liberty from its four neighbours without asking what they are.

The *sums* of a string are one word that adds up its pseudo-liberties. Each adds its *code*,
`1 + (point << 11) + (point ** 2 << 23)`, and each stone adds `1 << 54`. A count, a sum and a sum of squares are those
of one repeated point only if all the points are that one. So a string has no liberty but p just when its sums are 1 to
4 times the code of p, which one product with the inverse of that code shows. NO_POINT stands for a pass.

A *pattern* holds the colours around a point, two bits each: the *sides* (south, west, east, north) in the low byte
and the *corners* (south-west, south-east, north-west, north-east) in the high one.
"""

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from goext.core.platform cimport lowest_bit, mix64
from goext.core.position cimport CELLS, MAX_AREA, NO_POINT, STRIDE, Position


cdef extern from "_hints.h" nogil:
    uint32_t shift_in_below "goext_shift_in_below"(uint32_t bits, uint64_t value, uint64_t limit)
    size_t opaque "goext_opaque"(size_t value)


cdef enum:
    COUNT_BITS = 11
    SQUARE_SHIFT = 23
    SIZE_SHIFT = 54


cdef struct Side:
    # What the sides or the corners of a point mean to one colour.
    uint32_t playable[256]  # by sides: bit `weak_sides()` is set if the move is legal and fills no eye
    int8_t friends[256][4]  # by sides: offsets to the friendly stones, padded with the first, or all 0
    uint8_t enemies[256]  # by sides: a bit for each enemy stone
    uint8_t enclosed[256]  # by sides: only enemy stones and the edge, so that taking one stone starts a ko
    uint8_t true_eye[256]  # by corners: an eye here is not false
    int sign  # +1 for Black, -1 for White
    int to_enemy  # the distance in bytes to the other colour's Side
    uint16_t stamp[3][4]  # what a stone adds to the patterns of the three rows around it


cdef struct Tables:
    uint64_t code[CELLS]
    uint64_t inverse[CELLS]  # of the code modulo 2 ** 54, shifted up so that a product drops the size
    Side side[2]  # Black, White
    uint8_t open_sides[256]  # by sides: how many are empty
    int8_t step[4]  # offsets to the sides


cdef struct Field:
    uint64_t sums[CELLS]  # of the string at a head; of the empty neighbours at an empty point; 0 at other stones
    uint16_t head[CELLS]
    uint16_t next_stone[CELLS]  # a ring through each string
    uint16_t pattern[CELLS]
    uint16_t slot[CELLS]  # where an empty point is in `empty`; light playouts do not keep it
    uint16_t empty[MAX_AREA + 3]  # captured points are appended, so the ko point is the last
    int empty_count
    int width
    int height
    int to_play
    int ko
    int lead  # black stones less white stones
    int last  # the latest move
    int taken  # how many stones that move took: they are the end of `empty`
    Tables tables  # constant; a copy in each field lets one register address everything


cdef void load_field(Field* field, const Position* position) noexcept nogil
cdef void copy_field(Field* field, const Field* source) noexcept nogil
cdef bint stones_are_sound(const Field* field) noexcept nogil


cdef inline uint64_t random_stream(uint64_t seed, uint64_t index) noexcept nogil:
    """The first random state of a playout. It rests on nothing else, so threads may share out the indexes."""
    return mix64(mix64(seed) + index) | 1


cdef inline size_t random_below(uint64_t* state, size_t bound) noexcept nogil:
    state[0] *= 0xD1342543DE82EF95ULL
    return (state[0] >> 32) * bound >> 32


cdef inline uint64_t code_of(uint64_t point) noexcept nogil:
    return 1 + (point << COUNT_BITS) + (point * point << SQUARE_SHIFT)


cdef inline const Side* enemy_of(const Side* side) noexcept nogil:
    return <const Side*>(<const char*>side + side.to_enemy)


cdef inline int color_at(const Field* field, size_t point) noexcept nogil:
    return field.pattern[point + 1] >> 2 & 3


cdef inline size_t sides_of(const Field* field, size_t point) noexcept nogil:
    return <uint8_t>field.pattern[point]


cdef inline uint32_t weak_sides(const Field* field, size_t point, const Side* side) noexcept nogil:
    """A bit for each neighbour with no liberty but this empty point, and above them `true_eye` of its corners."""
    cdef uint64_t inverse = field.tables.inverse[point], limit = 5 << (64 - SIZE_SHIFT)
    cdef uint32_t bits = side.true_eye[field.pattern[point] >> 8]
    bits = shift_in_below(bits, field.sums[field.head[point + STRIDE]] * inverse, limit)
    bits = shift_in_below(bits, field.sums[field.head[point + 1]] * inverse, limit)
    bits = shift_in_below(bits, field.sums[field.head[point - 1]] * inverse, limit)
    return shift_in_below(bits, field.sums[field.head[point - STRIDE]] * inverse, limit)


cdef inline size_t last_liberty(uint64_t sums) noexcept nogil:
    """The only liberty of a string with these sums, or NO_POINT."""
    cdef uint64_t count = sums & ((1 << COUNT_BITS) - 1), point
    if count - 1 > 3:
        return NO_POINT
    point = (sums >> COUNT_BITS & 4095) * (0x2000_2AAB_4000_8000ULL >> 16 * (count - 1) & 0xFFFF) >> 15  # sum / count
    return NO_POINT if (sums - count * code_of(point)) << (64 - SIZE_SHIFT) else point


cdef inline bint is_playable(const Side* side, size_t sides, uint32_t weak) noexcept nogil:
    """Whether a move at an empty point is neither suicide nor in the player's own eye."""
    return side.playable[sides] >> weak & 1


cdef inline void stamp_row(uint16_t* patterns, const uint16_t* stamp) noexcept nogil:
    cdef uint64_t old, change
    memcpy(&old, patterns, 8)
    memcpy(&change, stamp, 8)
    old ^= change
    memcpy(patterns, &old, 8)


cdef inline void toggle_stone(Field* field, size_t point, const Side* side) noexcept nogil:
    stamp_row(&field.pattern[point - STRIDE - 1], side.stamp[0])
    stamp_row(&field.pattern[point - 1], side.stamp[1])
    stamp_row(&field.pattern[point + STRIDE - 1], side.stamp[2])


cdef inline size_t merge_strings(Field* field, size_t kept, size_t gone) noexcept nogil:
    """Join two strings under the head of the larger, and return it."""
    cdef uint64_t first = field.sums[kept], second = field.sums[gone]
    cdef size_t swap = (kept ^ gone) & -<size_t>(second > first)
    cdef int left = <int>(min(first, second) >> SIZE_SHIFT), _unrolled
    kept ^= swap
    gone ^= swap
    field.sums[kept] = first + second
    field.sums[gone] = 0
    cdef size_t stone = gone
    while True:
        # Going round the ring twice does no harm, and most strings then take one well-predicted turn.
        for _unrolled in range(4):
            field.head[stone] = <uint16_t>kept
            stone = field.next_stone[stone]
        left -= 4
        if left <= 0:
            break
    field.next_stone[kept], field.next_stone[gone] = field.next_stone[gone], field.next_stone[kept]
    return kept


cdef inline size_t choose_other(size_t first, size_t second, size_t unwanted) noexcept nogil:
    return second if first == unwanted else first


cdef inline void place_stone(Field* field, size_t point, const Side* side, size_t sides) noexcept nogil:
    """Put a stone down and join it to its friends. Captures and the empty list are left to the caller."""
    cdef uint64_t code = field.tables.code[point]
    cdef uint16_t* heads = &field.head[point]
    field.sums[field.head[point - STRIDE]] -= code
    field.sums[field.head[point - 1]] -= code
    field.sums[field.head[point + 1]] -= code
    field.sums[field.head[point + STRIDE]] -= code
    toggle_stone(field, point, side)

    cdef const int8_t* friends = side.friends[sides]
    cdef size_t head = heads[friends[0]], second
    cdef uint64_t own = field.sums[point]
    field.sums[point] = 0
    field.sums[head] += own + (1ULL << SIZE_SHIFT)
    heads[0] = <uint16_t>head
    field.next_stone[point] = field.next_stone[head]
    field.next_stone[head] = <uint16_t>point

    while True:
        second = heads[friends[1]]
        second = opaque(choose_other(second, heads[friends[2]], head))
        second = opaque(choose_other(second, heads[friends[3]], head))
        if second == head:
            return
        head = merge_strings(field, head, second)


cdef inline void give_liberty(Field* field, size_t neighbour, size_t captured, uint64_t code) noexcept nogil:
    """A stone of the captured string that is still standing collects the sums that it will have when empty."""
    field.sums[choose_other(field.head[neighbour], neighbour, captured)] += code


cdef inline size_t capture_strings(
    Field* field, size_t point, uint32_t doomed, const Side* side, size_t empty_count
) noexcept nogil:
    """Take the strings on the `doomed` sides of a point, append them to the empty list and return its length."""
    cdef size_t head, stone, following
    cdef uint64_t code
    cdef const Side* enemy = enemy_of(side)
    while True:
        head = stone = field.head[point + field.tables.step[lowest_bit(doomed)]]
        field.sums[head] = 0
        while True:
            code = field.tables.code[stone]
            give_liberty(field, stone - STRIDE, head, code)
            give_liberty(field, stone - 1, head, code)
            give_liberty(field, stone + 1, head, code)
            give_liberty(field, stone + STRIDE, head, code)
            toggle_stone(field, stone, enemy)
            field.empty[empty_count] = <uint16_t>stone
            empty_count += 1
            following = field.next_stone[stone]
            field.head[stone] = field.next_stone[stone] = <uint16_t>stone
            stone = following
            if stone == head:
                break
        doomed &= side.enemies[sides_of(field, point)]
        if not doomed:
            return empty_count


cdef inline const Side* side_to_play(const Field* field) noexcept nogil:
    return &field.tables.side[field.to_play - 1]


cdef inline void play_point(Field* field, size_t point) noexcept nogil:
    """Play a legal move, or NO_POINT, for the side to move."""
    cdef const Side* side = side_to_play(field)
    field.to_play ^= 3
    field.ko = NO_POINT
    field.last = <int>point
    field.taken = 0
    if point == NO_POINT:
        return

    cdef size_t sides = sides_of(field, point), count = field.empty_count - 1, index
    cdef uint32_t doomed = weak_sides(field, point, side) & side.enemies[sides]
    field.empty[field.slot[point]] = field.empty[count]
    field.slot[field.empty[count]] = field.slot[point]
    field.empty_count = <int>count
    place_stone(field, point, side, sides)
    if doomed:
        field.empty_count = <int>capture_strings(field, point, doomed, side, count)
        field.taken = field.empty_count - <int>count
        for index in range(count, <size_t>field.empty_count):
            field.slot[field.empty[index]] = <uint16_t>index
        if field.taken == 1 and side.enclosed[sides]:
            field.ko = field.empty[count]
    field.lead += side.sign * (1 + field.taken)


cdef inline int owner_of(const Field* field, size_t point) noexcept nogil:
    """+1 for a black stone or an empty point with only those around it, -1 for White's, else 0. It vectorises."""
    cdef uint16_t color = field.pattern[point + 1] & 12, sides = field.pattern[point]
    return (
        ((color == 4) | ((color == 0) & (sides & 0x55 == 0x55)))
        - ((color == 8) | ((color == 0) & (sides & 0xAA == 0xAA)))
    )


cdef inline int area_lead(const Field* field) noexcept nogil:
    cdef int point, area = 0
    for point in range(STRIDE, (field.height + 1) * STRIDE):
        area += owner_of(field, point)
    return area
