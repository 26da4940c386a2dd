"""Depth-first proof-number search on the compact board.

Each search is a yes-or-no question. One side, the seeker, has to reach its goal in a finite line; the other wins by
holding out, a repetition included. So a position's value never depends on how it was reached. Only a win that was
*found* by repeating a position above it does, and that is kept out of the table.

A position is settled by the first of these that can: the table, a lemma, a precedent, a siege, its moves.
"""

from cpython.time cimport monotonic
from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX, uint32_t
from libc.string cimport memcpy, memset

from goext.core.platform cimport highest_bit, lowest_bit, prefetch
from goext.core.position cimport NO_POINT
from goext.life.search._lemmas cimport lacks_eye_space, lives_for_good
from goext.life.search._local cimport (
    PASS_NODE, Nodes, around, bit, fill_cut_off, find_chains, find_effect, move_key, next_turn_key,
    play_node, play_pass, reach_of, sole_target, threats_of,
)
from goext.life.search._policy cimport rate_moves, rough_exp2, rough_log2
from goext.life.search._precedents cimport Precedent, shelf_add, shelf_find
from goext.life.search._siege cimport FEWEST_OUTSKIRTS, besiege, siege_zone
from goext.life.search._table cimport (
    BOUNDS, ESTIMATE, KO_FREE, SURE_WIN, WAYS, Entry, bucket_of, plies_of, table_find, table_store, winner_of,
)
from goext.life.search._zones cimport closed, has_zones, is_idle, suicide_zone, whole, zone_before

from goext.life.problem._limits import MAX_THREATS

cdef enum:
    POLL_NODES = 1023

cdef int MOST_THREATS = MAX_THREATS
cdef uint64_t ROOT_WORK = UINT64_MAX >> 24  # so that the table keeps an answer that was asked for
cdef float HUGE = 1e18
cdef float SHARE = 0.7  # of the other moves' numbers in a disproof number
cdef float PATIENCE = 1.5  # a move is searched until it looks this many times worse than the next
cdef float SIEGE_CHANCE = 0.4  # that the attacker must have of winning, for a siege to be tried
# A new move's numbers come from its chance of winning, and from a power of the cost that the position is guessed at.
cdef float LEAST_CHANCE = 0.002
cdef float DOUBT = 1.15
cdef float RESISTANCE = 10
cdef float COST_POWER = 0.4


cdef inline uint16_t pack(float number) noexcept nogil:
    """Sixteen bits of a float from 1 to 2**64, rounded up."""
    cdef uint32_t bits
    memcpy(&bits, &number, 4)
    return (bits - 0x3F800000U + 0x1FFFU) >> 13


cdef inline float unpack(uint16_t packed) noexcept nogil:
    cdef uint32_t bits = (<uint32_t>packed << 13) + 0x3F800000U
    cdef float number
    memcpy(&number, &bits, 4)
    return number


cdef inline void set_won(Value* value, int winner, int plies, int move, bint ko_free, int rests_on,
                         Nodes zone) noexcept nogil:
    value.zone = zone
    value.winner, value.plies, value.move, value.ko_free, value.rests_on = winner, plies, move, ko_free, rests_on


cdef inline bint recall(const Engine* engine, uint64_t key, int threats, Value* value) noexcept nogil:
    cdef const Entry* entry = table_find(engine.table, key, threats)
    if entry == NULL:
        return False
    if entry.kind == ESTIMATE:
        value.winner, value.proof, value.disproof = OPEN, unpack(entry.low), unpack(entry.high)
    else:
        set_won(value, winner_of(entry), plies_of(entry), entry.move & 1023, entry.kind == KO_FREE, NO_DEPTH,
                entry.zone & whole(&engine.graph))
    return True


cdef void remember(Engine* engine, uint64_t key, int threats, const Value* value, uint64_t work) noexcept nogil:
    cdef Entry entry
    entry.key, entry.threats, entry.move = key, threats, highest_bit(work | 1) << 10
    if value.winner == OPEN:
        entry.zone = 0
        entry.kind, entry.low, entry.high = ESTIMATE, pack(value.proof), pack(value.disproof)
    else:
        entry.kind = KO_FREE if value.ko_free else BOUNDS
        entry.move |= value.move
        entry.zone = value.zone
        entry.low = 2 * SURE_WIN - value.plies if value.winner else 0
        entry.high = 2 * SURE_WIN if value.winner else value.plies
        if value.ko_free:
            entry.threats = threats_of(value.winner, -MOST_THREATS)
    table_store(engine.table, &entry)


cdef int judge(Engine* engine, const State* state, Chains* chains, Nodes* zone) noexcept nogil:
    """The winner and the zone, if the position needs no search, or else OPEN and its chains."""
    cdef const Graph* graph = &engine.graph
    cdef Nodes found = 0
    zone[0] = 0 if has_zones(graph) else whole(graph)
    if not state.targets:
        return graph.attacker
    if state.targets & state.safe[graph.defender]:
        return graph.defender
    find_chains(graph, state, chains)
    if state.last == PASS_NODE and not chains.liberties[chains.at[lowest_bit(state.targets)]]:  # at the end of a siege
        zone[0] = whole(graph)
        return graph.attacker
    if engine.eye_space and lacks_eye_space(graph, state, chains, engine.memo, &found):
        zone[0] |= closed(graph, state, chains, graph.attacker, found)
        return graph.attacker
    found = lives_for_good(graph, state, chains)
    zone[0] |= found
    return graph.defender if found else OPEN


cdef inline Nodes plain_liberties(const Graph* graph, const State* state, const Chains* chains) noexcept nogil:
    """The outer liberties of the target that touch nothing else. The defender needs none, the attacker one."""
    cdef Nodes target = sole_target(state, chains), safe = state.safe[graph.attacker]
    cdef Nodes plain = state.empty & reach_of(graph, safe)
    plain &= ~graph.ground[graph.defender] & around(graph, target)
    plain &= ~around(graph, (state.empty | state.stones[0] | state.stones[1]) & ~safe & ~target)
    return plain


cdef int list_moves(const Engine* engine, const State* state, const Chains* chains, bint every, uint8_t* nodes,
                    Effect* effects) noexcept nogil:
    """List the legal moves: `every` one, or only those that no other move is known to match."""
    cdef const Graph* graph = &engine.graph
    cdef Nodes rest = state.empty, plain
    cdef int count = 0, node, threats = threats_of(state.side, state.threats)
    if threats <= 0:
        rest &= ~state.ko
    if not every:
        plain = plain_liberties(graph, state, chains)
        rest &= ~(plain if state.side == graph.defender else plain & (plain - 1))
    while rest:
        node = lowest_bit(rest)
        rest &= rest - 1
        if bit(node) & graph.pools and state.empty & bit(node - 1) and graph.point[node - 1] == graph.point[node]:
            continue
        nodes[count] = node
        count += find_effect(graph, state, chains, node, &effects[count])
    cdef bint wait_gains = threats < 0 or (state.besieged and state.side == graph.attacker)
    if every or state.side != engine.seeker or state.ko or wait_gains:
        nodes[count] = PASS_NODE
        count += 1
    return count


cdef void play(const Engine* engine, const State* state, int node, const Effect* effect, State* after) noexcept nogil:
    if node == PASS_NODE:
        play_pass(&engine.graph, state, engine.seeker, after)
    else:
        play_node(&engine.graph, state, node, effect, after)


cdef inline int repeated_depth(const Engine* engine, int depth, uint64_t key, int threats) noexcept nogil:
    if engine.on_path[key & (PATH_FILTER - 1)]:
        while depth >= 0:
            if engine.frames[depth].state.key == key and engine.frames[depth].state.threats == threats:
                return depth
            depth -= 1
    return -1


cdef void expand(Engine* engine, int depth) noexcept nogil:
    """List a frame's moves, each with what the table knows of it, or else with a guess."""
    cdef const Graph* graph = &engine.graph
    cdef Frame* frame = &engine.frames[depth]
    cdef const State* state = &frame.state
    cdef const Chains* chains = &frame.chains
    cdef uint64_t keys[MAX_MOVES]
    cdef int8_t threats[MAX_MOVES]
    cdef float chances[MAX_MOVES]
    cdef float cost, scale
    cdef uint64_t turn_key = next_turn_key(graph, state)
    cdef int index, node, earlier
    cdef State after
    cdef Value* value
    frame.must_play, frame.skipped = whole(graph), plain_liberties(graph, state, chains)
    frame.count = list_moves(engine, state, chains, False, frame.nodes, frame.effects)
    for index in range(frame.count):
        node = frame.nodes[index]
        if node == PASS_NODE or bit(node) == state.ko:
            play(engine, state, node, &frame.effects[index], &after)
            keys[index], threats[index] = after.key, after.threats
        else:
            keys[index], threats[index] = turn_key ^ move_key(graph, state, node, &frame.effects[index]), state.threats
        prefetch(bucket_of(engine.table, keys[index]))
        prefetch(&bucket_of(engine.table, keys[index])[WAYS - 1].kind)
    cost = rate_moves(&engine.view, state, chains, engine.seeker, frame.count, frame.nodes, frame.effects, chances)
    scale, frame.hope = rough_exp2(COST_POWER * cost), 0
    for index in range(frame.count):
        value = &frame.values[index]
        frame.hope += chances[index]
        if frame.nodes[index] != PASS_NODE and not state.targets & ~frame.effects[index].removed:
            set_won(value, graph.attacker, 0, NO_POINT, True, NO_DEPTH, 0 if has_zones(graph) else whole(graph))
            continue
        if not recall(engine, keys[index], threats[index], value):
            value.winner = OPEN
            value.disproof = scale * (1 + rough_exp2(rough_log2(chances[index] + LEAST_CHANCE) * -DOUBT))
            value.proof = scale * (1 + RESISTANCE * chances[index])
        if value.winner == OPEN:
            earlier = repeated_depth(engine, depth, keys[index], threats[index])
            if earlier >= 0:
                set_won(value, 1 - engine.seeker, 0, NO_POINT, True, earlier, whole(graph))
            elif depth + 1 == MAX_DEPTH:
                value.proof = value.disproof = HUGE


cdef void set_lost(const Engine* engine, const Frame* frame, Value* value) noexcept nogil:
    """Sum up a frame whose needed moves are all refuted."""
    cdef const Graph* graph = &engine.graph
    cdef const State* state = &frame.state
    cdef const Value* child
    cdef Nodes zone = frame.must_play | state.ko, unlisted = frame.must_play & state.empty & ~state.ko
    cdef Nodes open_points = state.empty
    cdef int index, node, plies = 0, rests_on = NO_DEPTH
    cdef bint ko_free = not state.ko or threats_of(state.side, state.threats) > 0
    for index in range(frame.count):
        child = &frame.values[index]
        node = frame.nodes[index]
        if node != PASS_NODE:
            unlisted &= ~bit(node)
        if child.winner == OPEN:
            continue
        if is_needed(engine, frame, index):
            zone = zone_before(graph, state, &frame.chains, node, &frame.effects[index], child.zone, False) | zone
        elif open_points & ~child.zone and is_idle(state, node, &frame.effects[index], child.zone):
            open_points &= child.zone
            zone |= child.zone
        else:
            continue
        plies, rests_on = max(plies, child.plies), min(rests_on, child.rests_on)
        ko_free &= child.ko_free
    if zone != whole(graph):
        if unlisted & frame.skipped:
            zone |= frame.skipped | sole_target(state, &frame.chains)
        unlisted &= ~frame.skipped
        while unlisted:
            zone = suicide_zone(graph, state, &frame.chains, lowest_bit(unlisted), zone)
            unlisted &= unlisted - 1
        zone = closed(graph, state, &frame.chains, 1 - state.side, zone)
    set_won(value, 1 - state.side, min(plies + 1, SURE_WIN - 1), NO_POINT, ko_free, rests_on, zone)


cdef inline bint conclude(const Engine* engine, Frame* frame, Value* value) noexcept nogil:
    """If the moves' values settle a frame, say how."""
    cdef const State* state = &frame.state
    cdef const Value* child
    cdef int index, node, best = -1, rank, best_rank = 0
    cdef bint ko_free
    for index in range(frame.count):
        child = &frame.values[index]
        node = frame.nodes[index]
        if child.winner == state.side:
            ko_free = child.ko_free and (node == PASS_NODE or bit(node) != state.ko)
            rank = (child.rests_on << 17) + (ko_free << 16) + 65535 - child.plies
            if rank > best_rank:
                best, best_rank = index, rank
        elif child.winner != OPEN and is_idle(state, node, &frame.effects[index], child.zone):
            frame.must_play &= child.zone
    if best >= 0:
        child, node = &frame.values[best], frame.nodes[best]
        set_won(value, state.side, min(child.plies + 1, SURE_WIN - 1), engine.graph.point[node], (best_rank >> 16) & 1,
                child.rests_on, zone_before(&engine.graph, state, &frame.chains, node, &frame.effects[best], child.zone,
                                            True))
        value.zone = closed(&engine.graph, state, &frame.chains, state.side, value.zone)
        return True
    for index in range(frame.count):
        if frame.values[index].winner == OPEN and is_needed(engine, frame, index):
            return False
    set_lost(engine, frame, value)
    return True


cdef void poll(Engine* engine) noexcept nogil:
    cdef double now = monotonic()
    if now >= engine.deadline:
        engine.stopped = True
    elif now >= engine.next_poll:
        engine.next_poll = now + 0.05
        with gil:
            if signalled() < 0:
                engine.stopped = engine.interrupted = True


cdef extern from "Python.h":
    int signalled "PyErr_CheckSignals"()  # leaves the exception set


cdef void deepen(Engine* engine, int depth, float proof_limit, float disproof_limit, Value* value) noexcept nogil:
    """Search an expanded frame's most promising moves until it is settled or one of its numbers reaches its limit.

    The disproof number is the largest of the moves' numbers plus a share of the others: many lines transpose, so
    that their sum would count the same work again and again.
    """
    cdef Frame* frame = &engine.frames[depth]
    cdef Value* child
    cdef int index, best
    cdef float least, second, total, largest, rest, limit
    while not conclude(engine, frame, value):
        best, least, second, total, largest = -1, INFINITY, INFINITY, 0, 0
        for index in range(frame.count):
            child = &frame.values[index]
            if child.winner == OPEN and is_needed(engine, frame, index):
                total += child.proof
                largest = max(largest, child.proof)
                if child.disproof < least:
                    best, second, least = index, least, child.disproof
                else:
                    second = min(second, child.disproof)
        value.winner, value.proof = OPEN, least
        value.disproof = min(largest + SHARE * (total - largest), HUGE)
        if least >= proof_limit or value.disproof >= disproof_limit or engine.stopped:
            return
        child = &frame.values[best]
        rest = total - child.proof
        limit = min(disproof_limit - SHARE * rest, child.proof + (disproof_limit - value.disproof) / SHARE)
        play(engine, &frame.state, frame.nodes[best], &frame.effects[best], &engine.frames[depth + 1].state)
        visit(engine, depth + 1, min(max(limit, child.proof * <float>1.01), HUGE),
              min(proof_limit, second * PATIENCE), child)


cdef bint try_siege(Engine* engine, int depth, float proof_limit, float disproof_limit, Value* value) noexcept nogil:
    """Search the position under siege in place of this one. Returns False where that will not do."""
    cdef const Graph* graph = &engine.graph
    cdef const Frame* frame = &engine.frames[depth]
    cdef State* after = &engine.frames[depth + 1].state
    if (frame.hope if frame.state.side == graph.attacker else 1 - frame.hope) < SIEGE_CHANCE or depth + 2 >= MAX_DEPTH:
        return False
    if not depth and frame.state.side == graph.attacker:  # the caller wants a move
        return False
    if not engine.eye_space or not besiege(graph, &frame.state, &frame.chains, FEWEST_OUTSKIRTS, after):
        return False
    if not recall(engine, after.key, after.threats, value) or value.winner == OPEN:
        visit(engine, depth + 1, proof_limit, disproof_limit, value)
    if value.winner == graph.attacker:
        value.zone, value.move = siege_zone(graph, &frame.state, &frame.chains, after, value.zone), SIEGE_MOVE
    return value.winner != graph.defender


cdef inline bint follow_precedent(Engine* engine, const State* state, Value* value) noexcept nogil:
    cdef const Precedent* found = shelf_find(&engine.shelves[state.side], &engine.graph, state)
    if found != NULL:
        set_won(value, found.winner, found.plies, found.move, found.ko_free, NO_DEPTH, found.zone)
    return found != NULL


cdef inline void set_precedent(Engine* engine, const State* state, const Value* value) noexcept nogil:
    cdef Precedent precedent
    precedent.zone, precedent.plies, precedent.move = value.zone, value.plies, value.move
    precedent.winner, precedent.ko_free = value.winner, value.ko_free
    precedent.threats = threats_of(value.winner, -MOST_THREATS) if value.ko_free else state.threats
    shelf_add(&engine.shelves[state.side], &engine.graph, state, &precedent)


cdef void visit(Engine* engine, int depth, float proof_limit, float disproof_limit, Value* value) noexcept nogil:
    cdef State* state = &engine.frames[depth].state
    cdef uint64_t first_key = state.key, start = engine.nodes
    cdef bint unfolding = engine.unfolding and not depth, shortcuts = engine.shortcuts and not unfolding
    cdef Nodes zone
    cdef int winner
    engine.nodes += 1
    if engine.nodes >= engine.node_limit:
        engine.stopped = True
    elif not engine.nodes & POLL_NODES:
        poll(engine)
    if state.targets and fill_cut_off(&engine.graph, state) and not unfolding:
        if recall(engine, state.key, state.threats, value) and value.winner != OPEN:
            remember(engine, first_key, state.threats, value, 1)
            return
    winner = judge(engine, state, &engine.frames[depth].chains, &zone)
    if winner != OPEN:
        set_won(value, winner, 0, NO_POINT, True, NO_DEPTH, zone)
    if winner != OPEN or (shortcuts and follow_precedent(engine, state, value)):
        remember(engine, first_key, state.threats, value, 1)
        return
    engine.on_path[state.key & (PATH_FILTER - 1)] += 1
    expand(engine, depth)
    if not conclude(engine, &engine.frames[depth], value):
        if not (shortcuts and try_siege(engine, depth, proof_limit, disproof_limit, value)):
            deepen(engine, depth, proof_limit, disproof_limit, value)
    engine.on_path[state.key & (PATH_FILTER - 1)] -= 1
    if unfolding or (value.winner != OPEN and value.rests_on < depth):
        return
    if value.winner != OPEN:
        value.rests_on = NO_DEPTH
        if shortcuts:
            set_precedent(engine, state, value)
        if state.key != first_key:
            remember(engine, state.key, state.threats, value, engine.nodes - start)
    remember(engine, first_key, state.threats, value, engine.nodes - start if depth else ROOT_WORK)


cdef Value search_root(Engine* engine, const State* state, bint unfolding) noexcept nogil:
    cdef Value value
    memset(&value, 0, sizeof(value))
    value.winner = OPEN
    if unfolding or not engine.stopped:
        engine.frames[0].state, engine.unfolding = state[0], unfolding
        visit(engine, 0, HUGE, HUGE, &value)
    return value


cdef Value decide(Engine* engine, const State* state) noexcept nogil:
    """Search a position until it is settled or a limit is reached. The move may be SIEGE_MOVE."""
    cdef Value value
    memset(&value, 0, sizeof(value))
    if recall(engine, state.key, state.threats, &value) and value.winner != OPEN:
        return value
    return search_root(engine, state, False)


cdef Value unfold(Engine* engine, const State* state) noexcept nogil:
    """As `decide`, but settle the position by its moves, which are left in the first frame with their values."""
    return search_root(engine, state, True)
