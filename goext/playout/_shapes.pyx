"""The 3x3 shapes whose centre is a good point for either side: those that Gelly and Wang found for MoGo."""

from libc.string cimport memset

# Top row first. X and O are stones of the two colours, either way round; x is not X, o is not O, # is off the board.
cdef tuple SHAPES = (
    b"XOX ... ???",  # hane that encloses
    b"XO. ... ?.?",  # hane that does not cut
    b"XO? X.. x.?",  # turn
    b".O. X.. ...",  # diagonal attachment
    b"XO? O.o ?o?",  # cut
    b"XO? O.X ???",  # cut after a peep
    b"?X? O.O ooo",  # push through
    b"OX? o.O ???",  # cut of a knight's move
    b"X.? O.? ###",  # chase along the edge
    b"OX? X.O ###",  # block a cut on the edge
    b"?X? x.O ###",  # block a connection on the edge
    b"?XO x.x ###",  # descend
    b"?OX X.O ###",  # cut on the edge
)

cdef dict COLOR_SETS = {
    ord(mark): colors for mark, colors in zip(".XO#xo?", (0b0001, 0b0010, 0b0100, 0b1000, 0b1101, 0b1011, 0b1111))
}
cdef int[8] ROWS = [-1, 0, 0, 1, -1, -1, 1, 1]  # in the order of a Field's pattern
cdef int[8] COLS = [0, -1, 1, 0, -1, 1, -1, 1]


cdef void mark_matches(uint8_t* is_good, const int* allowed, int place, int pattern, int swapped) noexcept:
    cdef int color
    if place == 8:
        is_good[pattern] = is_good[swapped] = True
        return
    for color in range(4):
        if allowed[place] >> color & 1:
            mark_matches(
                is_good, allowed, place + 1, pattern | color << 2 * place,
                swapped | (color >> 1 | color << 1 & 2) << 2 * place,
            )


cdef void fill_shapes(uint8_t* is_good) noexcept:
    """Fill a table that is indexed by the pattern around a point."""
    cdef int allowed[8]
    cdef int symmetry, place, row, col
    memset(is_good, 0, 1 << 16)
    for shape in SHAPES:
        for symmetry in range(8):
            for place in range(8):
                row, col = -ROWS[place] if symmetry & 1 else ROWS[place], -COLS[place] if symmetry & 2 else COLS[place]
                allowed[place] = COLOR_SETS[shape[5 + (4 * row + col if symmetry & 4 else 4 * col + row)]]
            mark_matches(is_good, allowed, 0, 0, 0)
