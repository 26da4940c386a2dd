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
            propose_liberties(s, neighbor, atari_cost, order - 8 * neighbor.liberties)


cdef void backfills(Search* s, int point, int color, int cost, int order) noexcept nogil:
    """Prepare a move that would be self-atari: connect first, or capture what presses on the stones beside it."""
    cdef uint16_t friends[4]
    cdef int direction, i
    for direction in range(4):
        if s.color[point + step(direction)] == EMPTY:
            propose(s, point + step(direction), cost, order)
    for i in range(chains_around(s, point, color, friends)):
        propose_liberties(s, &s.chains[friends[i]], cost, order)
        counter_captures(s, &s.chains[friends[i]], K[BACKFILL_REACH], cost, cost + K[BACKFILL_ATARI], order)


# For the attacker

cdef inline bint affords(int spare, int cost) noexcept nogil:
    return cost <= spare


cdef void rescue_chasers(Search* s, const Chain* target, int spare) noexcept nogil:
    """Give liberties to the surrounding stones that are short of them."""
    cdef uint16_t weak[MAX_AREA]
    cdef const Chain* chaser
    cdef int enough = 2, i, cost
    if affords(spare, K[RESCUE_2]):
        enough = 4 if target.liberties >= 3 and affords(spare, K[RESCUE_3]) else 3
    for i in range(weak_neighbors(s, &s.frame.basis, target, enough, weak)):
        chaser = &s.chains[weak[i]]
        cost = K[RESCUE_1 + chaser.liberties - 1]
        propose_liberties(s, chaser, cost, 40 - 16 * chaser.liberties)
        counter_captures(s, chaser, 3 if chaser.liberties >= 2 and affords(spare, cost + K[RESCUE_ATARI]) else 2, cost,
                         cost + K[RESCUE_ATARI], 40 - 16 * chaser.liberties)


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
                    cost = base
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


cdef void indirect_attacks(Search* s, const Chain* target, const uint16_t* liberties, int spare) noexcept nogil:
    cdef int color = opponent(target.color), i
    rescue_chasers(s, target, spare)
    if affords(spare, K[APPROACH_2 + max(target.liberties, 2) - 2]):
        for i in range(target.liberties):
            if is_self_atari(s, &s.frame.basis, liberties[i], color):
                backfills(s, liberties[i], color, K[APPROACH_2 + max(target.liberties, 2) - 2], 16)
    if target.liberties > 1 and affords(spare, K[NET_2 + max(target.liberties, 2) - 2]):
        nets(s, target, liberties, spare)


# For the defender

cdef void counter_attacks(Search* s, const Chain* target) noexcept nogil:
    """Take liberties from the surrounding stones, as in a capturing race."""
    cdef uint16_t weak[MAX_AREA]
    cdef uint16_t liberties[MOST_COUNTED]
    cdef const Chain* chaser
    cdef int i, j
    for i in range(weak_neighbors(s, &s.frame.basis, target, K[RACE_2 + target.liberties - 2], weak)):
        chaser = &s.chains[weak[i]]
        propose_liberties(s, chaser, 0, 40 - 12 * chaser.liberties)
        if 2 <= chaser.liberties <= K[DEFENSE_BACKFILL]:
            for j in range(list_liberties(s, chaser, liberties)):
                if is_self_atari(s, &s.frame.basis, liberties[j], target.color):
                    backfills(s, liberties[j], target.color, 0, 0)


cdef void escapes(Search* s, const Chain* target, const uint16_t* liberties) noexcept nogil:
    """Jump out or make an eye, strengthen the friends that the string could join, or hit the stones in its way."""
    cdef Shadow* basis = &s.frame.basis
    cdef int i, direction, near
    cdef Chain* chain
    for i in range(target.liberties):
        bits_add(&basis.probed, liberties[i])
        for direction in range(4):
            near = liberties[i] + step(direction)
            chain = chain_of(s, near)
            if s.color[near] == EMPTY:
                if K[JUMP_MODE] == 0 or not is_self_atari(s, basis, near, target.color):
                    propose(s, near, 0, 2 * count_around(s, near, EMPTY) + 3 * count_around(s, near, target.color))
            elif s.color[near] == opponent(target.color):
                if is_short(basis, chain, K[BLOCKER]):
                    propose_liberties(s, chain, 0, 36 - 12 * chain.liberties)
            elif s.color[near] != EDGE and chain != target and is_short(basis, chain, K[HELP]):
                if chain.liberties < K[HELP_EXTEND]:
                    propose_liberties(s, chain, 0, 4)
                counter_captures(s, chain, K[HELP_REACH], 0, 0, 24)


cdef void indirect_defenses(Search* s, const Chain* target, const uint16_t* liberties) noexcept nogil:
    counter_attacks(s, target)
    escapes(s, target, liberties)
