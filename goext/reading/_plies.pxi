# What every search shares: making a move under the ko rules, trying a list of moves, and the table of results.
#
# A search is a pair of Ply functions. Each returns whether the side to move wins, and leaves in the shadow of the
# current frame, which is clear when it starts, what that rests on.

ctypedef bint (*Ply)(Search* s, int budget) noexcept nogil

cdef enum:
    NODES_BETWEEN_STOPS = 1 << 18
    UNSETTLED = -1
    GRAY = 3


cdef void stop(Search* s) noexcept nogil:
    s.aborted = s.aborted or s.nodes >= s.node_limit or s.interrupted(s.owner)
    s.next_stop = s.nodes if s.aborted else min(s.node_limit, s.nodes + NODES_BETWEEN_STOPS)


cdef void give_up(Search* s) noexcept nogil:
    s.aborted, s.next_stop = True, 0


cdef bint kom_ko_is_open(Search* s, const Frame* frame) noexcept nogil:
    """Whether the ko that the komaster retook could still be taken back."""
    if frame.kom_pos == NO_POINT:
        return False
    bits_add(&s.always.probed, frame.kom_pos)
    mark_captures(s, &s.always, frame.kom_pos, opponent(s.komaster))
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
        mark_around(s, &frame.shadow, point, color, WHOLE)
    elif taken > 1 or count_around(s, point, color) or may_take_ko(s, frame, child, point, color):
        return True
    else:
        frame.shadow.marks.word[FLAGS] |= KO_BAN
    bits_add(&frame.shadow.played, point)
    mark_captures(s, &frame.shadow, point, color)
    return False


cdef inline bint enter(Search* s, int move, int color) noexcept nogil:
    """Make a move or a pass and go down one ply, unless it is illegal or the read is over."""
    cdef Frame* frame = s.frame
    cdef Frame* child = frame + 1
    if s.nodes >= s.next_stop:
        stop(s)
    if child == &s.frames[MAX_PLIES - 1] or frame.end_candidate > MAX_CANDIDATES - CELLS:
        give_up(s)
    if s.aborted:
        return False
    child.hash, child.ko, child.kom_pos, child.gray = frame.hash, NO_POINT, frame.kom_pos, frame.gray
    child.move, child.captured, child.allowance = move, 0, frame.allowance
    child.kept = child.line = 0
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
    bits_add(&shadow.played, frame.move)
    if enclosed:
        mark(shadow, &s.chains[frame.kept], 1)
    for i in range(frame.enemy_count):
        enemy = &s.chains[frame.enemies[i]]
        mark(shadow, enemy, 1 if enemy.liberties else WHOLE)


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
    cdef int8_t* history = &s.history[(s.frame - &s.frames[0]) & 1][move]
    history[0] += ((64 if won else -K[HIST_LOSS]) - history[0]) >> K[HIST_RATE]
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
    bits_clear(&frame.listed)
    frame.end_candidate = frame.first_candidate


cdef inline void propose(Search* s, int point, int cost, int order) noexcept nogil:
    """List a move, at the lowest cost and the highest order that it is given. It is not listed again once tried."""
    cdef Frame* frame = s.frame
    cdef int side = (frame - &s.frames[0]) & 1
    order += K[KILLER] * (point == frame.killer) + (K[HISTORY] * s.history[side][point] >> 4)
    cdef uint32_t known, wanted = <uint32_t>(order + 1024) << 16 | cost << 10 | point
    cdef int i
    if not bits_has(&frame.listed, point):
        frame.listed.word[point >> 6] |= <uint64_t>1 << (point & 63)
        s.candidates[frame.end_candidate] = wanted
        frame.end_candidate += 1
        return
    for i in range(frame.first_candidate, frame.end_candidate):
        known = s.candidates[i]
        if <int>(known & 1023) == point:
            s.candidates[i] = max(known, wanted) >> 16 << 16 | min(known & 0xFFFF, wanted & 0xFFFF)
            return


cdef inline uint32_t next_candidate(Search* s) noexcept nogil:
    """Take the first move in order off the list, or return 0."""
    cdef Frame* frame = s.frame
    cdef uint32_t best = 0, other
    cdef int i
    if frame.end_candidate > frame.first_candidate:
        frame.end_candidate -= 1
        best = s.candidates[frame.end_candidate]
        for i in range(frame.first_candidate, frame.end_candidate):
            other = s.candidates[i]
            s.candidates[i], best = min(best, other), max(best, other)
    return best


cdef inline int point_of(uint32_t candidate) noexcept nogil:
    return candidate & 1023


cdef inline int cost_of(uint32_t candidate) noexcept nogil:
    return candidate >> 10 & 63


# The table

cdef inline uint64_t ply_flag(int ply) noexcept nogil:
    return <uint64_t>2 << min(ply, 62)


cdef inline int recall(Search* s, int routine, int budget, bint has_burden, uint32_t* slot) noexcept nogil:
    """Return a result that the table settles, or else UNSETTLED, with an open result in `slot` if there is room."""
    cdef Frame* frame = s.frame
    cdef HashData position = HashData(frame.hash + frame.ko, &s.points[BLACK].word[0], &s.points[WHITE].word[0],
                                      frame.ko)
    cdef int komaster = GRAY if frame.gray else s.komaster
    cdef int str2 = chain_of(s, s.other).lowest
    cdef uint32_t data1 = pack_data1(komaster, frame.kom_pos, routine, chain_of(s, s.point).lowest, budget & MAX_STACKP)
    cdef uint32_t index = table_chain(&s.table, &position)
    cdef const Result* result
    cdef bint won
    while index:
        result = &s.table.results[index]
        if same_question(result, data1, str2):
            won = result1_of(result)
            if status_of(result) == OPEN:
                if result2_of(result) == frame.allowance:
                    frame.shadow.marks.word[FLAGS] |= ply_flag(move_of(result))
                    return not has_burden
            elif (stackp_of(result) <= budget and result2_of(result) >= frame.allowance if won == has_burden
                  else stackp_of(result) >= budget and result2_of(result) <= frame.allowance):
                unite_shadows(&frame.shadow, &s.shadows[index])
                frame.best = move_of(result)
                return won
        index = result.next
    slot[0] = table_open(&s.table, &position, data1, str2) if budget <= MAX_STACKP else 0
    s.table.results[slot[0]].data2 = pack_data2(OPEN, 0, frame.allowance, frame - &s.frames[0], str2)
    frame.line = 0
    if s.branches == NULL or frame == &s.frames[0] or frame > &s.frames[K[B_PLIES]] or budget < RESERVE + K[B_BUDGET]:
        return UNSETTLED
    cdef int known = recall_branch(s, budget)
    if known != UNSETTLED:
        record(s, slot[0], known)
    return known


cdef inline bint record(Search* s, uint32_t slot, bint won) noexcept nogil:
    """Close the result that `recall` opened."""
    cdef Frame* frame = s.frame
    cdef Result* result = &s.table.results[slot]
    if frame.shadow.marks.word[FLAGS] > KO_BAN and frame < &s.frames[62]:
        frame.shadow.marks.word[FLAGS] &= ply_flag(frame - &s.frames[0]) - 1
    cdef int status = FREE if frame.shadow.marks.word[FLAGS] > KO_BAN else CLOSED
    if frame.line and status == CLOSED and s.nodes - frame.first_node >= K[B_NODES] and not s.aborted:
        keep_branch(s, won)
    if slot:
        result.data2 = pack_data2(status, won, frame.allowance, frame.best if won else NO_POINT, result.data2 & 1023)
        copy_shadow(&s.shadows[slot], &frame.shadow)
    return won
