# Go on at most 64 points. A set of points is one word, with bit row * width + col for each.
#
# The core's point sets and position are laid out for 25x25. Here a whole state is three words, so a move is a few
# shifts with nothing to undo, and the same words are what the files store.

from libc.stdint cimport uint64_t


cdef struct Grid:
    int width
    int height
    int area
    uint64_t full
    uint64_t not_left  # all but the first column
    uint64_t not_right
    uint64_t inner  # off the edge
    int symmetries  # 8 for a square, and otherwise 4
    uint64_t images[8][256][8]  # [byte of a set of points][its value][symmetry]


cdef inline void grid_init(Grid* grid, int width, int height) noexcept nogil:
    """`grid` starts as zeros."""
    cdef int bit, value, symmetry, row, col
    grid.width, grid.height, grid.area, grid.symmetries = width, height, width * height, 8 if width == height else 4
    for bit in range(grid.area):
        grid.full |= 1ULL << bit
        grid.not_left |= <uint64_t>(bit % width != 0) << bit
        grid.not_right |= <uint64_t>(bit % width != width - 1) << bit
        for symmetry in range(grid.symmetries):
            row = height - 1 - bit // width if symmetry & 2 else bit // width
            col = width - 1 - bit % width if symmetry & 1 else bit % width
            for value in range(1 << (bit & 7)):
                grid.images[bit >> 3][value | 1 << (bit & 7)][symmetry] = grid.images[bit >> 3][value][symmetry] | (
                    1ULL << (col * width + row if symmetry & 4 else row * width + col))
    grid.inner = grid.not_left & grid.not_right & grid.full << width & grid.full >> width


cdef inline void all_images(const Grid* grid, uint64_t points, uint64_t* images) noexcept nogil:
    """A set of points under each of the eight symmetries."""
    cdef int byte, symmetry
    for symmetry in range(8):
        images[symmetry] = grid.images[0][points & 255][symmetry]
    for byte in range(1, (grid.area + 7) >> 3):
        for symmetry in range(8):
            images[symmetry] |= grid.images[byte][points >> (8 * byte) & 255][symmetry]


cdef inline uint64_t image_of(const Grid* grid, uint64_t points, int symmetry) noexcept nogil:
    cdef uint64_t image = 0
    cdef int byte
    for byte in range((grid.area + 7) >> 3):
        image |= grid.images[byte][points >> (8 * byte) & 255][symmetry]
    return image


cdef inline uint64_t source_of(const Grid* grid, uint64_t image, int symmetry) noexcept nogil:
    """The reverse of `image_of`. The two quarter turns undo each other, and the rest undo themselves."""
    return image_of(grid, image, 11 - symmetry if symmetry == 5 or symmetry == 6 else symmetry)


cdef inline int count(uint64_t points) noexcept nogil:
    # Without the instruction, which a portable build may not assume, this beats the library call.
    points -= (points >> 1) & 0x5555555555555555ULL
    points = (points & 0x3333333333333333ULL) + ((points >> 2) & 0x3333333333333333ULL)
    return (((points + (points >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56


cdef inline uint64_t lowest_point(uint64_t points) noexcept nogil:
    return points & (0 - points)


cdef inline bint has_several(uint64_t points) noexcept nogil:
    return points & (points - 1) != 0


cdef inline uint64_t neighbors(const Grid* grid, uint64_t points) noexcept nogil:
    """The points with a neighbour among `points`."""
    return ((points << 1) & grid.not_left | (points >> 1) & grid.not_right
            | (points << grid.width) & grid.full | points >> grid.width)


cdef inline uint64_t flood(const Grid* grid, uint64_t seeds, uint64_t within) noexcept nogil:
    """The connected parts of `within` that hold a seed."""
    cdef uint64_t before = 0
    seeds &= within
    while seeds != before:
        before = seeds
        seeds |= neighbors(grid, seeds) & within
    return seeds


cdef inline uint64_t captives(const Grid* grid, uint64_t point, uint64_t other, uint64_t empty) noexcept nogil:
    """The stones that a move at `point` takes. `empty` is without that point."""
    cdef uint64_t free = neighbors(grid, empty)
    if not neighbors(grid, point) & other & ~free:
        return 0
    return other & ~flood(grid, free, other)


cdef inline uint64_t legal_points(const Grid* grid, uint64_t own, uint64_t other) noexcept nogil:
    """The empty points that are not suicide."""
    cdef uint64_t empty = grid.full & ~(own | other), point
    cdef uint64_t legal = empty & neighbors(grid, empty), holes = empty & ~legal
    while holes:
        point = lowest_point(holes)
        holes ^= point
        if neighbors(grid, flood(grid, point, own | point)) & (empty ^ point) or captives(
                grid, point, other, empty ^ point):
            legal |= point
    return legal


cdef inline int area_lead(const Grid* grid, uint64_t own, uint64_t other) noexcept nogil:
    """Own stones and the empty points that reach only them, less the same for the other side."""
    return count(flood(grid, own, grid.full & ~other)) - count(flood(grid, other, grid.full & ~own))


cdef inline int euler_number(const Grid* grid, uint64_t stones) noexcept nogil:
    """Groups less the regions that they enclose, with diagonal neighbours as one group."""
    cdef uint64_t up = stones >> grid.width, right = (stones >> 1) & grid.not_right
    cdef uint64_t across = stones & right, corner = right >> grid.width
    cdef uint64_t diagonal = stones & corner & ~right & ~up | right & up & ~stones & ~corner
    return count(stones) - count(across) - count(stones & up) + count(across & across >> grid.width) - count(diagonal)
