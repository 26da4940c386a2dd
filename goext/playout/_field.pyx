"""Building, copying and checking the playout board."""

from libc.string cimport memset

from goext.core.platform cimport popcount
from goext.core.position cimport BLACK, EDGE, EMPTY, WHITE, index_of, is_stone

cdef Tables TABLES  # filled at import, constant afterwards

cdef int[4] SIDE_STEPS = [-STRIDE, -1, 1, STRIDE]
cdef int[4] CORNER_STEPS = [-STRIDE - 1, -STRIDE + 1, STRIDE - 1, STRIDE + 1]


cdef int color_bits(int colors, int color) noexcept:
    """A bit for each of four packed colours that is `color`."""
    cdef int direction, bits = 0
    for direction in range(4):
        bits |= (colors >> 2 * direction & 3 == color) << direction
    return bits


cdef void fill_side(Side* side, int color) noexcept:
    cdef int colors, direction, weak, found, cell
    cdef int friends, enemies, empties
    cdef bint legal, eye
    side.sign = 3 - 2 * color
    side.to_enemy = side.sign * <int>sizeof(Side)
    for colors in range(256):
        friends, enemies, empties = color_bits(colors, color), color_bits(colors, 3 - color), color_bits(colors, 0)
        side.enemies[colors] = <uint8_t>enemies
        side.enclosed[colors] = not (friends | empties)
        side.true_eye[colors] = not (enemies if color_bits(colors, EDGE) else enemies & (enemies - 1))
        found = friends
        for direction in range(4):
            if friends:
                side.friends[colors][direction] = <int8_t>SIDE_STEPS[lowest_bit(found if found else friends)]
            found &= found - 1
        for weak in range(32):
            legal = (empties | (friends & ~weak) | (enemies & weak)) != 0
            eye = weak >> 4 and not (empties | enemies)
            side.playable[colors] |= <uint32_t>(legal and not eye) << weak
    for direction in range(4):
        cell = STRIDE + 1 - SIDE_STEPS[direction]
        side.stamp[cell // STRIDE][cell % STRIDE] = <uint16_t>(color << 2 * direction)
        cell = STRIDE + 1 - CORNER_STEPS[direction]
        side.stamp[cell // STRIDE][cell % STRIDE] = <uint16_t>(color << 8 + 2 * direction)


cdef void fill_tables(Tables* tables) noexcept:
    cdef uint64_t point, code, inverse
    cdef int index, _step
    for point in range(<uint64_t>CELLS):
        code = inverse = code_of(point)
        for _step in range(4):  # Newton's method: each step doubles the twelve bits that are right at the start
            inverse *= 2 - code * inverse
        tables.code[point] = code
        tables.inverse[point] = inverse << (64 - SIZE_SHIFT)
    for index in range(2):
        fill_side(&tables.side[index], index + 1)
    for index in range(256):
        tables.open_sides[index] = <uint8_t>popcount(color_bits(index, 0))
    for index in range(4):
        tables.step[index] = <int8_t>SIDE_STEPS[index]


fill_tables(&TABLES)


cdef void clear_field(Field* field, int width, int height) noexcept nogil:
    cdef uint8_t colors[STRIDE + 1 + CELLS + STRIDE + 1]
    cdef uint8_t* color = &colors[STRIDE + 1]
    cdef int row, col, point, direction
    memset(field, 0, sizeof(Field))
    memset(colors, EDGE, sizeof(colors))
    field.tables = TABLES
    field.width, field.height = width, height
    for row in range(height):
        for col in range(width):
            point = index_of(row, col)
            color[point] = 0
            for direction in range(4):
                field.sums[point + SIDE_STEPS[direction]] += TABLES.code[point]
    for point in range((height + 2) * STRIDE):
        field.head[point] = field.next_stone[point] = <uint16_t>point
        for direction in range(4):
            field.pattern[point] |= color[point + SIDE_STEPS[direction]] << 2 * direction
            field.pattern[point] |= color[point + CORNER_STEPS[direction]] << 8 + 2 * direction


cdef inline void append_empty(Field* field, int point) noexcept nogil:
    field.slot[point] = <uint16_t>field.empty_count
    field.empty[field.empty_count] = <uint16_t>point
    field.empty_count += 1


cdef void load_field(Field* field, const Position* position) noexcept nogil:
    cdef int point, color
    clear_field(field, position.width, position.height)
    field.to_play = position.to_play
    field.ko = position.ko
    field.lead = position.stone_count[BLACK] - position.stone_count[WHITE]
    for point in range(CELLS):
        color = position.color[point]
        if is_stone(color):
            place_stone(field, point, &field.tables.side[color - 1], sides_of(field, point))
        elif color == EMPTY and point != position.ko:
            append_empty(field, point)
    if field.ko:
        append_empty(field, field.ko)


cdef void copy_field(Field* field, const Field* source) noexcept nogil:
    """Copy a position into a field that has been loaded before, and so has its tables."""
    cdef size_t cells = (source.height + 2) * STRIDE
    memcpy(field.sums, source.sums, cells * sizeof(uint64_t))
    memcpy(field.head, source.head, cells * sizeof(uint16_t))
    memcpy(field.next_stone, source.next_stone, cells * sizeof(uint16_t))
    memcpy(field.pattern, source.pattern, cells * sizeof(uint16_t))
    memcpy(field.slot, source.slot, cells * sizeof(uint16_t))
    memcpy(field.empty, source.empty, source.empty_count * sizeof(uint16_t))
    field.empty_count, field.width, field.height = source.empty_count, source.width, source.height
    field.to_play, field.ko, field.lead = source.to_play, source.ko, source.lead
    field.last, field.taken = source.last, source.taken


cdef bint stones_are_sound(const Field* field) noexcept nogil:
    """Work out the strings, patterns and lead again, for the checked build."""
    cdef uint64_t sums[CELLS]
    cdef int point, color, other, direction, lead = 0
    memset(sums, 0, sizeof(sums))
    for point in range(STRIDE, (field.height + 1) * STRIDE):
        color = color_at(field, point)
        if color == EDGE:
            continue
        if field.head[field.next_stone[point]] != field.head[point] or (not color and field.head[point] != point):
            return False
        if color:
            lead += 3 - 2 * color
            sums[field.head[point]] += 1ULL << SIZE_SHIFT
        for direction in range(4):
            other = point + SIDE_STEPS[direction]
            if field.pattern[point] >> 2 * direction & 3 != color_at(field, other):
                return False
            if field.pattern[point] >> 8 + 2 * direction & 3 != color_at(field, point + CORNER_STEPS[direction]):
                return False
            if color_at(field, other) == 0:
                sums[field.head[point]] += TABLES.code[other]
            elif (color_at(field, other) == color) != (field.head[other] == field.head[point]):
                return False
    for point in range(STRIDE, (field.height + 1) * STRIDE):
        if color_at(field, point) != EDGE and sums[point] != field.sums[point]:
            return False
    return lead == field.lead
