# The board that the search plays on: strings as sets of points, with exact liberty counts.


cdef inline int root_mark(int root) noexcept nogil:
    return root if root <= ROOT_MARKS else (root - 1) % ROOT_MARKS + 1


cdef inline void add_root(const Search* s, Chain* chain, int root) noexcept nogil:
    """Take in a root, given by the place of its mark. Place 0 is none, and has no liberties."""
    cdef int lesser = chain.main_root
    if s.root_liberties[root] > s.root_liberties[lesser]:
        chain.main_root = root
    else:
        lesser = root
    chain.lesser_roots[lesser >> 6] |= <uint64_t>1 << (lesser & 63)
    chain.lesser_liberties += s.root_liberties[lesser]


cdef void load(Search* s) noexcept nogil:
    """Set the board to `s.position`. Every read leaves it as it found it."""
    cdef const Position* position = &s.position
    cdef uint16_t stones[LONG_LIST]
    cdef uint16_t number_of[CELLS]
    cdef uint16_t units[CELLS]
    cdef PointSet everything
    cdef Chain* chain
    cdef int i, color, point, head, number, count = 0
    cdef uint64_t row = (<uint64_t>2 << position.width) - 2, board
    for i in range(16):
        board = row * (0 < 2 * i <= position.height) | (row << 32) * (2 * i < position.height)
        for color in range(2):
            s.points[color + 1].word[i] = (position.planes[color][2 * i]
                                           | <uint64_t>position.planes[color][2 * i + 1] << 32)
        everything.word[i] = s.points[BLACK].word[i] | s.points[WHITE].word[i]
        s.points[EMPTY].word[i] = board ^ everything.word[i]
    memcpy(s.color, position.color, CELLS)
    for point in range(CELLS):
        color = s.color[point]
        units[point] = (color == EMPTY) | (color == BLACK) << 4 | (color == WHITE) << 8 | (color == EDGE) << 12
    for point in range(STRIDE, CELLS - STRIDE):
        s.around[point] = units[point - STRIDE] + units[point - 1] + units[point + 1] + units[point + STRIDE]
    memset(s.chain_at, 0, sizeof(s.chain_at))
    memset(s.root_at, 0, sizeof(s.root_at))
    s.root_liberties[0] = 0
    memset(&s.chains[0], 0, sizeof(Chain))
    for i in range(points_list_common(&everything, &everything, stones)):
        point = stones[i]
        head = position.head[point]
        if position.strings[head].lowest == point:
            count += 1
            number_of[head] = count
            chain = &s.chains[count]
            points_cross_with(&chain.halo, &s.chains[0].halo, point)
            chain.size, chain.lowest, chain.color = position.strings[head].size, point, position.color[point]
        else:
            chain = &s.chains[number_of[head]]
            points_cross_with(&chain.halo, &chain.halo, point)
        s.chain_at[point], s.root_at[point] = number_of[head], root_mark(number_of[head])
    for number in range(1, count + 1):
        chain = &s.chains[number]
        chain.liberties = s.root_liberties[root_mark(number)] = points_count_common(&chain.halo, &s.points[EMPTY])
        chain.lesser_roots[0] = chain.lesser_roots[1] = chain.main_root = chain.lesser_liberties = 0
        add_root(s, chain, root_mark(number))
        points_copy(&s.root_halos[number], &chain.halo)
    memcpy(s.root_points, s.points, sizeof(s.points))
    s.root_count, s.most_spare = count, 250 if count <= ROOT_MARKS else 0


cdef inline Chain* chain_of(Search* s, int point) noexcept nogil:
    return &s.chains[s.chain_at[point]]


cdef inline int list_liberties(const Search* s, const Chain* chain, uint16_t* liberties) noexcept nogil:
    return points_list_common(&chain.halo, &s.points[EMPTY], liberties)


cdef inline int last_liberty(const Search* s, const Chain* chain) noexcept nogil:
    cdef uint16_t liberty[SHORT_LIST]
    check(chain.liberties == 1)
    list_liberties(s, chain, liberty)
    return liberty[0]


cdef inline int count_around(const Search* s, int point, int color) noexcept nogil:
    return s.around[point] >> 4 * color & 15


cdef inline bint adjacent(int point, int other) noexcept nogil:
    return (point - other) * (point - other) in (1, STRIDE * STRIDE)


cdef inline int sole_chain(const Search* s, int point, int color) noexcept nogil:
    """The string next to a point that has one neighbour of that colour."""
    cdef int direction, near = point + STRIDE
    for direction in range(3):
        near = point + step((direction + 3) & 3) if s.color[point + step((direction + 3) & 3)] == color else near
    return s.chain_at[near]


cdef inline int chains_around(const Search* s, int point, int color, uint16_t* numbers) noexcept nogil:
    """List the strings of one colour next to a point, each once."""
    cdef int a = s.chain_at[point - STRIDE], b = s.chain_at[point - 1]
    cdef int c = s.chain_at[point + 1], d = s.chain_at[point + STRIDE]
    cdef int count = count_around(s, point, color)
    if count < 2:
        numbers[0] = sole_chain(s, point, color)
        return count
    count = s.color[point - STRIDE] == color
    numbers[0] = a
    numbers[count] = b
    count += (s.color[point - 1] == color) & (b != a)
    numbers[count] = c
    count += (s.color[point + 1] == color) & (c != a) & (c != b)
    numbers[count] = d
    return count + ((s.color[point + STRIDE] == color) & (d != a) & (d != b) & (d != c))


cdef inline void change_liberties_around(Search* s, int point, int change) noexcept nogil:
    cdef int a = s.chain_at[point - STRIDE], b = s.chain_at[point - 1]
    cdef int c = s.chain_at[point + 1], d = s.chain_at[point + STRIDE]
    s.chains[a].liberties += change
    s.chains[b].liberties += change * (b != a)
    s.chains[c].liberties += change * ((c != a) & (c != b))
    s.chains[d].liberties += change * ((d != a) & (d != b) & (d != c))


cdef inline int new_liberties(const Search* s, const Chain* chain, int point) noexcept nogil:
    """How many empty neighbours of a point are not yet liberties of a string."""
    cdef int direction, near, count = 0
    for direction in range(4):
        near = point + step(direction)
        count += (s.color[near] == EMPTY) & (points_has(&chain.halo, near) ^ 1)
    return count


cdef inline int liberties_after(const Search* s, int point, int color) noexcept nogil:
    """The liberties that a stone would have at an empty point, leaving aside what it captures."""
    cdef int direction, near
    cdef PointSet halo
    points_cross_with(&halo, &s.chains[0].halo, point)
    for direction in range(4):
        near = point + step(direction)
        points_unite(&halo, &s.chains[s.chain_at[near] * (s.color[near] == color)].halo)
    return points_count_common(&halo, &s.points[EMPTY]) - 1


cdef inline int liberties_after_extending(const Search* s, const Chain* chain, int liberty) noexcept nogil:
    if count_around(s, liberty, chain.color) == 1:
        return chain.liberties - 1 + new_liberties(s, chain, liberty)
    return liberties_after(s, liberty, chain.color)


cdef inline int rough_room(const Search* s, int point, int color) noexcept nogil:
    """A quick guess at `liberties_after`, with captures, to order moves by."""
    cdef int direction, near, liberties, room = count_around(s, point, EMPTY)
    for direction in range(4):
        near = point + step(direction)
        liberties = s.chains[s.chain_at[near]].liberties
        room += (liberties - 1) * (s.color[near] == color) + 2 * ((liberties == 1) & (s.color[near] == opponent(color)))
    return room


cdef inline int stones_taken(const Search* s, int point, int color) noexcept nogil:
    """More than 1 if a move would capture several stones, and otherwise their number."""
    cdef int direction, near, taken = 0
    cdef const Chain* chain
    if count_around(s, point, opponent(color)) == 0:
        return 0
    for direction in range(4):
        near = point + step(direction)
        chain = &s.chains[s.chain_at[near]]
        taken += chain.size * ((s.color[near] == opponent(color)) & (chain.liberties == 1))
    return taken


cdef inline bint takes_ko(const Search* s, int point, int color) noexcept nogil:
    return (count_around(s, point, EMPTY) + count_around(s, point, color) == 0) and stones_taken(s, point, color) == 1


cdef inline void relabel(Search* s, const Chain* chain, int number) noexcept nogil:
    cdef uint16_t stones[LONG_LIST]
    cdef int i
    if chain.size == 1:
        s.chain_at[chain.lowest] = number
        return
    for i in range(points_list_common(&chain.halo, &s.points[chain.color], stones)):
        s.chain_at[stones[i]] = number


cdef inline void flip(Search* s, int point, int color, int sign) noexcept nogil:
    """Put a stone on an empty point (1), or take it off (-1)."""
    cdef int direction, change = sign * ((1 << 4 * color) - 1)
    for direction in range(4):
        s.around[point + step(direction)] += change
    s.color[point] ^= color
    points_flip(&s.points[EMPTY], point)
    points_flip(&s.points[color], point)


cdef void capture(Search* s, Frame* frame, const Chain* chain) noexcept nogil:
    cdef uint16_t stones[LONG_LIST]
    cdef int i
    points_list_common(&chain.halo, &s.points[chain.color], stones)
    for i in range(chain.size):
        s.chain_at[stones[i]] = 0
        flip(s, stones[i], chain.color, -1)
        frame.hash ^= stone_key(stones[i], chain.color)
    for i in range(chain.size):
        change_liberties_around(s, stones[i], 1)
    frame.captured += chain.size


cdef void restore(Search* s, int number) noexcept nogil:
    """Put a captured string back. It had no liberties, so its stones are the empty points of its halo."""
    cdef const Chain* chain = &s.chains[number]
    cdef uint16_t stones[LONG_LIST]
    cdef int i
    points_list_common(&chain.halo, &s.points[EMPTY], stones)
    for i in range(chain.size):
        change_liberties_around(s, stones[i], -1)
    for i in range(chain.size):
        s.chain_at[stones[i]] = number
        flip(s, stones[i], chain.color, 1)


cdef inline void copy_chain(Chain* target, const Chain* source) noexcept nogil:
    points_copy(&target.halo, &source.halo)
    memcpy(&target.halo + 1, &source.halo + 1, sizeof(Chain) - sizeof(PointSet))


cdef inline void join(Search* s, Frame* frame, int point, int color) noexcept nogil:
    """Give a new stone, not yet on the board, its string. The largest friend takes in the rest."""
    cdef uint16_t* friends = frame.joined
    cdef int count = chains_around(s, point, color, friends), i
    cdef Chain* kept
    cdef const Chain* part
    if count == 0:
        frame.kept, frame.joined_count = FIRST_NEW_CHAIN + (frame - &s.frames[0]), -1
        kept = &s.chains[frame.kept]
        points_cross_with(&kept.halo, &s.chains[0].halo, point)
        kept.lesser_roots[0] = kept.lesser_roots[1] = kept.main_root = kept.lesser_liberties = 0
        kept.liberties, kept.size, kept.lowest, kept.color = count_around(s, point, EMPTY), 1, point, color
        return
    count -= 1
    for i in range(count):
        if s.chains[friends[i]].size > s.chains[friends[count]].size:
            friends[i], friends[count] = friends[count], friends[i]
    frame.kept, frame.joined_count = friends[count], count
    kept = &s.chains[frame.kept]
    copy_chain(&frame.saved, kept)
    kept.liberties += new_liberties(s, kept, point) - 1
    kept.size, kept.lowest = kept.size + 1, min(<int>kept.lowest, point)
    points_cross_with(&kept.halo, &kept.halo, point)
    if count == 0:
        return
    for i in range(count):
        part = &s.chains[friends[i]]
        relabel(s, part, frame.kept)
        points_unite(&kept.halo, &part.halo)
        kept.lesser_roots[0] |= part.lesser_roots[0]
        kept.lesser_roots[1] |= part.lesser_roots[1]
        kept.lesser_liberties += part.lesser_liberties
        add_root(s, kept, part.main_root)
        kept.size, kept.lowest = kept.size + part.size, min(<int>kept.lowest, <int>part.lowest)
    kept.liberties = points_count_common(&kept.halo, &s.points[EMPTY]) - 1


cdef inline void place(Search* s, Frame* frame, int point, int color) noexcept nogil:
    """Play a move that is not suicide, and note in `frame` how to take it back."""
    cdef int i, root = s.root_at[point]
    cdef Chain* chain
    join(s, frame, point, color)
    flip(s, point, color, 1)
    s.chain_at[point] = frame.kept
    frame.hash ^= stone_key(point, color)
    frame.enemy_count, frame.captured = chains_around(s, point, opponent(color), frame.enemies), 0
    for i in range(frame.enemy_count):
        chain = &s.chains[frame.enemies[i]]
        chain.liberties -= 1
        frame.enemy_liberties[i] = chain.liberties
        if chain.liberties == 0:
            capture(s, frame, chain)
    chain = &s.chains[frame.kept]
    if root:
        add_root(s, chain, root)
    frame.own_liberties = chain.liberties
    if frame.captured == 1 and chain.size == 1 and chain.liberties == 1:
        frame.ko = last_liberty(s, chain)
    if CHECKED:
        check(chain.liberties > 0 and chain.liberties == points_count_common(&chain.halo, &s.points[EMPTY]))


cdef inline void unplace(Search* s, const Frame* frame) noexcept nogil:
    cdef Chain* kept = &s.chains[frame.kept]
    cdef int i
    for i in range(frame.enemy_count):
        if s.chains[frame.enemies[i]].liberties == 0:
            restore(s, frame.enemies[i])
        s.chains[frame.enemies[i]].liberties += 1
    s.chain_at[frame.move] = 0
    flip(s, frame.move, kept.color, -1)
    if frame.joined_count >= 0:
        copy_chain(kept, &frame.saved)
        for i in range(frame.joined_count):
            relabel(s, &s.chains[frame.joined[i]], frame.joined[i])
