# The capture search: can the string at Search.point be taken off the board?
#
# The attacker's moves spend a budget. With little of it left, fewer liberties count as safe, and at the reserve
# only ataris remain: that is a ladder. Ataris are then free unless they capture, so every line ends.

cdef enum:
    RESERVE = 3


cdef inline int safe_liberties(int budget) noexcept nogil:
    """The fewest liberties that the attacker, to move, cannot afford to attack."""
    return 3 + (budget - RESERVE >= K[NEED_3]) + (budget - RESERVE >= K[NEED_4])


cdef inline int filling_cost(int liberties, int budget) noexcept nogil:
    return min(K[FILL_2 + liberties - 2], max(budget - RESERVE, 0))


cdef inline int threat_budget(int liberties, int budget) noexcept nogil:
    """What is left after a pass. A move that threatens nothing simple is not worth following up."""
    return min(budget, RESERVE + K[THREAT_2 + max(liberties, 2) - 2] + max(budget - RESERVE - K[THREAT_2 + max(liberties, 2) - 2], 0) * K[THREAT_RATIO] // 8)


cdef inline int after_gain(int budget, int before, int after) noexcept nogil:
    """What is left once the string has gone from `before` liberties to `after`."""
    if after <= before or after < 3 or budget <= RESERVE:
        return budget
    return max(budget - K[GAIN_3 + min(after, 4) - 3] - K[GAIN_MORE] * (after - before - 1), RESERVE)


cdef inline bint escapes_to(int budget, int before, int after) noexcept nogil:
    return after >= safe_liberties(after_gain(budget, before, after))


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


cdef inline int openness(Search* s, const Chain* target, const Outlook* outlook) noexcept nogil:
    """How many ways the string has to run: its extensions that gain liberties, and those that keep three."""
    cdef int i, ways = 0
    for i in range(outlook.count):
        bits_add(&s.frame.basis.probed, outlook.liberties[i])
        mark_around(s, &s.frame.basis, outlook.liberties[i], target.color, min(outlook.after[i], 6) if outlook.after[i] > 5 else WHOLE)
        ways += outlook.after[i] > outlook.count or outlook.after[i] == outlook.count >= K[OPEN_KEEP]
    return min(ways, K[OPEN_MOST])


cdef inline bint narrows(Search* s, int move, int point, int color) noexcept nogil:
    """Whether a move takes one of the liberties that an extension at a point would have."""
    cdef int direction, near
    cdef bint found = adjacent(move, point)
    for direction in range(4):
        near = point + step(direction)
        found |= (s.color[near] == color) & bits_has(&chain_of(s, near).halo, move)
    return found


cdef inline bint outruns(Search* s, const Outlook* outlook, const Chain* target, int move, int budget) noexcept nogil:
    """Whether the string answers an attacking move, which leaves `budget`, by extending to safety."""
    cdef int i, point, after, before = target.liberties - bits_has(&target.halo, move)
    for i in range(outlook.count):
        point, after = outlook.liberties[i], outlook.after[i]
        if point != move and escapes_to(budget, before, after):
            if escapes_to(budget, before, after - 1) or not narrows(s, move, point, target.color):
                mark_extension(s, &s.frame.shadow, point, target.color, min(after, 6))
                return True
    return False


cdef inline bint ignores(Search* s, int color, int budget) noexcept nogil:
    if not enter(s, PASS_MOVE, color):
        return False
    s.frame.allowance = max(s.frame.allowance - K[SPEND_PASS], 0)
    return conclude(s, PASS_MOVE, not attack(s, budget))


cdef bint attacks_by(Search* s, int move, int color, int budget, int cost, bint must_threaten) noexcept nogil:
    if not enter(s, move, color):
        return False
    cost = max(cost, min(s.frame.captured, 1))
    cdef const Chain* own = &s.chains[s.frame.kept]
    cdef int extra = 0
    if move != PASS_MOVE and budget - cost > RESERVE and is_short(&s.frame.shadow, own, 2):
        extra = K[KO_COST] if s.frame.ko else K[SACRIFICE] if own.size > 1 else K[THROW_IN]
    budget -= cost
    budget = max(budget - extra, min(budget, RESERVE))
    cdef int threat = min(budget, RESERVE + K[STRICT_2 + min(max(chain_of(s, s.point).liberties, 2), 4) - 2])
    if budget < 0 or (must_threaten and ignores(s, opponent(color), threat)):
        return conclude(s, move, False)
    return conclude(s, move, not defend(s, budget))


cdef inline bint waits_for_ko(Search* s, int color, int budget) noexcept nogil:
    cdef int ko = s.frame.ko
    if ko == NO_POINT or budget <= RESERVE or not bits_has(&chain_of(s, s.point).halo, ko):
        return False
    return attacks_by(s, PASS_MOVE, color, budget, 1, False)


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
    return waits_for_ko(s, color, budget)


cdef inline int filling_order(Search* s, int point, int color, int gain) noexcept nogil:
    cdef int own = rough_room(s, point, color)
    return K[O_GAIN] * min(gain, 8) + K[O_OWN] * min(own, 4) - K[O_SELF] * (own < 2)


cdef bint attack_indirectly(Search* s, const Chain* target, const Outlook* outlook, int budget) noexcept nogil:
    cdef Frame* frame = s.frame
    cdef int color = opponent(target.color), spare = budget - RESERVE, i, move, cost
    cdef uint32_t candidate
    if target.liberties > 2:
        spare -= K[NEED_4] if target.liberties == 4 else K[NEED_3]
    if spare < K[RESCUE_1]:
        return False
    for i in range(outlook.count):
        if escapes_to(budget - K[RESCUE_1], outlook.count, outlook.after[i] - 1):
            mark_extension(s, &frame.shadow, outlook.liberties[i], target.color, min(outlook.after[i], 6))
            return False
    clear_shadow(&frame.basis)
    cdef int toll = K[OPEN_COST] * openness(s, target, outlook)
    spare = max(spare - K[FLOOR_2 + max(target.liberties, 2) - 2] - toll - K[OPEN_FLOOR] * openness(s, target, outlook), K[RESCUE_1])
    indirect_attacks(s, target, outlook.liberties, spare)
    cdef bint won = False
    while not won:
        candidate = next_candidate(s)
        if candidate == 0:
            break
        move, cost = point_of(candidate), max(cost_of(candidate), K[RESCUE_1])
        if affords(spare, cost) and not outruns(s, outlook, target, move, budget - cost):
            if is_self_atari(s, &frame.basis, move, color):
                cost += K[SELF_COST]
                if not affords(spare, cost):
                    continue
            won = attacks_by(s, move, color, budget, cost + toll * (cost > K[RESCUE_1]), cost >= K[STRICT_COST])
    unite_shadows(&frame.shadow, &frame.basis)
    return won


cdef inline bint attack_widely(Search* s, const Chain* target, int budget) noexcept nogil:
    cdef Frame* frame = s.frame
    cdef Outlook outlook
    cdef int color = opponent(target.color), cost = filling_cost(target.liberties, budget), i, move, known
    cdef int first_way = -1
    cdef uint32_t slot = 0
    survey_extensions(s, target, &outlook)
    for i in range(outlook.count):
        if escapes_to(budget - (budget > RESERVE), outlook.count, outlook.after[i] - 1):
            if first_way >= 0:  # two ways out, and one move cannot stop both
                mark_extension(s, &frame.shadow, outlook.liberties[first_way], target.color, min(outlook.after[first_way], 6))
                mark_extension(s, &frame.shadow, outlook.liberties[i], target.color, min(outlook.after[i], 6))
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
    for i in range(outlook.count):
        move = outlook.liberties[i]
        if outruns(s, &outlook, target, move, budget - cost):
            frame.listed.word[move >> 6] |= <uint64_t>1 << (move & 63)
        else:
            propose(s, move, cost, filling_order(s, move, color, outlook.after[i]))
    while frame.end_candidate > frame.first_candidate:
        if attacks_by(s, point_of(next_candidate(s)), color, budget, cost, False):
            return record(s, slot, True)
    if attack_indirectly(s, target, &outlook, budget):
        return record(s, slot, True)
    return record(s, slot, K[KO_PASS] and waits_for_ko(s, color, budget))


cdef bint attack(Search* s, int budget) noexcept nogil:
    cdef const Chain* target = chain_of(s, s.point)
    cdef int safe = safe_liberties(budget)
    if target.liberties >= safe:
        mark(&s.frame.shadow, target, min(target.liberties, 5))
        return False
    cdef bint won = attack_in_atari(s, target, budget) if target.liberties == 1 else attack_widely(s, target, budget)
    mark(&s.frame.shadow, target, WHOLE)
    return won


cdef inline bint defends_by_list(Search* s, const Chain* target, int budget) noexcept nogil:
    cdef Frame* frame = s.frame
    cdef int before = target.liberties, color = target.color, move, left
    cdef uint32_t candidate
    while frame.end_candidate > frame.first_candidate:
        candidate = next_candidate(s)
        move = point_of(candidate)
        if cost_of(candidate) and frame.allowance < K[D_SACRIFICE] and is_self_atari(s, &frame.basis, move, color):
            if frame.allowance < K[D_THROW_IN] or count_around(s, move, color):
                continue
        if not enter(s, move, color):
            continue
        s.frame.allowance = max(frame.allowance - (K[SPEND_INDIRECT] if cost_of(candidate) else K[SPEND_DIRECT] * (before > 1)), 0)
        left = budget
        if frame != &s.frames[0]:
            left = after_gain(budget, before, chain_of(s, s.point).liberties)
            if s.frame.captured and left > RESERVE:
                left = max(left - K[CAPTURE_TOLL], RESERVE)
        if conclude(s, move, not attack(s, left)):
            if cost_of(candidate):
                unite_shadows(&frame.shadow, &frame.basis)
            return True
    return False


cdef inline int list_direct_defenses(Search* s, const Chain* target, const Outlook* outlook) noexcept nogil:
    """Extend, or capture a chaser. Returns a guess at the most liberties gained."""
    cdef Frame* frame = s.frame
    cdef uint16_t weak[MAX_AREA]
    cdef const Chain* chaser
    cdef int color = target.color, i, move, gain = -1
    begin_list(frame)
    for i in range(weak_neighbors(s, &frame.shadow, target, 2, weak)):
        chaser = &s.chains[weak[i]]
        propose(s, last_liberty(s, chaser), 0, K[D_AFTER] * target.liberties + K[D_CAPTURE] + K[D_SIZE] * min(chaser.size, 4))
        gain = 2
    for i in range(outlook.count):
        move = outlook.liberties[i]
        gain = max(gain, outlook.after[i] - target.liberties)
        if outlook.after[i] >= (2 if frame.allowance >= K[SHRINK] else max(target.liberties, 2)):
            propose(s, move, 0, K[D_AFTER] * outlook.after[i] + K[D_ROOM] * count_around(s, move, EMPTY) + K[D_FRIEND] * count_around(s, move, color) + K[D_EDGE] * count_around(s, move, EDGE))
        else:  # it is captured next, unless the move captures
            bits_add(&frame.shadow.played, move)
            mark_around(s, &frame.shadow, move, color, WHOLE)
            mark_captures(s, &frame.shadow, move, color)
            if stones_taken(s, move, color):
                propose(s, move, 0, 16)
            else:
                frame.listed.word[move >> 6] |= <uint64_t>1 << (move & 63)
    return gain


cdef inline bint defend_widely(Search* s, const Chain* target, const Outlook* outlook, int budget) noexcept nogil:
    cdef Frame* frame = s.frame
    cdef int color = target.color, size = max(target.liberties, 2) - 2
    cdef int gain = list_direct_defenses(s, target, outlook)
    if target.liberties == 1 and target.size > 1:
        return defends_by_list(s, target, budget)
    cdef bint at_root = frame == &s.frames[0]
    cdef bint may_pass = not (color == s.komaster and kom_ko_is_open(s, frame))
    cdef bint pass_first = gain < K[PASS_FIRST_2 + size]
    cdef int threat = threat_budget(target.liberties, budget)
    if may_pass and pass_first and not at_root and ignores(s, color, threat):
        return True
    if gain >= K[MERGE_2 + size] and defends_by_list(s, target, budget):
        return True
    cdef bint pass_last = K[PASS_LAST]
    if may_pass and not pass_first and not pass_last and not at_root and ignores(s, color, threat):
        return True
    clear_shadow(&frame.basis)
    cdef int allowance = frame.allowance
    frame.allowance = max(allowance - K[OPEN_SPEND] * openness(s, target, outlook), 0)
    if target.liberties > 1 or frame.allowance > K[SNAP]:
        indirect_defenses(s, target, outlook.liberties)
    frame.allowance = allowance
    if defends_by_list(s, target, budget):
        return True
    unite_shadows(&frame.shadow, &frame.basis)
    if at_root:
        return wins_by(s, PASS_MOVE, color, attack, budget)
    return may_pass and pass_last and not pass_first and ignores(s, color, threat)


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
        if escapes_to(budget, outlook.count if frame != &s.frames[0] else 9, outlook.after[i]):
            mark_extension(s, &frame.shadow, outlook.liberties[i], target.color, min(outlook.after[i], 5))
            mark(&frame.shadow, target, WHOLE)
            frame.best = outlook.liberties[i]
            return True
    if target.liberties > K[TABLE_D]:
        known = recall(s, DEFEND, budget, False, &slot)
    cdef bint won = record(s, slot, defend_widely(s, target, &outlook, budget)) if known == UNSETTLED else known
    mark(&frame.shadow, target, WHOLE)
    return won


cdef bint attack_with(Search* s, int move, int budget) noexcept nogil:
    """Attack with a given first move, which costs nothing."""
    cdef const Chain* target = chain_of(s, s.point)
    cdef int color = opponent(target.color)
    cdef bint takes = target.liberties == 1 and target.size == 1 and move == last_liberty(s, target)
    cdef bint won = takes_stone(s, move, color) if takes else wins_by(s, move, color, defend, budget)
    mark(&s.frame.shadow, target, WHOLE)
    return won
