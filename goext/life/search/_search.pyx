"""The questions that Python asks of the search engine about one problem."""

from cpython.time cimport monotonic
from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX, uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from goext.core.platform cimport lowest_bit
from goext.life.search._engine cimport OPEN, SHELVES, SIEGE_MOVE, Value, decide, judge, list_moves, play, unfold
from goext.life.search._local cimport (
    MAX_MOVES, Chains, Effect, Graph, Nodes, fill_cut_off, find_chains, graph_build, threats_of,
)
from goext.life.search._policy cimport rate_moves, view_build
from goext.life.search._precedents cimport shelf_clear, shelf_size

from goext._errors import ArgumentError
from goext.life.problem._values import Answer, Goal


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
        view_build(&self.engine.view, &self.engine.graph)
        for shelf in range(SHELVES):
            self.engine.library[shelf].most = shelf_size(cache.budget)
        self.engine.shortcuts = True
        self.root.key = problem.key
        self.problem, self.cache, self.engine.table = problem, cache, &cache.table

    def __dealloc__(self):
        if self.engine != NULL:
            self.forget_precedents()
        free(self.engine)

    cdef void forget_precedents(self) noexcept:
        cdef int shelf
        for shelf in range(SHELVES):
            shelf_clear(&self.engine.library[shelf])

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
        engine.shelves = engine.library + (0 if goal is Goal.LIVE else 2 if goal is Goal.KILL else 4)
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
        cdef State state, filled
        cdef Value value
        cdef Chains chains
        cdef bint stopped = (node_limit is not None and node_limit <= 0) or monotonic() >= deadline
        cdef uint64_t limit = UINT64_MAX if node_limit is None or stopped else engine.nodes + node_limit
        self.reach(goal, threats, line, &state)
        engine.deadline, engine.node_limit, engine.stopped = deadline, limit, stopped
        filled = state
        if state.targets:
            fill_cut_off(&engine.graph, &filled)
        value.winner = judge(engine, &filled, &chains, &value.zone)
        value.move, value.plies, value.ko_free = 0, 0, True
        if value.winner == OPEN:
            self.cache.busy = True
            with nogil:
                value = decide(engine, &state)
                if value.winner == state.side and value.move == SIEGE_MOVE:
                    value = unfold(engine, &state)
            self.cache.busy = False
        if engine.interrupted:
            raise_pending()
        if value.winner == OPEN:
            return None
        move = value.move if value.winner == state.side else None
        return Answer(value.winner == engine.graph.attacker, move or None, value.plies, value.ko_free)

    def moves(self, goal, int threats, line=()):
        """Every legal move with its chance of winning, the likeliest first; none where the question is settled."""
        cdef const Graph* graph = &self.engine.graph
        cdef uint8_t nodes[MAX_MOVES]
        cdef Effect effects[MAX_MOVES]
        cdef float chances[MAX_MOVES]
        cdef Chains chains
        cdef State state
        cdef Nodes zone
        cdef int count, index
        self.reach(goal, threats, line, &state)
        if state.targets:
            fill_cut_off(graph, &state)
        if judge(self.engine, &state, &chains, &zone) != OPEN:
            return {}
        count = list_moves(self.engine, &state, &chains, True, nodes, effects)
        rate_moves(&self.engine.view, &state, &chains, self.engine.seeker, count, nodes, effects, chances)
        rated = [(-chances[index], graph.point[nodes[index]]) for index in range(count)]
        return {move: -chance for chance, move in sorted(rated)}

    def capture(self):
        """The move with which the side to move takes every target at once, if it has one."""
        cdef uint8_t nodes[MAX_MOVES]
        cdef Effect effects[MAX_MOVES]
        cdef Chains chains
        cdef State state
        cdef int index
        self.reach(Goal.KILL, 0, (), &state)
        find_chains(&self.engine.graph, &state, &chains)
        for index in range(list_moves(self.engine, &state, &chains, True, nodes, effects) - 1):
            if not state.targets & ~effects[index].removed and not effects[index].suicide:
                return self.engine.graph.point[nodes[index]]
        return None

    def retakes(self, goal, int threats, line, int move):
        """Whether a move after a line spends a ko threat."""
        cdef State state
        self.reach(goal, threats, line, &state)
        return state.ko != 0 and self.engine.graph.point[lowest_bit(state.ko)] == move


cdef int raise_pending() except -1:
    """Raise the exception that a signal handler has left set."""
    return -1
