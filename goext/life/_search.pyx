"""Depth-first proof-number search on the compact board.

Each search is a yes-or-no question. One side, the seeker, has to reach its goal in a finite line; the other wins by
holding out, a repetition included. So a position's value never depends on how it was reached. Only a win that was
*found* by repeating a position above it does, and that is kept out of the table.
"""

from cpython.time cimport monotonic
from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX, uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from goext._platform cimport highest_bit, lowest_bit, prefetch
from goext._position cimport NO_POINT
from goext.life._lemmas cimport lacks_eye_space, lives_for_good
from goext.life._local cimport (
    PASS_NODE, Nodes, around, bit, fill_cut_off, find_chains, find_effect, graph_build, move_key, next_turn_key,
    play_node, play_pass, sole_target, threats_of,
)
from goext.life._policy cimport MOVE_FEATURES, SCENE_FEATURES, rate_moves, rough_exp2, rough_log2, write_features
from goext.life._table cimport (
    BOUNDS, ESTIMATE, KO_FREE, SURE_WIN, Entry, bucket_of, plies_of, table_find, table_store, winner_of,
)

from goext._errors import ArgumentError
from goext.life._limits import MAX_THREATS
from goext.life._values import Answer, Goal

cdef enum:
    NO_DEPTH = 255
    POLL_NODES = 1023

cdef int MOST_THREATS = MAX_THREATS
cdef float HUGE = 1e18
cdef float P[8]
P[:] = [0.5, 1.5, 0.6, 4, 0.002, 1, 0, 0]


def tune(values):
    for i, v in enumerate(values):
        P[i] = v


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


cdef inline void set_won(Value* value, int winner, int plies, int move, bint ko_free, int rests_on) noexcept nogil:
    value.winner, value.plies, value.move, value.ko_free, value.rests_on = winner, plies, move, ko_free, rests_on


cdef inline bint recall(const Engine* engine, uint64_t key, int threats, Value* value) noexcept nogil:
    cdef const Entry* entry = table_find(engine.table, key, threats)
    if entry == NULL:
        return False
    if entry.kind == ESTIMATE:
        value.winner, value.proof, value.disproof = OPEN, unpack(entry.low), unpack(entry.high)
    else:
        set_won(value, winner_of(entry), plies_of(entry), entry.move & 1023, entry.kind == KO_FREE, NO_DEPTH)
    return True


cdef void remember(Engine* engine, uint64_t key, int threats, const Value* value, uint64_t work) noexcept nogil:
    cdef Entry entry
    entry.key, entry.threats, entry.move = key, threats, highest_bit(work | 1) << 10
    if value.winner == OPEN:
        entry.kind, entry.low, entry.high = ESTIMATE, pack(value.proof), pack(value.disproof)
    else:
        entry.kind = KO_FREE if value.ko_free else BOUNDS
        entry.move |= value.move
        entry.low = 2 * SURE_WIN - value.plies if value.winner else 0
        entry.high = 2 * SURE_WIN if value.winner else value.plies
        if value.ko_free:
            entry.threats = threats_of(value.winner, -MOST_THREATS)
    table_store(engine.table, &entry)


cdef int judge(Engine* engine, const State* state, Chains* chains) noexcept nogil:
    """The winner, if the position needs no search, or else OPEN and its chains."""
    cdef const Graph* graph = &engine.graph
    if not state.targets:
        return graph.attacker
    if state.targets & state.safe[graph.defender]:
        return graph.defender
    find_chains(graph, state, chains)
    if engine.eye_space and lacks_eye_space(graph, state, chains, engine.memo):
        return graph.attacker
    return graph.defender if lives_for_good(graph, state, chains) else OPEN


cdef inline Nodes needless_moves(const Graph* graph, const State* state, const Chains* chains) noexcept nogil:
    """The outer liberties of the target that touch nothing else: all for the defender, all but one for the attacker."""
    cdef Nodes target = sole_target(state, chains), safe = state.safe[graph.attacker]
    cdef Nodes plain = state.empty & (around(graph, safe) | graph.ground[graph.attacker])
    plain &= ~graph.ground[graph.defender] & around(graph, target)
    plain &= ~around(graph, (state.empty | state.stones[0] | state.stones[1]) & ~safe & ~target)
    return plain if state.side == graph.defender else plain & (plain - 1)


cdef int list_moves(const Engine* engine, const State* state, const Chains* chains, bint every, uint8_t* nodes,
                    Effect* effects) noexcept nogil:
    """List the legal moves: `every` one, or only those that no other move is known to match."""
    cdef const Graph* graph = &engine.graph
    cdef Nodes rest = state.empty
    cdef int count = 0, node, threats = threats_of(state.side, state.threats)
    if threats <= 0:
        rest &= ~state.ko
    if not every:
        rest &= ~needless_moves(graph, state, chains)
    while rest:
        node = lowest_bit(rest)
        rest &= rest - 1
        if bit(node) & graph.pools and state.empty & bit(node - 1) and graph.point[node - 1] == graph.point[node]:
            continue
        nodes[count] = node
        count += find_effect(graph, state, chains, node, &effects[count])
    if every or state.side != engine.seeker or state.ko or threats < 0:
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


cdef void expand(Engine* engine, int depth, const Chains* chains) noexcept nogil:
    """List a frame's moves, each with what the table knows of it, or else with a guess."""
    cdef const Graph* graph = &engine.graph
    cdef Frame* frame = &engine.frames[depth]
    cdef const State* state = &frame.state
    cdef uint64_t keys[MAX_MOVES]
    cdef int8_t threats[MAX_MOVES]
    cdef float chances[MAX_MOVES]
    cdef uint64_t turn_key = next_turn_key(graph, state)
    cdef int index, node, earlier
    cdef State after
    cdef Value* value
    frame.count = list_moves(engine, state, chains, False, frame.nodes, frame.effects)
    for index in range(frame.count):
        node = frame.nodes[index]
        if node == PASS_NODE or bit(node) == state.ko:
            play(engine, state, node, &frame.effects[index], &after)
            keys[index], threats[index] = after.key, after.threats
        else:
            keys[index], threats[index] = turn_key ^ move_key(graph, state, node, &frame.effects[index]), state.threats
        prefetch(bucket_of(engine.table, keys[index]))
    rate_moves(graph, state, chains, engine.seeker, frame.count, frame.nodes, frame.effects, chances)
    for index in range(frame.count):
        value = &frame.values[index]
        if frame.nodes[index] != PASS_NODE and not state.targets & ~frame.effects[index].removed:
            set_won(value, graph.attacker, 0, NO_POINT, True, NO_DEPTH)
            continue
        if not recall(engine, keys[index], threats[index], value):
            value.winner = OPEN
            value.disproof = 1 + rough_exp2(rough_log2(chances[index] + P[4]) * -P[2]) * P[5]
            value.proof = 1 + P[3] * chances[index]
        if value.winner == OPEN:
            earlier = repeated_depth(engine, depth, keys[index], threats[index])
            if earlier >= 0:
                set_won(value, 1 - engine.seeker, 0, NO_POINT, True, earlier)
            elif depth + 1 == MAX_DEPTH:
                value.proof = value.disproof = HUGE


cdef inline bint conclude(const Engine* engine, const Frame* frame, Value* value) noexcept nogil:
    """If the moves' values settle a frame, say how."""
    cdef const State* state = &frame.state
    cdef const Value* child
    cdef int index, best = -1, rank, best_rank = 0, plies = 0, rests_on = NO_DEPTH, unsettled = 0
    cdef bint retakes, ko_free = not state.ko or threats_of(state.side, state.threats) > 0
    for index in range(frame.count):
        child = &frame.values[index]
        if child.winner == OPEN:
            unsettled += 1
        elif child.winner == state.side:
            retakes = frame.nodes[index] != PASS_NODE and bit(frame.nodes[index]) == state.ko
            rank = (child.rests_on << 17) + ((child.ko_free and not retakes) << 16) + 65535 - child.plies
            if rank > best_rank:
                best, best_rank = index, rank
        else:
            plies, rests_on = max(plies, child.plies), min(rests_on, child.rests_on)
            ko_free &= child.ko_free
    if best >= 0:
        child = &frame.values[best]
        set_won(value, state.side, min(child.plies + 1, SURE_WIN - 1), engine.graph.point[frame.nodes[best]],
                (best_rank >> 16) & 1, child.rests_on)
    elif not unsettled:
        set_won(value, 1 - state.side, min(plies + 1, SURE_WIN - 1), NO_POINT, ko_free, rests_on)
    return best >= 0 or not unsettled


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
            if child.winner == OPEN:
                total += child.proof
                largest = max(largest, child.proof)
                if child.disproof < least:
                    best, second, least = index, least, child.disproof
                else:
                    second = min(second, child.disproof)
        value.winner, value.proof = OPEN, least
        value.disproof = min(largest + P[0] * (total - largest), HUGE)
        if least >= proof_limit or value.disproof >= disproof_limit or engine.stopped:
            return
        child = &frame.values[best]
        rest = total - child.proof
        limit = min(disproof_limit - P[0] * rest, child.proof + (disproof_limit - value.disproof) / P[0])
        play(engine, &frame.state, frame.nodes[best], &frame.effects[best], &engine.frames[depth + 1].state)
        visit(engine, depth + 1, min(max(limit, child.proof * <float>1.01), HUGE),
              min(proof_limit, second * P[1]), child)


cdef void visit(Engine* engine, int depth, float proof_limit, float disproof_limit, Value* value) noexcept nogil:
    cdef State* state = &engine.frames[depth].state
    cdef uint64_t first_key = state.key, start = engine.nodes
    cdef Chains chains
    cdef int winner
    engine.nodes += 1
    if engine.nodes >= engine.node_limit:
        engine.stopped = True
    elif not engine.nodes & POLL_NODES:
        poll(engine)
    if state.targets and fill_cut_off(&engine.graph, state):
        if recall(engine, state.key, state.threats, value) and value.winner != OPEN:
            remember(engine, first_key, state.threats, value, 1)
            return
    winner = judge(engine, state, &chains)
    if winner != OPEN:
        set_won(value, winner, 0, NO_POINT, True, NO_DEPTH)
        remember(engine, first_key, state.threats, value, 1)
        return
    engine.on_path[state.key & (PATH_FILTER - 1)] += 1
    expand(engine, depth, &chains)
    deepen(engine, depth, proof_limit, disproof_limit, value)
    engine.on_path[state.key & (PATH_FILTER - 1)] -= 1
    if value.winner != OPEN:
        if value.rests_on < depth:
            return
        value.rests_on = NO_DEPTH
        if state.key != first_key:
            remember(engine, state.key, state.threats, value, engine.nodes - start)
    remember(engine, first_key, state.threats, value, engine.nodes - start if depth else UINT64_MAX >> 24)


cdef Value decide(Engine* engine, const State* state) noexcept nogil:
    """Search a position until it is settled or a limit is reached."""
    cdef Value value
    memset(&value, 0, sizeof(value))
    if recall(engine, state.key, state.threats, &value) and value.winner != OPEN:
        return value
    value.winner = OPEN
    if not engine.stopped:
        engine.frames[0].state = state[0]
        visit(engine, 0, HUGE, HUGE, &value)
    return value


cdef class Search:
    """The searches of one Problem. A move is a board index, PASS_MOVE, or POOL_MOVE plus the number of a pool.

    A question is a goal, the attacker's ko threats (the defender's if negative), and a line of moves played first.
    """

    def __cinit__(self, problem, LocalCache cache not None):
        self.engine = <Engine*>malloc(sizeof(Engine))
        if self.engine == NULL:
            raise MemoryError
        memset(self.engine, 0, <char*>self.engine.frames - <char*>self.engine)
        graph_build(&self.engine.graph, &self.root, problem)
        self.root.key = problem.key
        self.problem, self.cache, self.engine.table = problem, cache, &cache.table

    def __dealloc__(self):
        free(self.engine)

    @property
    def nodes(self):
        return self.engine.nodes

    cdef int reach(self, object goal, int threats, object line, State* state) except -1:
        """Set the engine to a question, with no limits, and give the position that it is about."""
        cdef Engine* engine = self.engine
        cdef uint8_t nodes[MAX_MOVES]
        cdef Effect effects[MAX_MOVES]
        cdef Chains chains
        cdef State before
        cdef int move, count, index
        cdef uint64_t goal_key = self.problem.goal_key(goal)
        self.cache.enter()
        engine.seeker = engine.graph.defender if goal is Goal.LIVE else engine.graph.attacker
        engine.eye_space = goal is not Goal.CAPTURE
        engine.stopped = engine.interrupted = False
        engine.node_limit, engine.deadline = UINT64_MAX, INFINITY
        state[0] = self.root
        state.key ^= goal_key
        state.threats = threats_of(engine.graph.attacker, threats)
        for move in line:
            before = state[0]
            find_chains(&engine.graph, &before, &chains)
            count, index = list_moves(engine, &before, &chains, True, nodes, effects), 0
            while index < count and engine.graph.point[nodes[index]] != move:
                index += 1
            if index == count:
                raise ArgumentError(f"move {move} cannot be played in this problem")
            play(engine, &before, nodes[index], &effects[index], state)
        return 0

    def ask(self, goal, int threats, line=(), node_limit=None, double deadline=INFINITY):
        """The Answer to a question, or None if `node_limit` more nodes or the monotonic `deadline` came first."""
        cdef Engine* engine = self.engine
        cdef State state
        cdef Value value
        cdef Chains chains
        cdef bint stopped = (node_limit is not None and node_limit <= 0) or monotonic() >= deadline
        cdef uint64_t limit = UINT64_MAX if node_limit is None or stopped else engine.nodes + node_limit
        self.reach(goal, threats, line, &state)
        engine.deadline, engine.node_limit, engine.stopped = deadline, limit, stopped
        if state.targets:
            fill_cut_off(&engine.graph, &state)
        set_won(&value, judge(engine, &state, &chains), 0, NO_POINT, True, NO_DEPTH)
        if value.winner == OPEN:
            self.cache.busy = True
            with nogil:
                value = decide(engine, &state)
            self.cache.busy = False
        if engine.interrupted:
            raise_pending()
        if value.winner == OPEN:
            return None
        return Answer(value.winner == engine.graph.attacker, value.move or None, value.plies, value.ko_free)

    def moves(self, goal, int threats, line=()):
        """Every legal move with its chance of winning, the likeliest first; none where the question is settled."""
        cdef const Graph* graph = &self.engine.graph
        cdef uint8_t nodes[MAX_MOVES]
        cdef Effect effects[MAX_MOVES]
        cdef float chances[MAX_MOVES]
        cdef Chains chains
        cdef State state
        cdef int count, index
        self.reach(goal, threats, line, &state)
        if state.targets:
            fill_cut_off(graph, &state)
        if judge(self.engine, &state, &chains) != OPEN:
            return {}
        count = list_moves(self.engine, &state, &chains, True, nodes, effects)
        rate_moves(graph, &state, &chains, self.engine.seeker, count, nodes, effects, chances)
        rated = [(-chances[index], graph.point[nodes[index]]) for index in range(count)]
        return {move: -chance for chance, move in sorted(rated)}

    def retakes(self, goal, int threats, line, int move):
        """Whether a move after a line spends a ko threat."""
        cdef State state
        self.reach(goal, threats, line, &state)
        return state.ko != 0 and self.engine.graph.point[lowest_bit(state.ko)] == move

    def features(self, goal, int threats, line):
        """For training: the features of each move that the search would try, as bytes of uint16 by move."""
        cdef const Graph* graph = &self.engine.graph
        cdef uint8_t nodes[MAX_MOVES]
        cdef Effect effects[MAX_MOVES]
        cdef uint16_t features[MOVE_FEATURES + SCENE_FEATURES]
        cdef Chains chains
        cdef State state
        cdef int index
        found = {}
        self.reach(goal, threats, line, &state)
        if state.targets:
            fill_cut_off(graph, &state)
        if judge(self.engine, &state, &chains) == OPEN:
            for index in range(list_moves(self.engine, &state, &chains, False, nodes, effects)):
                write_features(graph, &state, &chains, self.engine.seeker, nodes[index], &effects[index], features)
                found[graph.point[nodes[index]]] = (<char*>features)[:sizeof(features)]
        return found


cdef int raise_pending() except -1:
    return -1
