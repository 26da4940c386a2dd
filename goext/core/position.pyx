"""The functions that change and question a Position. They trust their arguments; Board checks them."""

from libc.string cimport memset


cdef void position_clear(Position* position, int width, int height) noexcept nogil:
    cdef int row, col
    memset(position, 0, sizeof(Position))
    memset(position.color, EDGE, CELLS)
    position.width = width
    position.height = height
    position.to_play = BLACK
    position.stone_hash = size_key(width, height)
    for row in range(height):
        for col in range(width):
            append_empty(position, index_of(row, col))


cdef inline void append_empty(Position* position, int point) noexcept nogil:
    position.color[point] = EMPTY
    position.empty_slot[point] = position.stone_count[EMPTY]
    position.empties[position.stone_count[EMPTY]] = point
    position.stone_count[EMPTY] += 1


cdef inline void count_liberty(StringData* string, int point, int change) noexcept nogil:
    string.pseudo_liberties += change
    string.liberty_sum += change * point
    string.liberty_squares += change * point * point


cdef inline void toggle_stone(Position* position, int point, int color) noexcept nogil:
    position.stone_hash ^= stone_key(point, color)
    position.planes[color - 1][point >> 5] ^= 1U << (point & 31)


cdef inline void start_string(Position* position, int point) noexcept nogil:
    cdef StringData string = StringData(0, 0, 0, 1, point)
    cdef int direction, near
    for direction in range(4):
        near = point + step(direction)
        count_liberty(&string, near, position.color[near] == EMPTY)
    position.strings[point] = string
    position.head[point] = point
    position.next_stone[point] = point


cdef inline void join_strings(Position* position, int kept, int gone) noexcept nogil:
    """Merge two strings, given by their heads. The smaller is relabelled."""
    if position.strings[kept].size < position.strings[gone].size:
        kept, gone = gone, kept
    cdef StringData* whole = &position.strings[kept]
    cdef StringData* part = &position.strings[gone]
    whole.pseudo_liberties += part.pseudo_liberties
    whole.liberty_sum += part.liberty_sum
    whole.liberty_squares += part.liberty_squares
    whole.size += part.size
    whole.lowest = min(whole.lowest, part.lowest)
    cdef int stone = gone
    while position.head[stone] == gone:
        position.head[stone] = kept
        stone = position.next_stone[stone]
    position.next_stone[kept], position.next_stone[gone] = position.next_stone[gone], position.next_stone[kept]


cdef inline void join_neighbours(Position* position, int point) noexcept nogil:
    cdef int direction, near
    for direction in range(4):
        near = point + step(direction)
        if position.color[near] == position.color[point] and position.head[near] not in (0, position.head[point]):
            join_strings(position, position.head[near], position.head[point])


cdef void position_put(Position* position, int point, int color) noexcept nogil:
    """Put a stone on an empty point, capturing nothing."""
    cdef int direction
    position.stone_count[EMPTY] -= 1
    cdef int last = position.empties[position.stone_count[EMPTY]]
    position.empties[position.empty_slot[point]] = last
    position.empty_slot[last] = position.empty_slot[point]
    position.color[point] = color
    position.stone_count[color] += 1
    toggle_stone(position, point, color)
    for direction in range(4):
        count_liberty(&position.strings[position.head[point + step(direction)]], point, -1)
    start_string(position, point)
    join_neighbours(position, point)


cdef inline void vacate_point(Position* position, int point) noexcept nogil:
    cdef int direction
    toggle_stone(position, point, position.color[point])
    position.stone_count[position.color[point]] -= 1
    position.head[point] = 0
    append_empty(position, point)
    for direction in range(4):
        count_liberty(&position.strings[position.head[point + step(direction)]], point, 1)


cdef void position_lift(Position* position, int point) noexcept nogil:
    """Take one stone off. What is left of its string may fall into several."""
    cdef uint16_t rest[MAX_AREA]
    cdef int count = 0, stone = position.next_stone[point], i
    while stone != point:
        rest[count] = stone
        count += 1
        position.head[stone] = 0
        stone = position.next_stone[stone]
    vacate_point(position, point)
    for i in range(count):
        start_string(position, rest[i])
        join_neighbours(position, rest[i])


cdef int position_remove_string(Position* position, int point, uint16_t* removed) noexcept nogil:
    """Take a whole string off, list its stones in `removed`, and return how many they are."""
    cdef int size = position.strings[position.head[point]].size, i
    for i in range(size):
        removed[i] = point
        vacate_point(position, point)
        point = position.next_stone[point]
    return size


cdef Legality position_legality(const Position* position, int point, int color) noexcept nogil:
    """Judge a move by simple ko, with suicide forbidden."""
    cdef int direction, near
    if position.color[point] != EMPTY:
        return OCCUPIED
    for direction in range(4):
        if position.color[point + step(direction)] == EMPTY:
            return LEGAL
    if point == position.ko and color == position.to_play:
        return KO
    for direction in range(4):
        near = point + step(direction)
        if position.color[near] != EDGE:
            if in_atari(&position.strings[position.head[near]]) != (position.color[near] == color):
                return LEGAL
    return SUICIDE


cdef uint64_t position_hash_after(const Position* position, int point, int color) noexcept nogil:
    """What `stone_hash` would be after a move on an empty point."""
    cdef bint suicide = position_legality(position, point, color) == SUICIDE
    cdef int victim = color if suicide else opponent(color)
    cdef uint64_t result = position.stone_hash if suicide else position.stone_hash ^ stone_key(point, color)
    cdef int heads[4]
    cdef int direction, head, stone, _
    heads[:] = [0, 0, 0, 0]
    for direction in range(4):
        head = position.head[point + step(direction)]
        if position.color[head] == victim and in_atari(&position.strings[head]):
            if head not in (heads[0], heads[1], heads[2]):
                heads[direction] = stone = head
                for _ in range(position.strings[head].size):
                    result ^= stone_key(stone, victim)
                    stone = position.next_stone[stone]
    return result


cdef int position_play(Position* position, int point, int color, uint16_t* removed) noexcept nogil:
    """Play on an empty point, legal or not, or pass. List the stones that leave in `removed` and count them.

    After a suicide the point is empty, and the stones listed are the player's own.
    """
    cdef int count = 0, direction, near
    cdef const StringData* string
    position.to_play = opponent(color)
    position.ko = NO_POINT
    if point == PASS_MOVE:
        return 0
    position_put(position, point, color)
    for direction in range(4):
        near = point + step(direction)
        if position.color[near] == opponent(color) and position.strings[position.head[near]].pseudo_liberties == 0:
            count += position_remove_string(position, near, removed + count)
    string = &position.strings[position.head[point]]
    if string.pseudo_liberties == 0:
        return position_remove_string(position, point, removed)
    if count == 1 and string.size == 1 and string.pseudo_liberties == 1:
        position.ko = removed[0]
    return count


cdef int position_liberties(const Position* position, int point, uint16_t* liberties) noexcept nogil:
    """List the liberties of the string at `point`, in no order, and count them."""
    cdef uint32_t seen[ROWS]
    cdef int count = 0, direction, near, _
    memset(seen, 0, sizeof(seen))
    for _ in range(position.strings[position.head[point]].size):
        for direction in range(4):
            near = point + step(direction)
            if position.color[near] == EMPTY and not seen[near >> 5] >> (near & 31) & 1:
                seen[near >> 5] |= 1U << (near & 31)
                liberties[count] = near
                count += 1
        point = position.next_stone[point]
    return count


cdef void position_owners(const Position* position, uint8_t* owners) noexcept nogil:
    """Fill CELLS bytes: a stone's colour, and for an empty point the one colour that it reaches, or else EMPTY."""
    cdef uint16_t region[MAX_AREA]
    cdef uint8_t seen[CELLS]
    cdef int start, size, done, reached, direction, near, i
    memset(seen, 0, CELLS)
    for start in range(CELLS):
        if position.color[start] != EMPTY:
            owners[start] = position.color[start]
        elif not seen[start]:
            region[0], seen[start], size, done, reached = start, True, 1, 0, 0
            while done < size:
                for direction in range(4):
                    near = region[done] + step(direction)
                    if is_stone(position.color[near]):
                        reached |= position.color[near]
                    elif position.color[near] == EMPTY and not seen[near]:
                        region[size], seen[near] = near, True
                        size += 1
                done += 1
            for i in range(size):
                owners[region[i]] = reached if is_stone(reached) else EMPTY


cdef uint64_t position_symmetric_key(const Position* position) noexcept nogil:
    """The least `position_hash` among the eight images of the position."""
    cdef int width = position.width, height = position.height, symmetry, point
    cdef uint64_t key, least = 0xFFFFFFFFFFFFFFFFULL
    for symmetry in range(8):
        key = (size_key(height, width) if symmetry & 4 else size_key(width, height)) ^ side_key(position.to_play)
        if position.ko != NO_POINT:
            key ^= ko_key(turned(position.ko, symmetry, width, height))
        for point in range(STRIDE, (height + 1) * STRIDE):
            if is_stone(position.color[point]):
                key ^= stone_key(turned(point, symmetry, width, height), position.color[point])
        least = min(least, key)
    return least


cdef bint string_is_sound(const Position* position, int head) noexcept nogil:
    """Flood the string from its head, and compare what is found with its data and its ring."""
    cdef uint16_t stones[MAX_AREA]
    cdef uint8_t seen[CELLS]
    cdef StringData found = StringData(0, 0, 0, 1, head)
    cdef const StringData* kept = &position.strings[head]
    cdef int done = 0, direction, near, stone = head, _
    memset(seen, 0, CELLS)
    stones[0], seen[head] = head, True
    while done < found.size:
        for direction in range(4):
            near = stones[done] + step(direction)
            count_liberty(&found, near, position.color[near] == EMPTY)
            if position.color[near] == position.color[head] and not seen[near]:
                stones[found.size], seen[near] = near, True
                found.size += 1
                found.lowest = min(found.lowest, near)
        done += 1
    for _ in range(found.size):
        if not seen[stone] or position.head[stone] != head:
            return False
        seen[stone] = False
        stone = position.next_stone[stone]
    return (stone == head and found.size == kept.size and found.lowest == kept.lowest
            and 0 < found.pseudo_liberties == kept.pseudo_liberties
            and found.liberty_sum == kept.liberty_sum and found.liberty_squares == kept.liberty_squares)


cdef int position_fault(const Position* position) noexcept nogil:
    """Work out every incremental structure again. Return -1 if all agree, or else an index where one does not."""
    cdef int counts[4]
    cdef int point, color, in_strings = 0
    cdef uint64_t stone_hash = size_key(position.width, position.height)
    counts[:] = [0, 0, 0, 0]
    for point in range(CELLS):
        color = position.color[point]
        counts[color] += 1
        if ((position.planes[0][point >> 5] >> (point & 31) & 1) != (color == BLACK)
                or (position.planes[1][point >> 5] >> (point & 31) & 1) != (color == WHITE)
                or (position.head[point] != 0) != is_stone(color)):
            return point
        if color == EMPTY:
            if position.empty_slot[point] >= position.stone_count[EMPTY]:
                return point
            if position.empties[position.empty_slot[point]] != point:
                return point
        elif color != EDGE:
            stone_hash ^= stone_key(point, color)
            if position.head[point] == point:
                if not string_is_sound(position, point):
                    return point
                in_strings += position.strings[point].size
    for color in range(3):
        if counts[color] != position.stone_count[color]:
            return NO_POINT
    return -1 if stone_hash == position.stone_hash and in_strings == counts[BLACK] + counts[WHITE] else NO_POINT
