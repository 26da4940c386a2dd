# The connection search: can the strings at Search.point and Search.other be made one?
#
# The connector has the burden of proof. Capturing a string that touches both counts as joining them, and
# capturing either of them as cutting.


cdef bint is_lost(Search* s, const Chain* chain, int budget, bint owner_first) noexcept nogil:
    """Ask the capture search about a string. The answer joins the shadow, and a capture gives the best move."""
    cdef Frame* frame = s.frame
    cdef int point = s.point, other = s.other, first = s.question.move if frame == &s.frames[0] else NO_POINT
    if not enter(s, PASS_MOVE, EMPTY):
        return False
    s.frame.ko, s.frame.allowance, s.point, s.other = frame.ko, K[C_SUB_ALLOWANCE], chain.lowest, NO_POINT
    cdef bint lost
    if owner_first:
        lost = not defend(s, budget)
    else:
        lost = attack_with(s, first, budget) if first else attack(s, budget)
    s.point, s.other = point, other
    unite_shadows(&frame.shadow, leave(s))
    frame.best = (frame + 1).best
    return lost


cdef bint cutting_stones_are_lost(Search* s, int budget, bint owner_first) noexcept nogil:
    cdef uint16_t weak[MAX_AREA]
    cdef uint16_t touching[MAX_AREA]
    cdef const Chain* second = chain_of(s, s.other)
    cdef const Chain* cutter
    cdef int i, j
    budget = RESERVE + min(budget * K[C_SUB_RATIO] // 4, K[C_SUB_BUDGET])
    for i in range(weak_neighbors(s, &s.frame.shadow, chain_of(s, s.point), safe_liberties(budget), weak)):
        cutter = &s.chains[weak[i]]
        for j in range(bits_list_common(&cutter.halo, &s.points[second.color], touching)):
            if chain_of(s, touching[j]) == second:
                if is_lost(s, cutter, budget, owner_first):
                    return True
                break
    return False


cdef inline bint is_dead_end(const Ways* ways, int point) noexcept nogil:
    return ways.origin[0][point] == ways.origin[1][point]


cdef inline int joining_cost(int left, int best) noexcept nogil:
    """The cost of a move that leaves a distance, where the best would leave another."""
    return (K[C_COST_BASE] + left * K[C_COST_LEFT] + (left - best) * K[C_COST_WORSE]) // 16


cdef void list_joining_moves(Search* s, int distance, int color) noexcept nogil:
    cdef const Ways* ways = &s.ways
    cdef Shadow* basis = &s.frame.basis
    cdef const Chain* chain
    cdef uint16_t liberties[MOST_COUNTED]
    cdef int i, j, point, left, best = max(distance - MOVE, 0), cost, direction
    for i in range(ways.count):
        point = ways.points[i]
        left = max(length_through(s, point, color) - MOVE, 0)
        chain = chain_of(s, point)
        if left > K[C_CUTTER_FAR] or left > distance + K[C_DETOUR]:
            continue
        if s.color[point] == EMPTY:
            if left < distance or not is_dead_end(ways, point):
                propose(s, point, joining_cost(left, best), 60 - 2 * left + K[C_O_ROOM] * min(<int>ways.room[point], 5) + K[C_O_OWN] * min(liberties_after(s, point, color), 4))
        elif point != chain.lowest:
            continue
        elif s.color[point] != color:
            cost = joining_cost(left, min(best, left))
            propose_liberties(s, chain, cost + K[C_FILL], K[C_O_FILL] - 2 * left)
            if chain.liberties == 2:
                for j in range(list_liberties(s, chain, liberties)):
                    bits_add(&basis.probed, liberties[j])
                    for direction in range(4):
                        if s.color[liberties[j] + step(direction)] == EMPTY:
                            propose(s, liberties[j] + step(direction), cost + K[C_NET], 30 - 2 * left)
        elif length_through(s, point, color) <= distance + K[C_ON_WAY]:
            mark(basis, chain, WHOLE)
            if chain.liberties <= K[C_WEAK]:
                propose_liberties(s, chain, K[C_RESCUE] + chain.liberties - 1, K[C_O_RESCUE] - 24 * chain.liberties)
            counter_captures(s, chain, K[C_PRESS], K[C_PRESS_COST], K[C_PRESS_ATARI], K[C_O_PRESS])


cdef void list_cutting_moves(Search* s, int distance, int color) noexcept nogil:
    cdef const Ways* ways = &s.ways
    cdef Shadow* basis = &s.frame.basis
    cdef const Chain* chain
    cdef int allowance = s.frame.allowance, cutter = opponent(color)
    cdef int widest = distance + min(K[C_WIDTH_BASE] + allowance * K[C_WIDTH], K[C_CUT_SLACK])
    cdef int i, point, length, direction, near, order
    for i in range(ways.count):
        point = ways.points[i]
        chain = chain_of(s, point)
        length = length_through(s, point, color)
        if s.color[point] == EMPTY:
            length = min(FAR if is_dead_end(ways, point) else length, <int>ways.gap[point])
            if length <= widest:
                order = (60 - K[C_X_SLACK] * (length - distance) + K[C_X_ROOM] * min(liberties_after(s, point, cutter), 4)
                         + K[C_X_CONTACT] * count_around(s, point, color) + K[C_X_GAP] * (ways.gap[point] <= length)
                         - K[C_X_MIDDLE] * abs(ways.distance[0][point] - ways.distance[1][point]) // 8 + K[C_X_FRIEND] * count_around(s, point, cutter))
                propose(s, point, length > distance + K[C_WIDTH_BASE], order)
                if length <= distance + K[C_WIDTH_BASE] and allowance >= K[C_PEEP]:
                    bits_add(&basis.probed, point)
                    for direction in range(4):
                        near = point + step(direction)
                        if s.color[near] == EMPTY:
                            propose(s, near, 1, K[C_X_PEEP])
        elif point != chain.lowest or length > widest + K[C_X_STRINGS]:
            continue
        elif s.color[point] == cutter:
            propose_liberties(s, chain, 0, K[C_X_RUN] - K[C_X_SLACK] * (length - distance) - 4 * chain.liberties)
            counter_captures(s, chain, 2 + (allowance >= K[C_X_COUNTER]), 0, 1, K[C_X_COUNTER_ORDER])
        elif is_short(basis, chain, 3 + (allowance >= K[C_X_SQUEEZE])):
            propose_liberties(s, chain, chain.liberties > 2, K[C_X_ATARI] - 16 * chain.liberties)


cdef bint connect_widely(Search* s, int budget) noexcept nogil:
    cdef Frame* frame = s.frame
    cdef int color = s.color[s.point], move, left
    cdef uint32_t candidate
    cdef bint at_root = frame == &s.frames[0] and K[C_ROOT_LATE]
    if not at_root and cutting_stones_are_lost(s, budget, False):
        return True
    clear_shadow(&frame.basis)
    begin_list(frame)
    cdef int distance = measure(s, K[C_CUTTER_FAR] + MOVE + K[C_REACH], K[C_JOIN_SLACK])
    if distance != FAR:
        list_joining_moves(s, distance, color)
    cdef bint won = False
    while frame.end_candidate > frame.first_candidate and not won:
        candidate = next_candidate(s)
        move, left = point_of(candidate), budget - cost_of(candidate)
        if left >= 0 and enter(s, move, color):
            left -= left == budget and s.frame.captured > 0
            won = conclude(s, move, left >= 0 and not disconnect(s, left))
    won = won or (at_root and cutting_stones_are_lost(s, budget, False))
    unite_shadows(&frame.shadow, &frame.basis)
    return won


cdef bint disconnect_widely(Search* s, int budget) noexcept nogil:
    cdef Frame* frame = s.frame
    cdef int color = s.color[s.point], move
    cdef uint32_t candidate
    cdef bint at_root = frame == &s.frames[0], won = False
    if not at_root and captures_either(s):
        return True
    if K[C_DEAD] and cutting_stones_are_lost(s, budget, True):
        return at_root and captures_either(s)
    clear_shadow(&frame.basis)
    begin_list(frame)
    cdef int distance = measure(s, K[C_CUTTER_FAR] + MOVE * at_root, K[C_CUT_SLACK] + MOVE)
    if distance != FAR and (frame.allowance > 0 or distance > K[C_SECURE]):
        list_cutting_moves(s, distance, color)
    while frame.end_candidate > frame.first_candidate and not won:
        candidate = next_candidate(s)
        move = point_of(candidate)
        if enter(s, move, opponent(color)):
            s.frame.allowance = max(frame.allowance - K[C_SPEND] - K[C_SPEND_MORE] * min(cost_of(candidate), 1), 0)
            won = conclude(s, move, not connect(s, budget))
    won = won or (at_root and captures_either(s))
    if not won and distance > K[C_CUTTER_FAR]:
        won, frame.best = True, PASS_MOVE
    unite_shadows(&frame.shadow, &frame.basis)
    return won


cdef inline bint captures_either(Search* s) noexcept nogil:
    cdef int budget = RESERVE + K[C_KILL_BUDGET]
    cdef const Chain* first = chain_of(s, s.point)
    cdef const Chain* second = chain_of(s, s.other)
    return ((is_short(&s.frame.shadow, first, safe_liberties(budget)) and is_lost(s, first, budget, False))
            or (second != first and is_short(&s.frame.shadow, second, safe_liberties(budget)) and is_lost(s, second, budget, False)))


cdef bint connect(Search* s, int budget) noexcept nogil:
    cdef uint32_t slot = 0
    if s.color[s.point] == EMPTY or s.color[s.other] == EMPTY:
        return False
    cdef int won = recall(s, CONNECT, budget, True, &slot)
    if won == UNSETTLED:
        won = record(s, slot, connect_widely(s, budget))
    mark(&s.frame.shadow, chain_of(s, s.point), WHOLE)
    mark(&s.frame.shadow, chain_of(s, s.other), WHOLE)
    return won


cdef bint disconnect(Search* s, int budget) noexcept nogil:
    cdef uint32_t slot = 0
    cdef int won
    if s.chain_at[s.point] == s.chain_at[s.other]:
        won = K[C_DIE] and captures_either(s)
    else:
        won = recall(s, DISCONNECT, budget, False, &slot)
    if won == UNSETTLED:
        won = record(s, slot, disconnect_widely(s, budget))
    mark(&s.frame.shadow, chain_of(s, s.point), WHOLE)
    mark(&s.frame.shadow, chain_of(s, s.other), WHOLE)
    return won
