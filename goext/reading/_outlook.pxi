# What a string would gain by extending at each of its liberties. Most lines are settled by this, unplayed.

cdef struct Outlook:
    uint16_t liberties[SHORT_LIST]
    int after[4]  # 0 past `count`
    int count


cdef inline void survey_extensions(Search* s, const Chain* target, Outlook* outlook) noexcept nogil:
    cdef int i
    memset(outlook.after, 0, sizeof(outlook.after))
    outlook.count = list_liberties(s, target, outlook.liberties)
    for i in range(outlook.count):
        outlook.after[i] = liberties_after_extending(s, target, outlook.liberties[i])


cdef inline void mark_extension(Search* s, const Outlook* outlook, int i, int color, int enough) noexcept nogil:
    points_add(&s.frame.shadow.played, outlook.liberties[i])
    mark_joined(s, &s.frame.shadow, outlook.liberties[i], color, outlook.after[i] - enough)


cdef inline int ways_out(const Outlook* outlook, int enough) noexcept nogil:
    """A bit for each extension that reaches `enough` liberties."""
    cdef int i, ways = 0
    for i in range(4):
        ways |= (outlook.after[i] >= enough) << i
    return ways


cdef inline bint has_ways_out(Search* s, const Outlook* outlook, int color, int enough, int wanted) noexcept nogil:
    """Whether so many extensions reach `enough` liberties."""
    cdef int ways = ways_out(outlook, enough), _
    if (ways & (ways - 1) if wanted == 2 else ways) == 0:
        return False
    for _ in range(wanted):
        s.frame.best = outlook.liberties[lowest_bit(ways)]
        mark_extension(s, outlook, lowest_bit(ways), color, enough)
        ways &= ways - 1
    return True


cdef inline int openness(Search* s, const Outlook* outlook, int color) noexcept nogil:
    """How many ways the string has to run, up to 3: extensions that gain a liberty, or that keep three or more."""
    cdef int i, ways = 0, enough = outlook.count + (outlook.count < 3)
    for i in range(outlook.count):
        ways += not stays_short(s, &s.frame.basis, outlook.liberties[i], color, outlook.after[i], enough)
    return min(ways, 3)


cdef inline bint narrows(Search* s, int move, int point, int color) noexcept nogil:
    """Whether a move takes one of the liberties that an extension at a point would have."""
    cdef int direction, near
    cdef bint found = adjacent(move, point)
    for direction in range(4):
        near = point + step(direction)
        found |= (s.color[near] == color) & points_has(&chain_of(s, near).halo, move)
    return found


cdef inline bint outruns(Search* s, const Outlook* outlook, const Chain* target, int move, int enough) noexcept nogil:
    """Whether the string answers an attacking move by extending to `enough` liberties."""
    cdef int ways = ways_out(outlook, enough), i
    while ways:
        i = lowest_bit(ways)
        ways &= ways - 1
        if outlook.liberties[i] != move:
            if outlook.after[i] > enough or not narrows(s, move, outlook.liberties[i], target.color):
                mark_extension(s, outlook, i, target.color, min(outlook.after[i], enough + 1))
                return True
    return False
