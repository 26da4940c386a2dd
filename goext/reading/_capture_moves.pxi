# The moves that the capture search tries, beyond the string's own liberties. All that is looked at is marked in
# the basis of the frame.


cdef inline int weak_neighbors(Search* s, Shadow* shadow, const Chain* chain, int enough, uint16_t* found) noexcept nogil:
    """List the hostile strings next to one that was seen whole that have fewer than `enough` liberties."""
    cdef int count = 0, i, j, number
    cdef Roots seen = Roots(0, 0)
    cdef const Chain* neighbor
    for i in range(bits_list_common(&chain.halo, &s.points[opponent(chain.color)], found)):
        number = s.chain_at[found[i]]
        neighbor = &s.chains[number]
        seen = Roots(seen.low | neighbor.roots.low, seen.high | neighbor.roots.high)
        if neighbor.liberties < enough:
            mark(shadow, neighbor, WHOLE)
            j = 0
            found[count] = number
            while found[j] != number:
                j += 1
            count += j == count
    shadow.marks.word[2 * enough] |= seen.low
    shadow.marks.word[2 * enough + 1] |= seen.high
    return count


cdef inline void propose_liberties(Search* s, const Chain* chain, int cost, int order) noexcept nogil:
    cdef uint16_t liberties[MOST_COUNTED]
    cdef int i
    for i in range(list_liberties(s, chain, liberties)):
        propose(s, liberties[i], cost, order + count_around(s, liberties[i], EMPTY))


cdef inline void counter_captures(Search* s, const Chain* chain, int enough, int cost, int atari_cost,
                                  int order) noexcept nogil:
    """Help a string by filling liberties of its neighbours that have fewer than `enough`."""
    cdef uint16_t weak[MAX_AREA]
    cdef const Chain* neighbor
    cdef int i
    for i in range(weak_neighbors(s, &s.frame.basis, chain, enough, weak)):
        neighbor = &s.chains[weak[i]]
        if neighbor.liberties == 1:
            propose_liberties(s, neighbor, cost, order + 8)
        else:
            propose_liberties(s, neighbor, cost + atari_cost * (neighbor.liberties - 1), order - 8 * neighbor.liberties)


cdef void backfills(Search* s, int point, int color, int cost, int order, int enough) noexcept nogil:
    """Prepare a move that would be self-atari: connect first, or capture what presses on the stones beside it."""
    cdef uint16_t friends[4]
    cdef int direction, i
    for direction in range(4):
        if s.color[point + step(direction)] == EMPTY:
            propose(s, point + step(direction), cost, order)
    for i in range(chains_around(s, point, opponent(color), friends)):
        if chain_of(s, s.point) != &s.chains[friends[i]] and is_short(&s.frame.basis, &s.chains[friends[i]], K[BACKFILL_FOE]):
            propose_liberties(s, &s.chains[friends[i]], cost, order)
    for i in range(chains_around(s, point, color, friends)):
        propose_liberties(s, &s.chains[friends[i]], cost, order)
        counter_captures(s, &s.chains[friends[i]], enough, cost, K[BACKFILL_ATARI] * (color != s.color[s.point]), order)


cdef bint is_trapped(Search* s, const Chain* chain) noexcept nogil:
    """Whether a string that was seen whole gains nothing by extending."""
    cdef uint16_t liberties[MOST_COUNTED]
    cdef int i
    for i in range(list_liberties(s, chain, liberties)):
        bits_add(&s.frame.basis.probed, liberties[i])
        if liberties_after(s, liberties[i], chain.color) > chain.liberties + K[TRAP_SLACK]:
            mark_around(s, &s.frame.basis, liberties[i], chain.color, min(chain.liberties + K[TRAP_SLACK] + 2, 6))
            return False
        mark_around(s, &s.frame.basis, liberties[i], chain.color, WHOLE)
    return True


# For the attacker

cdef inline bint affords(int spare, int cost) noexcept nogil:
    return cost <= spare


cdef void rescue_chasers(Search* s, const Chain* target, int spare) noexcept nogil:
    """Give liberties to the surrounding stones that are short of them."""
    cdef uint16_t weak[MAX_AREA]
    cdef const Chain* chaser
    cdef int enough = 2, i, cost, each
    if affords(spare, K[TRAPPED_2]):
        enough = 4 if target.liberties >= K[TRAPPED_L] and affords(spare, K[TRAPPED_3]) else 3
    for i in range(weak_neighbors(s, &s.frame.basis, target, enough, weak)):
        chaser = &s.chains[weak[i]]
        cost, each = K[RESCUE_1 + chaser.liberties - 1], K[RESCUE_ATARI]
        if chaser.liberties > 1 and is_trapped(s, chaser):
            cost, each = K[TRAPPED_2 + chaser.liberties - 2], K[TRAPPED_ATARI]
        elif chaser.liberties > 1:
            cost = max(cost, K[TRAPPED_2 + chaser.liberties - 2])
        if affords(spare, cost):
            propose_liberties(s, chaser, cost, 40 - 16 * chaser.liberties)
            counter_captures(s, chaser, 2 if chaser.liberties < 2 else min(2 + (spare - cost) // each, K[RESCUE_REACH]), cost,
                             each, 40 - 16 * chaser.liberties)


cdef void nets(Search* s, const Chain* target, const uint16_t* liberties, int spare) noexcept nogil:
    """Play one point away from the liberties, or press on the friends that the string could join."""
    cdef Shadow* basis = &s.frame.basis
    cdef int count = target.liberties, base = K[NET_2 + max(count, 2) - 2], i, direction, near, cost, shared, j
    cdef Chain* friend
    for i in range(count):
        bits_add(&basis.probed, liberties[i])
        for direction in range(4):
            near = liberties[i] + step(direction)
            if s.color[near] == EMPTY:
                shared = 0
                for j in range(count):
                    shared += adjacent(near, liberties[j])
                cost = base + K[LOOSE_2 + max(count, 2) - 2]
                if shared > 1:
                    cost = max(base - K[VITAL] * (shared > 2), 1)
                elif count_around(s, near, EDGE) or count_around(s, liberties[i], EDGE):
                    cost = base + K[EDGE_2 + max(count, 2) - 2]
                if affords(spare, cost):
                    propose(s, near, cost, 8 * shared - cost)
            elif s.color[near] == target.color and chain_of(s, near) != target:
                friend = chain_of(s, near)
                if is_short(basis, friend, 4):
                    cost = base + K[FRIEND_1 + friend.liberties - 1]
                    if affords(spare, cost):
                        propose_liberties(s, friend, cost, 20 - 8 * friend.liberties)
            elif s.color[near] == opponent(target.color) and is_short(basis, chain_of(s, near), K[GUARD]):
                friend = chain_of(s, near)
                propose_liberties(s, friend, base + K[GUARD_1 + friend.liberties - 1], 20 - 8 * friend.liberties)


cdef void indirect_attacks(Search* s, const Chain* target, const uint16_t* liberties, int spare) noexcept nogil:
    cdef int color = opponent(target.color), i
    rescue_chasers(s, target, spare)
    if affords(spare, K[APPROACH_2 + max(target.liberties, 2) - 2]):
        for i in range(target.liberties):
            if is_self_atari(s, &s.frame.basis, liberties[i], color):
                backfills(s, liberties[i], color, K[APPROACH_2 + max(target.liberties, 2) - 2], 16, K[BACKFILL_REACH])
    if target.liberties > 1 and affords(spare, K[NET_2 + max(target.liberties, 2) - 2] - K[VITAL] * (target.liberties > 2)):
        nets(s, target, liberties, spare)


# For the defender

cdef inline int reach(const Search* s, int first) noexcept nogil:
    cdef int d = s.frame.allowance
    return 1 + (d >= K[first]) + (d >= K[first + 1]) + (d >= K[first + 2]) + (d >= K[first + 3])


cdef void hold_chaser(Search* s, const Chain* target, const Chain* chaser) noexcept nogil:
    """Save the stones whose capture would free a chaser."""
    cdef uint16_t weak[MAX_AREA]
    cdef const Chain* friend
    cdef int i
    for i in range(weak_neighbors(s, &s.frame.basis, chaser, 2 + (s.frame.allowance >= K[HOLD_MORE]), weak)):
        friend = &s.chains[weak[i]]
        if friend != target:
            propose_liberties(s, friend, 1, 28 - 12 * friend.liberties)
            counter_captures(s, friend, 2, 1, 0, 16)


cdef void counter_attacks(Search* s, const Chain* target) noexcept nogil:
    """Take liberties from the surrounding stones, as in a capturing race."""
    cdef uint16_t weak[MAX_AREA]
    cdef uint16_t liberties[MOST_COUNTED]
    cdef const Chain* chaser
    cdef int i, j, own, order
    cdef int allowance = s.frame.allowance, row = RACE2_1 + 4 * (max(target.liberties, 2) - 2)
    s.frame.allowance += K[TRAP_BONUS]
    for i in range(weak_neighbors(s, &s.frame.basis, target, reach(s, row), weak)):
        chaser = &s.chains[weak[i]]
        s.frame.allowance = allowance + K[TRAP_BONUS] * (chaser.liberties > 1 and is_trapped(s, chaser))
        if chaser.liberties >= reach(s, row):
            continue
        list_liberties(s, chaser, liberties)
        for j in range(chaser.liberties):
            own = rough_room(s, liberties[j], target.color)
            order = K[R_ORDER] - K[R_LIBS] * chaser.liberties + K[R_OWN] * min(own, 3) - K[R_SELF] * (own < 2)
            if chaser.liberties == 2:
                order -= K[R_RUN] * min(rough_room(s, liberties[1 - j], chaser.color), 4)
            propose(s, liberties[j], 1, order)
        if chaser.liberties < reach(s, HOLD_1):
            hold_chaser(s, target, chaser)
        if 2 <= chaser.liberties < reach(s, DBACK_1):
            for j in range(chaser.liberties):
                if is_self_atari(s, &s.frame.basis, liberties[j], target.color):
                    backfills(s, liberties[j], target.color, 1, 0, 2 + (s.frame.allowance >= K[DBACK_MORE]))
    s.frame.allowance = allowance


cdef void escapes(Search* s, const Chain* target, const uint16_t* liberties) noexcept nogil:
    """Jump out or make an eye, strengthen the friends that the string could join, or hit the stones in its way."""
    cdef Shadow* basis = &s.frame.basis
    cdef int i, direction, near, j, shared, size = max(target.liberties, 2) - 2
    cdef Chain* chain
    for i in range(target.liberties):
        bits_add(&basis.probed, liberties[i])
        for direction in range(4):
            near = liberties[i] + step(direction)
            chain = chain_of(s, near)
            if s.color[near] == EMPTY:
                shared = 0
                for j in range(target.liberties):
                    shared += adjacent(near, liberties[j])
                if s.frame.allowance >= K[size + (JSHARED_2 if shared > 1 else JEDGE_2 if count_around(s, liberties[i], EDGE) else JUMP_2)]:
                    propose(s, near, 1, K[J_BASE] + 2 * count_around(s, near, EMPTY) + 3 * count_around(s, near, target.color) + K[J_ORDER] * shared)
            elif s.color[near] == opponent(target.color):
                if is_short(basis, chain, reach(s, BLOCKER_1)):
                    propose_liberties(s, chain, 1, K[B_ORDER] - 12 * chain.liberties)
            elif s.color[near] != EDGE and chain != target and is_short(basis, chain, reach(s, HELP_1)):
                if chain.liberties < reach(s, EXTEND_1):
                    propose_liberties(s, chain, 1, 4)
                counter_captures(s, chain, reach(s, HREACH_1), 1, 0, K[H_ORDER])


cdef void indirect_defenses(Search* s, const Chain* target, const uint16_t* liberties) noexcept nogil:
    counter_attacks(s, target)
    escapes(s, target, liberties)
