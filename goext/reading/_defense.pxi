# The defender's ply of the capture search: can the string at Search.point be saved?


cdef inline bint ignores(Search* s, int color, int budget) noexcept nogil:
    if not enter(s, PASS_MOVE, color):
        return False
    spend_allowance(s.frame, IGNORING)
    return conclude(s, PASS_MOVE, not attack(s, budget))


cdef bint defends_by_list(Search* s, const Chain* target, int budget) noexcept nogil:
    """A candidate's cost tells only whether it is indirect, and so rests on the basis."""
    cdef Frame* frame = s.frame
    cdef int before = target.liberties, color = target.color, move, left
    cdef uint32_t candidate
    cdef bint indirect
    while has_candidates(frame):
        candidate = next_candidate(s)
        move, indirect = point_of(candidate), cost_of(candidate)
        if indirect and frame.allowance < 6 and is_self_atari(s, &frame.basis, move, color):
            if frame.allowance == 0 or count_around(s, move, color):  # a throw-in takes less than a larger sacrifice
                continue
        if not enter(s, move, color):
            continue
        spend_allowance(s.frame, INDIRECT_DEFENSE if indirect else DIRECT_DEFENSE * (before > 1))
        left = budget if is_root(s, frame) else after_gain(budget, before, chain_of(s, s.point).liberties)
        if conclude(s, move, not attack(s, left)):
            if indirect:
                unite_shadows(&frame.shadow, &frame.basis)
            return True
    return False


cdef inline int list_direct_defenses(Search* s, const Chain* target, const Outlook* outlook) noexcept nogil:
    """Extend, or capture a chaser. Returns a guess at the most liberties gained."""
    cdef Frame* frame = s.frame
    cdef uint16_t weak[LONG_LIST]
    cdef const Chain* chaser
    cdef int color = target.color, i, move, after, gain = -1
    cdef int enough = 2 if frame.allowance >= 2 else max(outlook.count, 2)
    begin_list(frame)
    for i in range(weak_neighbors(s, &frame.shadow, target, 2, weak)):
        chaser = &s.chains[weak[i]]
        propose(s, last_liberty(s, chaser), 0, 8 * outlook.count + 14 + 10 * min(<int>chaser.size, 4))
        gain = 2
    for i in range(outlook.count):
        move, after = outlook.liberties[i], outlook.after[i]
        gain = max(gain, after - outlook.count)
        if after >= enough:
            propose(s, move, 0, 8 * after + count_around(s, move, EMPTY) - 9 * count_around(s, move, EDGE))
            continue
        points_add(&frame.shadow.played, move)
        mark_friends(s, &frame.shadow, move, color)
        if captures_something(s, &frame.shadow, move, color):
            propose(s, move, 0, 16)
        else:
            rule_out(frame, move)
    return gain


cdef inline bint defend_widely(Search* s, const Chain* target, const Outlook* outlook, int budget) noexcept nogil:
    cdef Frame* frame = s.frame
    cdef int color = target.color, gain = list_direct_defenses(s, target, outlook), allowance
    if outlook.count == 1 and target.size > 1:
        return defends_by_list(s, target, budget)
    # A komaster who has spent a threat must make something of it.
    cdef bint may_pass = not is_root(s, frame) and not (color == s.komaster and kom_ko_is_open(s, frame))
    if may_pass and gain < 0 and ignores(s, color, after_pass(budget, outlook.count)):
        return True
    if gain >= by_liberties(outlook.count, 2, 1, 1) and defends_by_list(s, target, budget):
        return True
    clear_shadow(&frame.basis)
    allowance = max(frame.allowance - openness(s, outlook, color), 0) if frame.allowance else 0
    if outlook.count > 1 or allowance > 2:  # a lone stone in atari may yet set up a snapback or a ko
        list_indirect_defenses(s, target, outlook.liberties, allowance)
    if defends_by_list(s, target, budget):
        return True
    unite_shadows(&frame.shadow, &frame.basis)
    if is_root(s, frame):
        return wins_by(s, PASS_MOVE, color, attack, budget)
    return may_pass and gain >= 0 and ignores(s, color, after_pass(budget, outlook.count))


cdef bint defend(Search* s, int budget) noexcept nogil:
    cdef Frame* frame = s.frame
    cdef const Chain* target = chain_of(s, s.point)
    cdef int safe = safe_liberties(budget), won = UNSETTLED
    cdef uint32_t slot = 0
    cdef Outlook outlook
    if target.size == 0:
        return False
    if target.liberties >= safe:
        mark_spare(s, &frame.shadow, target, target.liberties - safe)
        frame.best = PASS_MOVE
        return True
    survey_extensions(s, target, &outlook)
    if not is_root(s, frame):
        safe = liberties_to_escape(budget, outlook.count)
    if has_ways_out(s, &outlook, target.color, safe, 1):
        won = True
    elif outlook.count > 1:
        won = recall(s, DEFEND, budget, False, &slot)
    if won == UNSETTLED:
        won = record(s, slot, defend_widely(s, target, &outlook, budget))
    mark_whole(&frame.shadow, target)
    return won
