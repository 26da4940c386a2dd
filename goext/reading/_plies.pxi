# What every search shares: making a move under the ko rules, and trying a list of moves.
#
# A search is a pair of Ply functions. Each returns whether the side to move wins, and leaves in the shadow of the
# current frame, which is clear when it starts, what that rests on.

ctypedef bint (*Ply)(Search* s, int budget) noexcept nogil

cdef enum:
    NODES_BETWEEN_STOPS = 1 << 16
    UNSETTLED = -1
    GRAY = 3


cdef inline bint is_root(const Search* s, const Frame* frame) noexcept nogil:
    return frame == &s.frames[0]


cdef inline void spend_allowance(Frame* frame, int amount) noexcept nogil:
    frame.allowance = max(frame.allowance - amount, 0)


cdef void stop(Search* s) noexcept nogil:
    s.aborted = s.aborted or s.nodes >= s.node_limit or s.interrupted(s.owner)
    s.next_stop = s.nodes if s.aborted else min(s.node_limit, s.nodes + NODES_BETWEEN_STOPS)


cdef bint kom_ko_is_open(Search* s, const Frame* frame) noexcept nogil:
    """Whether the ko that the komaster retook could still be taken back."""
    if frame.kom_pos == NO_POINT:
        return False
    points_add(&s.always.probed, frame.kom_pos)
    captures_something(s, &s.always, frame.kom_pos, opponent(s.komaster))
    return s.color[frame.kom_pos] == EMPTY and takes_ko(s, frame.kom_pos, opponent(s.komaster))


cdef bint may_take_ko(Search* s, const Frame* frame, Frame* child, int point, int color) noexcept nogil:
    """The komaster scheme. The komaster may retake one ko at once, which the other side then may not take again.

    While that ko is open the komaster takes no other, unless it is the next step of the same fight. If the other
    side takes one, nobody takes any more. So a double ko ends, and threats are not spent in two places.
    """
    cdef int direction, taken = NO_POINT
    for direction in range(4):
        if s.color[point + step(direction)] != EDGE and chain_of(s, point + step(direction)).liberties == 1:
            taken = point + step(direction)
    if not kom_ko_is_open(s, frame):
        child.kom_pos, child.gray = taken if point == frame.ko else NO_POINT, False
        return point != frame.ko or color == s.komaster
    if frame.gray:
        return False
    if color != s.komaster:
        child.gray = True
        return point != frame.kom_pos and point != frame.ko
    child.kom_pos = taken
    return abs(taken - frame.kom_pos) in (STRIDE - 1, STRIDE + 1)


cdef bint allows_enclosed(Search* s, Frame* frame, Frame* child, int point, int color) noexcept nogil:
    """Judge a move with no empty neighbour. One that is refused joins the shadow."""
    cdef int taken = stones_taken(s, point, color)
    if taken == 0:
        if liberties_after(s, point, color):
            return True
        mark_friends(s, &frame.shadow, point, color)
    elif taken > 1 or count_around(s, point, color) or may_take_ko(s, frame, child, point, color):
        return True
    else:
        frame.shadow.played.word[FLAGS] |= KO_BAN
    points_add(&frame.shadow.played, point)
    captures_something(s, &frame.shadow, point, color)
    return False


cdef inline bint enter(Search* s, int move, int color) noexcept nogil:
    """Make a move or a pass and go down one ply, unless it is illegal or the read is over."""
    cdef Frame* frame = s.frame
    cdef Frame* child = frame + 1
    if s.nodes >= s.next_stop:
        stop(s)
    if child > s.deepest:
        s.deepest, child.killer = child, NO_POINT
        s.aborted |= child == &s.frames[MAX_PLIES - 1]
    s.aborted |= frame.end_candidate > MAX_CANDIDATES - CELLS
    if s.aborted:
        return False
    child.hash, child.ko, child.kom_pos, child.gray = frame.hash, NO_POINT, frame.kom_pos, frame.gray
    child.move, child.captured, child.allowance = move, 0, frame.allowance
    child.kept, child.line, child.side = 0, 0, frame.side ^ 1
    if move != PASS_MOVE:
        if count_around(s, move, EMPTY) == 0 and not allows_enclosed(s, frame, child, move, color):
            return False
        place(s, child, move, color)
    child.first_candidate = child.end_candidate = frame.end_candidate
    clear_shadow(&child.shadow)
    s.frame = child
    s.nodes += 1
    return True


cdef inline void mark_move(Search* s, Shadow* shadow, const Frame* frame, bint enclosed) noexcept nogil:
    """Mark what makes the move that led to a frame legal, and capture what it did."""
    cdef const Chain* enemy
    cdef int i
    if frame.move == PASS_MOVE:
        return
    points_add(&shadow.played, frame.move)
    if enclosed:
        mark_spare(s, shadow, &s.chains[frame.kept], frame.own_liberties - 1)
    for i in range(frame.enemy_count):
        enemy = &s.chains[frame.enemies[i]]
        if frame.enemy_liberties[i]:
            mark_spare(s, shadow, enemy, frame.enemy_liberties[i] - 1)
        else:
            mark_whole(shadow, enemy)


cdef inline Shadow* leave(Search* s) noexcept nogil:
    """Take back the move, and return its shadow with that of the ply below."""
    cdef Frame* child = s.frame
    s.frame = child - 1
    if child.move != PASS_MOVE:
        mark_move(s, &child.shadow, child, count_around(s, child.move, EMPTY) == 0)
        unplace(s, child)
    return &child.shadow


cdef inline bint conclude(Search* s, int move, bint won) noexcept nogil:
    """Leave a move. A win rests on its own proof alone, and a loss on every try."""
    cdef const Shadow* below = leave(s)
    cdef int8_t* history = &s.history[s.frame.side][move]
    history[0] += ((64 if won else -32) - history[0]) >> 2
    if won:
        copy_shadow(&s.frame.shadow, below)
        s.frame.best = s.frame.killer = move
    else:
        unite_shadows(&s.frame.shadow, below)
    return won


cdef inline bint wins_by(Search* s, int move, int color, Ply reply, int budget) noexcept nogil:
    return enter(s, move, color) and conclude(s, move, not reply(s, budget))


# Lists of moves

cdef inline void begin_list(Frame* frame) noexcept nogil:
    points_clear(&frame.listed)
    frame.end_candidate = frame.first_candidate


cdef inline void rule_out(Frame* frame, int point) noexcept nogil:
    frame.listed.word[point >> 6] |= <uint64_t>1 << (point & 63)


cdef inline bint has_candidates(const Frame* frame) noexcept nogil:
    return frame.end_candidate > frame.first_candidate


cdef inline void propose(Search* s, int point, int cost, int order) noexcept nogil:
    """List a move, at the lowest cost and the highest order that it is given. It is not listed again once tried."""
    cdef Frame* frame = s.frame
    order += 4 * (point == frame.killer) + (s.history[frame.side][point] >> 2)
    cdef uint32_t known, wanted = <uint32_t>(order + 1024) << 16 | cost << 10 | point
    cdef int i
    if not points_has(&frame.listed, point):
        rule_out(frame, point)
        s.candidates[frame.end_candidate] = wanted
        frame.end_candidate += 1
        return
    for i in range(frame.first_candidate, frame.end_candidate):
        known = s.candidates[i]
        if <int>(known & 1023) == point:
            s.candidates[i] = max(known, wanted) >> 16 << 16 | min(known & 0xFFFF, wanted & 0xFFFF)
            return


cdef inline uint32_t next_candidate(Search* s) noexcept nogil:
    """Take the first move in order off the list."""
    cdef Frame* frame = s.frame
    frame.end_candidate -= 1
    cdef uint32_t best = s.candidates[frame.end_candidate], other
    cdef int i
    for i in range(frame.first_candidate, frame.end_candidate):
        other = s.candidates[i]
        s.candidates[i], best = min(best, other), max(best, other)
    return best


cdef inline int point_of(uint32_t candidate) noexcept nogil:
    return candidate & 1023


cdef inline int cost_of(uint32_t candidate) noexcept nogil:
    return candidate >> 10 & 63
