# The capture search: can the string at Search.point be taken off the board?
#
# The attacker's moves spend a budget. With little of it left, fewer liberties count as safe, and at the reserve
# only ataris remain: that is a ladder. Ataris are then free unless they capture, so every line ends.

cdef enum:
    RESERVE = 3


cdef inline int safe_liberties(int budget) noexcept nogil:
    """The fewest liberties that the attacker, to move, cannot afford to attack."""
    return 3 + (budget - RESERVE >= K[FILL_3]) + (budget - RESERVE >= K[FILL_3] + K[FILL_4])


cdef inline int filling_cost(int liberties, int budget) noexcept nogil:
    if liberties <= 2:
        return min(K[FILL_2], max(budget - RESERVE, 0))
    return K[FILL_3] if liberties == 3 else K[FILL_4]


cdef struct Outlook:
    # What the string would gain by extending at each of its liberties.
    uint16_t liberties[4]
    int after[4]
    int count


cdef inline void survey_extensions(Search* s, const Chain* target, Outlook* outlook) noexcept nogil:
    cdef int i
    outlook.count = list_liberties(s, target, outlook.liberties)
    for i in range(outlook.count):
        outlook.after[i] = liberties_after(s, outlook.liberties[i], target.color)


cdef inline void mark_extension(Search* s, Shadow* shadow, int point, int color, int liberties) noexcept nogil:
    bits_add(&shadow.played, point)
    mark_around(s, shadow, point, color, liberties)


cdef inline bint narrows(Search* s, int move, int point, int color) noexcept nogil:
    """Whether a move takes one of the liberties that an extension at a point would have."""
    cdef int direction, near
    cdef bint found = adjacent(move, point)
    for direction in range(4):
        near = point + step(direction)
        found |= (s.color[near] == color) & bits_has(&chain_of(s, near).halo, move)
    return found


cdef inline bint outruns(Search* s, const Outlook* outlook, int color, int move, int safe) noexcept nogil:
    """Whether the string answers an attacking move by extending to a safe number of liberties."""
    cdef int i, point
    for i in range(outlook.count):
        point = outlook.liberties[i]
        if outlook.after[i] >= safe and point != move:
            if outlook.after[i] > safe or not narrows(s, move, point, color):
                mark_extension(s, &s.frame.shadow, point, color, min(outlook.after[i], safe + 1))
                return True
    return False


cdef bint attacks_by(Search* s, int move, int color, int budget, int cost) noexcept nogil:
    if not enter(s, move, color):
        return False
    budget -= max(cost, min(s.frame.captured, 1))
    return conclude(s, move, budget >= 0 and not defend(s, budget))


cdef bint takes_stone(Search* s, int point, int color) noexcept nogil:
    """Capture a lone stone. It does not count if the stone can come straight back, in a snapback or a ko."""
    if not enter(s, point, color):
        return False
    cdef const Chain* taker = chain_of(s, point)
    cdef bint retaken = is_short(&s.frame.shadow, taker, 2) and enter(s, s.point, opponent(color))
    if retaken:
        conclude(s, s.point, True)
    return conclude(s, point, not retaken)


cdef bint attack_in_atari(Search* s, const Chain* target, int budget) noexcept nogil:
    cdef Frame* frame = s.frame
    cdef int point = last_liberty(s, target), color = opponent(target.color)
    if target.size > 1 or count_around(s, point, EMPTY):
        bits_add(&frame.shadow.played, point)
        frame.best = point
        return True
    if takes_stone(s, point, color):
        return True
    if budget <= RESERVE:
        return False
    cdef Outlook outlook
    survey_extensions(s, target, &outlook)
    begin_list(frame)
    frame.listed.word[point >> 6] |= <uint64_t>1 << (point & 63)
    if attack_indirectly(s, target, &outlook, budget):
        return True
    # A ko that may not be taken now can wait, if filling it does not save the stone.
    return point == frame.ko and attacks_by(s, PASS_MOVE, color, budget, 1)


cdef inline int filling_order(Search* s, int point, int color, int gain) noexcept nogil:
    cdef int own = liberties_after(s, point, color) + 2 * stones_taken(s, point, color)
    return K[O_GAIN] * min(gain, 8) + K[O_OWN] * min(own, 4) - K[O_SELF] * (own < 2) + K[O_KILLER] * (point == s.frame.killer)


cdef bint attack_indirectly(Search* s, const Chain* target, const Outlook* outlook, int budget) noexcept nogil:
    cdef Frame* frame = s.frame
    cdef int color = opponent(target.color), spare = budget - RESERVE, i, move, cost
    cdef uint32_t candidate
    if target.liberties > 2:
        spare -= K[FILL_3] + K[FILL_4] * (target.liberties == 4)
    if spare < 1:
        return False
    cdef int safe = safe_liberties(budget - 1)
    for i in range(outlook.count):
        if outlook.after[i] > safe:
            mark_extension(s, &frame.shadow, outlook.liberties[i], target.color, safe + 1)
            return False
    clear_shadow(&frame.basis)
    indirect_attacks(s, target, outlook.liberties, spare)
    cdef bint won = False
    while not won:
        candidate = next_candidate(s)
        if candidate == 0:
            break
        move, cost = point_of(candidate), cost_of(candidate)
        if affords(spare, cost) and not outruns(s, outlook, target.color, move, safe_liberties(budget - cost)):
            won = attacks_by(s, move, color, budget, cost)
    unite_shadows(&frame.shadow, &frame.basis)
    return won


cdef inline bint attack_widely(Search* s, const Chain* target, int budget) noexcept nogil:
    cdef Frame* frame = s.frame
    cdef Outlook outlook
    cdef int color = opponent(target.color), cost = filling_cost(target.liberties, budget), i, move, known
    cdef int safe = safe_liberties(budget - (budget > RESERVE)), first_way = -1
    cdef uint32_t slot = 0
    survey_extensions(s, target, &outlook)
    for i in range(outlook.count):
        if outlook.after[i] > safe:
            if first_way >= 0:  # two ways out, and one move cannot stop both
                mark_extension(s, &frame.shadow, outlook.liberties[first_way], target.color, safe + 1)
                mark_extension(s, &frame.shadow, outlook.liberties[i], target.color, safe + 1)
                return False
            first_way = i
    cdef Ladder ladder = settle_ladder(s, target, outlook.liberties) if outlook.count == 2 else UNSURE
    if ladder == CAUGHT or (ladder == BROKEN and budget <= RESERVE):
        copy_shadow(&frame.shadow, &frame.basis)
        return ladder == CAUGHT
    if budget > RESERVE + K[TABLE_A]:
        known = recall(s, ATTACK, budget, True, &slot)
        if known != UNSETTLED:
            return known
    begin_list(frame)
    safe = safe_liberties(budget - cost)
    for i in range(outlook.count):
        move = outlook.liberties[i]
        if outruns(s, &outlook, target.color, move, safe):
            frame.listed.word[move >> 6] |= <uint64_t>1 << (move & 63)
        else:
            propose(s, move, cost, filling_order(s, move, color, outlook.after[i]))
    while frame.end_candidate > frame.first_candidate:
        if attacks_by(s, point_of(next_candidate(s)), color, budget, cost):
            frame.killer = frame.best
            return record(s, slot, True)
    return record(s, slot, attack_indirectly(s, target, &outlook, budget))


cdef bint attack(Search* s, int budget) noexcept nogil:
    cdef const Chain* target = chain_of(s, s.point)
    cdef int safe = safe_liberties(budget)
    if target.liberties >= safe:
        mark(&s.frame.shadow, target, safe)
        return False
    cdef bint won = attack_in_atari(s, target, budget) if target.liberties == 1 else attack_widely(s, target, budget)
    mark(&s.frame.shadow, target, WHOLE)
    return won


cdef inline bint defends_by_list(Search* s, int color, int budget) noexcept nogil:
    while s.frame.end_candidate > s.frame.first_candidate:
        if wins_by(s, point_of(next_candidate(s)), color, attack, budget):
            s.frame.killer = s.frame.best
            return True
    return False


cdef inline bint defend_widely(Search* s, const Chain* target, const Outlook* outlook, int budget) noexcept nogil:
    cdef Frame* frame = s.frame
    cdef uint16_t weak[MAX_AREA]
    cdef const Chain* chaser
    cdef int color = target.color, i, move
    begin_list(frame)
    for i in range(weak_neighbors(s, &frame.shadow, target, 2, weak)):
        chaser = &s.chains[weak[i]]
        propose(s, last_liberty(s, chaser), 0, 8 * target.liberties + K[D_CAPTURE] + 4 * min(chaser.size, 4))
    for i in range(outlook.count):
        move = outlook.liberties[i]
        if outlook.after[i] >= 2:
            propose(s, move, 0, 8 * outlook.after[i] + K[D_ROOM] * count_around(s, move, EMPTY) + K[D_KILLER] * (move == frame.killer))
        else:  # it is captured next, unless the move captures
            bits_add(&frame.shadow.played, move)
            mark_around(s, &frame.shadow, move, color, WHOLE)
            mark_captures(s, &frame.shadow, move, color)
            if stones_taken(s, move, color):
                propose(s, move, 0, 16)
            else:
                frame.listed.word[move >> 6] |= <uint64_t>1 << (move & 63)
    if defends_by_list(s, color, budget):
        return True
    if target.liberties == 1 and target.size > 1:
        return False
    if wins_by(s, PASS_MOVE, color, attack, budget):
        return True
    if target.liberties == 1:
        return False
    clear_shadow(&frame.basis)
    indirect_defenses(s, target, outlook.liberties)
    cdef bint won = defends_by_list(s, color, budget)
    unite_shadows(&frame.shadow, &frame.basis)
    return won


cdef bint defend(Search* s, int budget) noexcept nogil:
    cdef Frame* frame = s.frame
    cdef const Chain* target = chain_of(s, s.point)
    cdef int safe = safe_liberties(budget), i, known = UNSETTLED
    cdef uint32_t slot = 0
    cdef Outlook outlook
    if target.size == 0:
        return False
    if target.liberties >= safe:
        mark(&frame.shadow, target, safe)
        frame.best = PASS_MOVE
        return True
    survey_extensions(s, target, &outlook)
    for i in range(outlook.count):
        if outlook.after[i] >= safe:
            mark_extension(s, &frame.shadow, outlook.liberties[i], target.color, safe)
            frame.best = outlook.liberties[i]
            return True
    if target.liberties > K[TABLE_D]:
        known = recall(s, DEFEND, budget, False, &slot)
    cdef bint won = record(s, slot, defend_widely(s, target, &outlook, budget)) if known == UNSETTLED else known
    mark(&frame.shadow, target, WHOLE)
    return won
