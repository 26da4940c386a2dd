# The moves that the capture search tries beyond the string's own liberties. All that is looked at is marked in
# the basis of the frame. The last argument of each `propose` only orders the moves.

cdef enum:
    INDIRECT = 1  # in place of a cost, for the defender


cdef inline void propose_liberties(Search* s, const Chain* chain, int cost, int order) noexcept nogil:
    cdef uint16_t liberties[SHORT_LIST]
    cdef int i
    check(chain.liberties <= 4)
    for i in range(list_liberties(s, chain, liberties)):
        propose(s, liberties[i], cost, order + count_around(s, liberties[i], EMPTY))


cdef void counter_captures(Search* s, const Chain* chain, int enough, int cost, int each, int order) noexcept nogil:
    """Help a string by attacking its neighbours of fewer than `enough` liberties. Each beyond one adds to the cost."""
    cdef uint16_t weak[LONG_LIST]
    cdef const Chain* neighbor
    cdef int i, count
    for i in range(weak_neighbors(s, &s.frame.basis, chain, enough, weak)):
        neighbor = &s.chains[weak[i]]
        count = neighbor.liberties
        propose_liberties(s, neighbor, cost + each * (count - 1), order + (8 if count == 1 else -8 * count))


cdef void backfills(Search* s, int point, int color, int enough, int cost, int order) noexcept nogil:
    """Prepare a move that would be self-atari: connect first, or attack what presses on it and on its friends."""
    cdef uint16_t numbers[4]
    cdef const Chain* chain
    cdef int direction, i
    for direction in range(4):
        if s.color[point + step(direction)] == EMPTY:
            propose(s, point + step(direction), cost, order)
    for i in range(chains_around(s, point, opponent(color), numbers)):
        chain = &s.chains[numbers[i]]
        if chain != chain_of(s, s.point) and is_short(s, &s.frame.basis, chain, 3):
            propose_liberties(s, chain, cost, order)
    for i in range(chains_around(s, point, color, numbers)):
        propose_liberties(s, &s.chains[numbers[i]], cost, order)
        counter_captures(s, &s.chains[numbers[i]], enough, cost, 0, order)


cdef bint is_trapped(Search* s, const Chain* chain) noexcept nogil:
    """Whether a string that was seen whole gains nothing by extending."""
    cdef uint16_t liberties[SHORT_LIST]
    cdef int i, after
    for i in range(list_liberties(s, chain, liberties)):
        after = liberties_after_extending(s, chain, liberties[i])
        if not stays_short(s, &s.frame.basis, liberties[i], chain.color, after, chain.liberties + 1):
            return False
    return True


# For the attacker

cdef void rescue_chasers(Search* s, const Chain* target, int spare) noexcept nogil:
    """Give liberties to the surrounding stones that are short of them. If they cannot run, race for them."""
    cdef uint16_t weak[LONG_LIST]
    cdef const Chain* chaser
    cdef int i, each
    for i in range(weak_neighbors(s, &s.frame.basis, target, 2 + (spare >= 3), weak)):
        chaser = &s.chains[weak[i]]
        if chaser.liberties == 1:
            propose_liberties(s, chaser, RESCUE, 24)
            counter_captures(s, chaser, 2, RESCUE, 0, 24)
        else:
            each = 1 if spare > 3 and is_trapped(s, chaser) else 6
            propose_liberties(s, chaser, 3, 8)
            counter_captures(s, chaser, min(2 + (spare - 3) // each, 4), 3, each, 8)


cdef void nets(Search* s, const Chain* target, const uint16_t* liberties, int base, int spare) noexcept nogil:
    """Play one point away from the liberties, press on the friends that the string could join, or guard a blocker."""
    cdef Shadow* basis = &s.frame.basis
    cdef int count = target.liberties, i, j, direction, near, cost, shared, on_edge
    cdef const Chain* chain
    for i in range(count):
        points_add(&basis.probed, liberties[i])
        for direction in range(4):
            near = liberties[i] + step(direction)
            chain = chain_of(s, near)
            if s.color[near] == EMPTY:
                shared = 0
                for j in range(count):
                    shared += adjacent(near, liberties[j])
                if shared > 1:
                    cost = base if shared == 2 else max(base - 2, <int>RESCUE)  # the vital point of an eye space
                else:
                    on_edge = count_around(s, near, EDGE) + count_around(s, liberties[i], EDGE) > 0
                    cost = base + by_liberties(count, 1 + on_edge, 4 + on_edge, 3)
                if cost <= spare:
                    propose(s, near, cost, 8 * shared - cost)
            elif base > spare or chain == target or s.color[near] == EDGE:
                continue
            elif is_short(s, basis, chain, 3 + (chain.color == target.color)):
                cost = base + (chain.liberties > 1) * (2 + (chain.color == target.color))
                if cost <= spare:
                    propose_liberties(s, chain, cost, 20 - 8 * chain.liberties)


cdef void list_indirect_attacks(Search* s, const Chain* target, const uint16_t* liberties, int spare) noexcept nogil:
    """List the moves that may cost up to `spare`."""
    cdef int color = opponent(target.color), count = target.liberties, i
    cdef int approach = by_liberties(count, 1, 6, 2), net = by_liberties(count, 4, 2, 4)
    rescue_chasers(s, target, spare)
    for i in range(count if approach <= spare else 0):
        if is_self_atari(s, &s.frame.basis, liberties[i], color):
            backfills(s, liberties[i], color, 2, approach, 16)
    if count > 1 and net - 2 * (count > 2) <= spare:
        nets(s, target, liberties, net, spare)


# For the defender

cdef void hold_chaser(Search* s, const Chain* target, const Chain* chaser, int enough) noexcept nogil:
    """Save the stones whose capture would free a chaser."""
    cdef uint16_t weak[LONG_LIST]
    cdef const Chain* friend
    cdef int i
    for i in range(weak_neighbors(s, &s.frame.basis, chaser, enough, weak)):
        friend = &s.chains[weak[i]]
        if friend != target:
            propose_liberties(s, friend, INDIRECT, 28 - 12 * friend.liberties)
            counter_captures(s, friend, 2, INDIRECT, 0, 16)


cdef inline int race_reach(int liberties, int allowance) noexcept nogil:
    return reach(allowance, 0, 0, by_liberties(liberties, 1, 4, 0), by_liberties(liberties, 5, 6, 2))


cdef void race(Search* s, const Chain* target, const Chain* chaser, int allowance) noexcept nogil:
    """Take the liberties of a chaser, with what it takes to get at them."""
    cdef uint16_t liberties[SHORT_LIST]
    cdef int count = list_liberties(s, chaser, liberties), color = target.color, i, room, order
    for i in range(count):
        room = rough_room(s, liberties[i], color)
        order = 52 - 10 * count + 2 * min(room, 3) - 20 * (room < 2)
        if count == 2:
            order -= 3 * min(rough_room(s, liberties[1 - i], chaser.color), 4)
        propose(s, liberties[i], INDIRECT, order)
    if count < reach(allowance, 2, 2, 3, 9):
        hold_chaser(s, target, chaser, 2 + (allowance >= 9))
    for i in range(count if 2 <= count < reach(allowance, 0, 4, 7, 9) else 0):
        if is_self_atari(s, &s.frame.basis, liberties[i], color):
            backfills(s, liberties[i], color, 2 + (allowance >= 4), INDIRECT, 0)


cdef void counter_attacks(Search* s, const Chain* target, int allowance) noexcept nogil:
    """Race against the surrounding stones, looking a little further if they cannot run."""
    cdef uint16_t weak[LONG_LIST]
    cdef const Chain* chaser
    cdef int i, wider
    for i in range(weak_neighbors(s, &s.frame.basis, target, race_reach(target.liberties, allowance + 1), weak)):
        chaser = &s.chains[weak[i]]
        wider = allowance + (chaser.liberties > 1 + (allowance == 0) and is_trapped(s, chaser))
        if chaser.liberties < race_reach(target.liberties, wider):
            race(s, target, chaser, wider)


cdef void escapes(Search* s, const Chain* target, const uint16_t* liberties, int allowance) noexcept nogil:
    """Jump out or make an eye, hit the stones in the way, or strengthen the friends that the string could join."""
    cdef Shadow* basis = &s.frame.basis
    cdef int count = target.liberties, color = target.color, i, j, direction, near, shared, needed
    cdef const Chain* chain
    for i in range(count):
        points_add(&basis.probed, liberties[i])
        for direction in range(4):
            near = liberties[i] + step(direction)
            chain = chain_of(s, near)
            if s.color[near] == EMPTY:
                shared = 0
                for j in range(count):
                    shared += adjacent(near, liberties[j])
                if shared > 1:
                    needed = count < 4
                elif count_around(s, liberties[i], EDGE):
                    needed = by_liberties(count, 2, 2, 7)
                else:
                    needed = by_liberties(count, 7, 3, 5)
                if allowance >= needed:
                    propose(s, near, INDIRECT, 18 + 2 * count_around(s, near, EMPTY) + 3 * count_around(s, near, color))
            elif s.color[near] == opponent(color):
                if is_short(s, basis, chain, reach(allowance, 0, 3, 3, 10)):
                    propose_liberties(s, chain, INDIRECT, 36 - 12 * chain.liberties)
            elif s.color[near] == color and chain != target and is_short(s, basis, chain, reach(allowance, 0, 0, 3, 5)):
                if chain.liberties < reach(allowance, 0, 3, 4, 10):
                    propose_liberties(s, chain, INDIRECT, 4)
                counter_captures(s, chain, reach(allowance, 0, 2, 7, 9), INDIRECT, 0, 32)


cdef inline void list_indirect_defenses(Search* s, const Chain* target, const uint16_t* liberties,
                                        int allowance) noexcept nogil:
    counter_attacks(s, target, allowance)
    escapes(s, target, liberties, allowance)
