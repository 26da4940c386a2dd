# The moves that the capture search tries beyond the string's own liberties. All that is looked at is marked in
# the basis of the frame. The last argument of each `propose` only orders the moves.

cdef enum:
    INDIRECT = 1  # in place of a cost, for the defender
    NEVER = 99  # as the allowance that a kind of move takes


cdef inline void propose_liberties(Search* s, const Chain* chain, int cost, int order) noexcept nogil:
    cdef uint16_t liberties[4]
    cdef int i
    check(chain.liberties <= 4)
    for i in range(list_liberties(s, chain, liberties)):
        propose(s, liberties[i], cost, order + count_around(s, liberties[i], EMPTY))


cdef void counter_captures(Search* s, const Chain* chain, int enough, int cost, int each, int order) noexcept nogil:
    """Help a string by attacking its neighbours of fewer than `enough` liberties. Each beyond one adds to the cost."""
    cdef uint16_t weak[MAX_AREA]
    cdef const Chain* neighbor
    cdef int i, count
    for i in range(weak_neighbors(s, &s.frame.basis, chain, enough, weak)):
        neighbor = &s.chains[weak[i]]
        count = neighbor.liberties
        propose_liberties(s, neighbor, cost + each * (count - 1), order + (8 if count == 1 else -8 * count))


cdef void backfills(Search* s, int point, int color, int enough, int cost, int each, int order) noexcept nogil:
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
        counter_captures(s, &s.chains[numbers[i]], enough, cost, each, order)


cdef bint is_trapped(Search* s, const Chain* chain) noexcept nogil:
    """Whether a string that was seen whole gains nothing by extending."""
    cdef uint16_t liberties[4]
    cdef int i, after
    for i in range(list_liberties(s, chain, liberties)):
        after = liberties_after(s, liberties[i], chain.color)
        if not stays_short(s, &s.frame.basis, liberties[i], chain.color, after, chain.liberties + 1):
            return False
    return True


# For the attacker

cdef void rescue_chasers(Search* s, const Chain* target, int spare) noexcept nogil:
    """Give liberties to the surrounding stones that are short of them. It is cheaper if they cannot run."""
    cdef uint16_t weak[MAX_AREA]
    cdef const Chain* chaser
    cdef int enough = 2 if spare < 3 else 3 + (spare >= 4 and target.liberties == 4), i, cost, each, order
    for i in range(weak_neighbors(s, &s.frame.basis, target, enough, weak)):
        chaser = &s.chains[weak[i]]
        order = 40 - 16 * chaser.liberties
        if chaser.liberties == 1:
            cost, each = RESCUE, NEVER
        elif is_trapped(s, chaser):
            cost, each = by_liberties(chaser.liberties, 3, 4, NEVER), 2
        else:
            cost, each = by_liberties(chaser.liberties, 3, 7, NEVER), 6
        if cost <= spare:
            propose_liberties(s, chaser, cost, order)
            counter_captures(s, chaser, min(2 + (spare - cost) // each, 4), cost, each, order)


cdef void nets(Search* s, const Chain* target, const uint16_t* liberties, int base, int spare) noexcept nogil:
    """Play one point away from the liberties, press on the friends that the string could join, or guard a blocker."""
    cdef Shadow* basis = &s.frame.basis
    cdef int count = target.liberties, i, j, direction, near, cost, shared
    cdef const Chain* chain
    for i in range(count):
        bits_add(&basis.probed, liberties[i])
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
                    cost = base + count - 1 + (count < 4 and count_around(s, near, EDGE) + count_around(s, liberties[i], EDGE) > 0)
                if cost <= spare:
                    propose(s, near, cost, 8 * shared - cost)
            elif base > spare or chain == target or s.color[near] == EDGE:
                continue
            elif is_short(s, basis, chain, 3 + (chain.color == target.color)):
                cost = base + (0 if chain.liberties == 1 else 3 if chain.liberties == 3 else 1 + (chain.color != target.color))
                if cost <= spare:
                    propose_liberties(s, chain, cost, 20 - 8 * chain.liberties)


cdef void list_indirect_attacks(Search* s, const Chain* target, const uint16_t* liberties, int spare) noexcept nogil:
    """List the moves that may cost up to `spare`."""
    cdef int color = opponent(target.color), count = target.liberties, i
    cdef int approach = by_liberties(count, 1, 4, 2), net = by_liberties(count, 4, 2, 4)
    rescue_chasers(s, target, spare)
    for i in range(count if approach <= spare else 0):
        if is_self_atari(s, &s.frame.basis, liberties[i], color):
            backfills(s, liberties[i], color, 2 + (approach + 2 <= spare), approach, 2, 16)
    if count > 1 and net - 2 * (count > 2) <= spare:
        nets(s, target, liberties, net, spare)


# For the defender

cdef void hold_chaser(Search* s, const Chain* target, const Chain* chaser, int enough) noexcept nogil:
    """Save the stones whose capture would free a chaser."""
    cdef uint16_t weak[MAX_AREA]
    cdef const Chain* friend
    cdef int i
    for i in range(weak_neighbors(s, &s.frame.basis, chaser, enough, weak)):
        friend = &s.chains[weak[i]]
        if friend != target:
            propose_liberties(s, friend, INDIRECT, 28 - 12 * friend.liberties)
            counter_captures(s, friend, 2, INDIRECT, 0, 16)


cdef inline int race_reach(int liberties, int allowance) noexcept nogil:
    return reach(allowance, 0, 0, by_liberties(liberties, 1, 3, 0), by_liberties(liberties, 5, 6, 2))


cdef void race(Search* s, const Chain* target, const Chain* chaser, int allowance) noexcept nogil:
    """Take the liberties of a chaser, with what it takes to get at them."""
    cdef uint16_t liberties[4]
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
            backfills(s, liberties[i], color, 2 + (allowance >= 4), INDIRECT, 0, 0)


cdef void counter_attacks(Search* s, const Chain* target, int allowance) noexcept nogil:
    """Race against the surrounding stones, looking a little further if they cannot run."""
    cdef uint16_t weak[MAX_AREA]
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
        bits_add(&basis.probed, liberties[i])
        for direction in range(4):
            near = liberties[i] + step(direction)
            chain = chain_of(s, near)
            if s.color[near] == EMPTY:
                shared = 0
                for j in range(count):
                    shared += adjacent(near, liberties[j])
                if shared > 1:
                    needed = by_liberties(count, 2, 1, 0)
                elif count_around(s, liberties[i], EDGE):
                    needed = by_liberties(count, 2, 3, 5)
                else:
                    needed = by_liberties(count, 7, 5, 3)
                if allowance >= needed:
                    propose(s, near, INDIRECT, 12 + 2 * count_around(s, near, EMPTY) + 3 * count_around(s, near, color))
            elif s.color[near] == opponent(color):
                if is_short(s, basis, chain, reach(allowance, 0, 1, 3, 10)):
                    propose_liberties(s, chain, INDIRECT, 36 - 12 * chain.liberties)
            elif s.color[near] == color and chain != target and is_short(s, basis, chain, reach(allowance, 0, 2, 3, 5)):
                if chain.liberties < reach(allowance, 0, 3, 4, 9):
                    propose_liberties(s, chain, INDIRECT, 4)
                counter_captures(s, chain, reach(allowance, 0, 2, 6, 9), INDIRECT, 0, 24)


cdef inline void list_indirect_defenses(Search* s, const Chain* target, const uint16_t* liberties,
                                        int allowance) noexcept nogil:
    counter_attacks(s, target, allowance)
    escapes(s, target, liberties, allowance)
