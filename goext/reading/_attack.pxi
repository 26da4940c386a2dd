# The attacker's ply of the capture search: can the string at Search.point be taken off the board?


cdef bint attacks_by(Search* s, int move, int color, int budget, int cost) noexcept nogil:
    if not enter(s, move, color):
        return False
    cdef Frame* frame = s.frame
    cdef const Chain* own = &s.chains[frame.kept]
    cdef bint won
    budget -= max(cost, min(frame.captured, 1))
    if own.liberties == 1 and move != PASS_MOVE:
        budget = reduced(budget, KO_CAPTURE if frame.ko else SACRIFICE * (own.size > 1))
    won = budget >= 0
    if won and cost >= MUST_THREATEN:
        won = not ignores(s, opponent(color), simple_threat(budget, chain_of(s, s.point).liberties))
    won = won and not defend(s, budget)
    if won or own.liberties == 1:
        is_short(s, &frame.shadow, own, 2)
    return conclude(s, move, won)


cdef inline bint waits_for_ko(Search* s, const Chain* target, int budget) noexcept nogil:
    """A ko that may not be taken now can wait, if filling it does not save the string."""
    if s.frame.ko == NO_POINT or budget <= RESERVE or not points_has(&target.halo, s.frame.ko):
        return False
    return attacks_by(s, PASS_MOVE, opponent(target.color), budget, 1)


cdef bint takes_stone(Search* s, int point, int color) noexcept nogil:
    """Capture a lone stone. It does not count if the stone can come straight back, in a snapback or a ko."""
    if not enter(s, point, color):
        return False
    cdef bint retaken = is_short(s, &s.frame.shadow, chain_of(s, point), 2) and enter(s, s.point, opponent(color))
    if retaken:
        conclude(s, s.point, True)
    return conclude(s, point, not retaken)


cdef bint attack_indirectly(Search* s, const Chain* target, const Outlook* outlook, int budget) noexcept nogil:
    cdef Frame* frame = s.frame
    cdef int color = opponent(target.color), move, cost, enough
    cdef int spare = budget - RESERVE - by_liberties(outlook.count, 0, TO_ATTACK_THREE, TO_ATTACK_FOUR)
    if spare < RESCUE:
        return False
    if has_ways_out(s, outlook, target.color, liberties_to_escape(budget - RESCUE, outlook.count) + 1, 1):
        return False
    clear_shadow(&frame.basis)
    spare -= by_liberties(outlook.count, 2, 0, 2)
    if spare > RESCUE:
        spare -= 2 * openness(s, outlook, target.color)
    spare = max(spare, <int>RESCUE)
    list_indirect_attacks(s, target, outlook.liberties, spare)
    cdef bint won = False
    cdef uint32_t candidate
    while not won and has_candidates(frame):
        candidate = next_candidate(s)
        move, cost = point_of(candidate), cost_of(candidate)
        enough = liberties_to_escape(budget - cost, outlook.count - points_has(&target.halo, move))
        if cost <= spare and not outruns(s, outlook, target, move, enough):
            cost += THROW_IN * is_self_atari(s, &frame.basis, move, color)
            won = cost <= spare and attacks_by(s, move, color, budget, cost)
    unite_shadows(&frame.shadow, &frame.basis)
    return won


cdef bint attack_in_atari(Search* s, const Chain* target, int budget) noexcept nogil:
    cdef int point = last_liberty(s, target)
    cdef Outlook outlook
    if target.size > 1 or count_around(s, point, EMPTY):
        points_add(&s.frame.shadow.played, point)
        s.frame.best = point
        return True
    if takes_stone(s, point, opponent(target.color)):
        return True
    survey_extensions(s, target, &outlook)
    begin_list(s.frame)
    rule_out(s.frame, point)
    return attack_indirectly(s, target, &outlook, budget) or waits_for_ko(s, target, budget)


cdef inline bint fills_liberty(Search* s, const Chain* target, const Outlook* outlook, int budget) noexcept nogil:
    cdef int color = opponent(target.color), cost = budget > RESERVE, i, move, room
    begin_list(s.frame)
    cdef int enough = liberties_to_escape(budget - cost, outlook.count - 1), ways = ways_out(outlook, enough)
    for i in range(outlook.count):
        move = outlook.liberties[i]
        if ways & ~(1 << i):
            if outruns(s, outlook, target, move, enough):
                rule_out(s.frame, move)
                continue
        room = rough_room(s, move, color)
        propose(s, move, cost, 16 * min(outlook.after[i], 8) + 6 * min(room, 4) - 20 * (room < 2))
    while has_candidates(s.frame):
        if attacks_by(s, point_of(next_candidate(s)), color, budget, cost):
            return True
    return False


cdef inline bint attack_widely(Search* s, const Chain* target, int budget) noexcept nogil:
    cdef Outlook outlook
    cdef uint32_t slot
    survey_extensions(s, target, &outlook)
    if has_ways_out(s, &outlook, target.color, liberties_to_escape(reduced(budget, 1), outlook.count) + 1, 2):
        return False  # one move cannot stop both
    cdef Ladder ladder = settle_ladder(s, target, outlook.liberties) if outlook.count == 2 else UNSURE
    if ladder == CAUGHT or (ladder == BROKEN and budget <= RESERVE):
        copy_shadow(&s.frame.shadow, &s.frame.basis)
        return ladder == CAUGHT
    if budget <= RESERVE:
        return fills_liberty(s, target, &outlook, budget)
    cdef int known = recall(s, ATTACK, budget, True, &slot)
    if known != UNSETTLED:
        return known
    return record(s, slot, fills_liberty(s, target, &outlook, budget) or attack_indirectly(s, target, &outlook, budget)
                  or waits_for_ko(s, target, budget))


cdef bint attack(Search* s, int budget) noexcept nogil:
    cdef const Chain* target = chain_of(s, s.point)
    if target.liberties >= safe_liberties(budget):
        mark_spare(s, &s.frame.shadow, target, max(target.liberties - 5, 0))  # the budget rests on the gain, up to 5
        return False
    cdef bint won = attack_in_atari(s, target, budget) if target.liberties == 1 else attack_widely(s, target, budget)
    mark_whole(&s.frame.shadow, target)
    return won


cdef bint attack_with(Search* s, int move, int budget) noexcept nogil:
    """Attack with a given first move, which costs nothing."""
    cdef const Chain* target = chain_of(s, s.point)
    cdef int color = opponent(target.color)
    cdef bint takes = target.liberties == 1 and target.size == 1 and move == last_liberty(s, target)
    cdef bint won = takes_stone(s, move, color) if takes else wins_by(s, move, color, defend, budget)
    mark_whole(&s.frame.shadow, target)
    return won
