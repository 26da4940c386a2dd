# The connection search: can the strings at Search.point and Search.other be made one?
#
# The connector has the burden of proof. Capturing a string that touches both counts as joining them, and
# capturing either of them as cutting.

from libc.stdint cimport uint16_t, uint32_t

from goext._question cimport CONNECT, DISCONNECT
from goext.core.points cimport PointSet, points_count_common
from goext.core.position cimport EMPTY, NO_POINT, PASS_MOVE, opponent
from goext.reading.search._capture cimport attack, attack_with, defend
from goext.reading.search._capture_moves cimport counter_captures, propose_liberties
from goext.reading.search._chains cimport chain_of, count_around, liberties_after
from goext.reading.search._distance cimport FAR, MOVE, length_through, measure_distance
from goext.reading.search._horizon cimport RESERVE, safe_liberties
from goext.reading.search._memory cimport close_result, recall_result
from goext.reading.search._plies cimport (
    UNSETTLED, begin_list, conclude_move, cost_of, enter_move, has_candidates, is_root, leave_move, next_candidate,
    point_of, propose, spend_allowance, traced_line,
)
from goext.reading.search._shadow cimport clear_shadow, is_short, mark_whole, unite_shadows, weak_neighbors
from goext.reading.search._state cimport LONG_LIST, Chain, Ply, Search, Ways


cdef inline bint is_lost(Search* s, const Chain* chain, int budget, bint owner_first) noexcept nogil:
    """Ask the capture search about a string. The answer joins the shadow, and a capture gives the best move."""
    cdef Ply* ply = s.ply
    cdef int point = s.point, other = s.other, first = s.question.move if is_root(s, ply) else NO_POINT
    cdef bint lost
    if not enter_move(s, PASS_MOVE, EMPTY):
        return False
    s.ply.ko, s.ply.allowance = ply.ko, 0
    s.point, s.other = chain.lowest, NO_POINT
    if owner_first:
        lost = not defend(s, budget)
    else:
        lost = attack_with(s, first, budget) if first else attack(s, budget)
    s.point, s.other, ply.best = point, other, s.ply.best
    if lost and s.steps != NULL:
        ply.step = traced_line(s, s.ply, not owner_first)
    unite_shadows(&ply.shadow, leave_move(s))
    return lost


cdef inline bint cutting_stones_are_lost(Search* s, int budget, bint owner_first) noexcept nogil:
    cdef uint16_t weak[LONG_LIST]
    cdef const Chain* second = chain_of(s, s.other)
    cdef PointSet stones
    cdef int i
    budget = RESERVE + min(budget * 5 // 4, 6)
    for i in range(16):
        stones.word[i] = second.halo.word[i] & s.points[second.color].word[i]
    for i in range(weak_neighbors(s, &s.ply.shadow, chain_of(s, s.point), safe_liberties(s, budget), weak)):
        chain = &s.chains[weak[i]]
        if points_count_common(&chain.halo, &stones) and is_lost(s, chain, budget, owner_first):
            return True
    return False


cdef inline bint captures_either(Search* s) noexcept nogil:
    cdef const Chain* first = chain_of(s, s.point)
    cdef const Chain* second = chain_of(s, s.other)
    cdef int budget = RESERVE + s.fit.to_attack[1]
    return ((first.liberties <= 3 and is_lost(s, first, budget, False))
            or (second != first and second.liberties <= 3 and is_lost(s, second, budget, False)))


cdef inline bint is_dead_end(const Ways* ways, int point) noexcept nogil:
    return ways.origin[0][point] == ways.origin[1][point]


cdef inline int joining_cost(int left, int best) noexcept nogil:
    """The cost of a move that leaves a distance, where the best would leave another."""
    return (8 + 2 * left + 6 * max(left - best, 0)) // 16


cdef inline void list_joining_moves(Search* s, int distance, int color) noexcept nogil:
    """Play on a way, attack a string that blocks one, or tend a weak string on the shortest."""
    cdef const Ways* ways = &s.ways
    cdef const Chain* chain
    cdef int i, point, length, left, best = max(distance - MOVE, 0)
    for i in range(ways.count):
        point = ways.points[i]
        length, chain = length_through(s, point, color), chain_of(s, point)
        left = max(length - MOVE, 0)
        if left > min(s.fit.farthest, distance):
            continue
        if s.color[point] == EMPTY:
            if left < distance or not is_dead_end(ways, point):
                propose(s, point, joining_cost(left, best), 60 - 2 * left + min(liberties_after(s, point, color), 4))
        elif point != chain.lowest:
            continue
        elif s.color[point] != color:
            propose_liberties(s, chain, joining_cost(left, best) + 1, 58 - 2 * left)
        elif length <= distance:
            mark_whole(&s.ply.listing, chain)
            if chain.liberties <= 2:
                propose_liberties(s, chain, chain.liberties - 1, 60 - 24 * chain.liberties)
            counter_captures(s, chain, 2, 1, 0, 28)


cdef inline void list_cutting_moves(Search* s, int distance, int color) noexcept nogil:
    """Play on a way, save a string that blocks one, or put a string on one in atari. Cost 1 marks a slow move."""
    cdef const Ways* ways = &s.ways
    cdef const Chain* chain
    cdef int cutter = opponent(color), i, point, length, order
    for i in range(ways.count):
        point = ways.points[i]
        length, chain = length_through(s, point, color), chain_of(s, point)
        if s.color[point] == EMPTY:
            length = min(FAR if is_dead_end(ways, point) else length, <int>ways.gap[point])
            if length <= distance + s.fit.cutting_slack:
                order = 60 + 3 * min(liberties_after(s, point, cutter), 4) + 6 * (ways.gap[point] <= length)
                order += 6 * count_around(s, point, cutter) - 2 * count_around(s, point, color)
                propose(s, point, 0, order - 9 * abs(ways.distance[0][point] - ways.distance[1][point]) // 8)
        elif point != chain.lowest or length > distance + 1:
            continue
        elif s.color[point] == cutter:
            propose_liberties(s, chain, 0, 74 - 4 * chain.liberties)
            counter_captures(s, chain, 3, 0, 1, 68)
        elif is_short(s, &s.ply.listing, chain, 3 + (s.ply.allowance >= 3)):
            propose_liberties(s, chain, chain.liberties > 2, 85 - 16 * chain.liberties)


cdef inline bint connect_widely(Search* s, int budget) noexcept nogil:
    cdef Ply* ply = s.ply
    cdef int color = s.color[s.point], move, left
    cdef uint32_t candidate
    cdef bint won = False
    if not is_root(s, ply) and cutting_stones_are_lost(s, budget, False):  # the root prefers a plain connection
        return True
    clear_shadow(&ply.listing)
    begin_list(ply)
    cdef int distance = measure_distance(s, s.fit.farthest + MOVE + 1, s.fit.joining_slack)
    if distance != FAR:
        list_joining_moves(s, distance, color)
    while not won and has_candidates(ply):
        candidate = next_candidate(s)
        move, left = point_of(candidate), budget - cost_of(candidate)
        if left >= 0 and enter_move(s, move, color):
            left -= left == budget and s.ply.captured > 0  # no capture is free, so every line ends
            won = conclude_move(s, move, left >= 0 and not disconnect(s, left))
    won = won or (is_root(s, ply) and cutting_stones_are_lost(s, budget, False))
    unite_shadows(&ply.shadow, &ply.listing)
    return won


cdef inline bint disconnect_widely(Search* s, int budget) noexcept nogil:
    cdef Ply* ply = s.ply
    cdef int color = s.color[s.point], move
    cdef uint32_t candidate
    cdef bint at_root = is_root(s, ply), won = False
    if not at_root and captures_either(s):  # the root prefers a plain cut
        return True
    if cutting_stones_are_lost(s, budget, True):
        return at_root and captures_either(s)
    clear_shadow(&ply.listing)
    begin_list(ply)
    cdef int distance = measure_distance(s, s.fit.farthest + MOVE * at_root, s.fit.cutting_slack + MOVE + 1)
    if distance != FAR and (ply.allowance > 0 or distance > s.fit.held):
        list_cutting_moves(s, distance, color)
    while not won and has_candidates(ply):
        candidate = next_candidate(s)
        move = point_of(candidate)
        if enter_move(s, move, opponent(color)):
            spend_allowance(s.ply, 1 + cost_of(candidate))
            won = conclude_move(s, move, not connect(s, budget))
    won = won or (at_root and captures_either(s))
    if not won and distance > s.fit.farthest:
        won, ply.best = True, PASS_MOVE
    unite_shadows(&ply.shadow, &ply.listing)
    return won


cdef inline bint about_both(Search* s, bint won) noexcept nogil:
    mark_whole(&s.ply.shadow, chain_of(s, s.point))
    mark_whole(&s.ply.shadow, chain_of(s, s.other))
    return won


cdef inline bint connect(Search* s, int budget) noexcept nogil:
    cdef uint32_t slot
    if s.color[s.point] == EMPTY or s.color[s.other] == EMPTY:
        return False
    cdef int known = recall_result(s, CONNECT, budget, True, &slot)
    return about_both(s, close_result(s, slot, connect_widely(s, budget)) if known == UNSETTLED else known)


cdef inline bint disconnect(Search* s, int budget) noexcept nogil:
    cdef uint32_t slot
    if s.chain_at[s.point] == s.chain_at[s.other]:
        return about_both(s, captures_either(s))
    cdef int known = recall_result(s, DISCONNECT, budget, False, &slot)
    return about_both(s, close_result(s, slot, disconnect_widely(s, budget)) if known == UNSETTLED else known)
