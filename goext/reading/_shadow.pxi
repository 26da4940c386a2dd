# What a result rests on, and the active area that it widens to.

cdef enum:
    WHOLE = 0  # in place of a liberty count: every liberty of the string, and its exact extent
    MOST_COUNTED = 6
    FLAGS = 14  # the word of Shadow.marks after the Roots

cdef enum:  # flags
    KO_BAN = 1  # the loser was kept from a ko, so threats might change the result
    # Each higher bit stands for a ply whose position came round again. Below it, the result is good on this path only.


cdef inline void clear_shadow(Shadow* shadow) noexcept nogil:
    bits_clear(&shadow.played)
    bits_clear(&shadow.probed)
    bits_clear(&shadow.area)
    bits_clear(&shadow.marks)


cdef inline void copy_shadow(Shadow* shadow, const Shadow* other) noexcept nogil:
    bits_copy(&shadow.played, &other.played)
    bits_copy(&shadow.probed, &other.probed)
    bits_copy(&shadow.area, &other.area)
    bits_copy(&shadow.marks, &other.marks)


cdef inline void unite_shadows(Shadow* shadow, const Shadow* other) noexcept nogil:
    bits_unite(&shadow.played, &other.played)
    bits_unite(&shadow.probed, &other.probed)
    bits_unite(&shadow.area, &other.area)
    bits_unite(&shadow.marks, &other.marks)


cdef inline void mark(Shadow* shadow, const Chain* chain, int liberties) noexcept nogil:
    """Note that a string has at least so many liberties, or that it was seen WHOLE."""
    check(0 <= liberties <= MOST_COUNTED)
    shadow.marks.word[2 * liberties] |= chain.roots.low
    shadow.marks.word[2 * liberties + 1] |= chain.roots.high


cdef inline bint is_short(Shadow* shadow, const Chain* chain, int enough) noexcept nogil:
    """Whether a string has fewer than `enough` liberties. If so it is marked WHOLE."""
    cdef bint short_of_liberties = chain.liberties < enough
    mark(shadow, chain, WHOLE if short_of_liberties else enough)
    return short_of_liberties


cdef inline void mark_around(Search* s, Shadow* shadow, int point, int color, int liberties) noexcept nogil:
    """Mark the strings of one colour next to a point."""
    cdef int direction, near
    for direction in range(4):
        near = point + step(direction)
        mark(shadow, &s.chains[s.chain_at[near] * (s.color[near] == color)], liberties)


cdef inline void mark_captures(Search* s, Shadow* shadow, int point, int color) noexcept nogil:
    """Mark what tells which strings a move captures."""
    cdef int direction, near
    for direction in range(4):
        near = point + step(direction)
        is_short(shadow, &s.chains[s.chain_at[near] * (s.color[near] == opponent(color))], 2)


cdef inline bint is_self_atari(Search* s, Shadow* shadow, int point, int color) noexcept nogil:
    """Whether a move would capture nothing and be left with one liberty or none."""
    bits_add(&shadow.probed, point)
    if count_around(s, point, EMPTY) >= 2:
        return False
    if liberties_after(s, point, color) >= 2:
        mark_around(s, shadow, point, color, 3)
        return False
    mark_around(s, shadow, point, color, WHOLE)
    mark_captures(s, shadow, point, color)
    return stones_taken(s, point, color) == 0


cdef void add_witnesses(const Search* s, Bits* area, const Bits* unplayed, int root, int wanted) noexcept nogil:
    """Add a root's stones and as many liberties as show that it has `wanted` in every line, or else all of them."""
    cdef const Bits* halo = &s.root_halos[root]
    cdef uint16_t liberties[MAX_AREA]
    cdef int count = bits_list_common(halo, unplayed, liberties), i, best, point
    if count < wanted:
        bits_unite(area, halo)
        return
    cdef const Bits* stones = &s.root_points[s.chains[root].color]
    for i in range(14):
        area.word[i] |= halo.word[i] & stones.word[i]
    for i in range(count):  # those already in the area come free, then those nearest to the fight
        point = liberties[i]
        wanted -= bits_has(area, point)
        liberties[i] |= (abs((point >> 5) - (s.point >> 5)) + abs((point & 31) - (s.point & 31))) << 10
        liberties[i] |= 0xFFFF * bits_has(area, point)
    while wanted > 0:
        best = 0
        for i in range(1, count):
            best = i if liberties[i] < liberties[best] else best
        area.word[(liberties[best] & 1023) >> 6] |= <uint64_t>1 << (liberties[best] & 63)
        liberties[best] = 0xFFFF
        wanted -= 1


cdef void widen(Search* s, const Shadow* shadow, Footprint* footprint) noexcept nogil:
    """Work out the active area."""
    cdef Bits area, looked, unplayed
    cdef uint64_t roots, board
    cdef uint64_t done[2]
    cdef int i, level, wanted, half, number
    for i in range(16):
        looked.word[i] = shadow.played.word[i] | shadow.probed.word[i]
        unplayed.word[i] = s.root_points[EMPTY].word[i] & ~shadow.played.word[i]
    bits_copy(&area, &shadow.area)
    bits_unite_dilated(&area, &looked)
    done[0] = done[1] = 0
    for level in range(MOST_COUNTED + 1):
        wanted = WHOLE if level == 0 else MOST_COUNTED + 1 - level
        for half in range(2):
            roots = shadow.marks.word[2 * wanted + half] & ~done[half]
            done[half] |= roots
            while roots:
                number = 64 * half + lowest_bit(roots) or ROOT_BITS
                roots &= roots - 1
                while number <= s.root_count:
                    if wanted == WHOLE:
                        bits_unite(&area, &s.root_halos[number])
                    else:
                        add_witnesses(s, &area, &unplayed, number, wanted)
                    number += ROOT_BITS
    for i in range(ROWS):
        board = s.points[EMPTY].word[i >> 1] | s.points[BLACK].word[i >> 1] | s.points[WHITE].word[i >> 1]
        footprint.area[i] = (area.word[i >> 1] & board) >> (32 * (i & 1))
        footprint.shadow[i] = shadow.played.word[i >> 1] >> (32 * (i & 1))
