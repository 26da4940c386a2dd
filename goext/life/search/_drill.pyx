"""What tools/collect_ordering.py needs of the engine: a position that it can play on, describe, and solve afresh."""

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memcpy

from goext.life.search._engine cimport OPEN, Engine, Value, decide, judge, list_moves, play
from goext.life.search._features cimport (
    MOVE_FEATURES, NOTHING, SCENE_FEATURES, Scene, describe_move, describe_scene, has_window, window_feature,
)
from goext.life.search._local cimport MAX_MOVES, WINDOW, Chains, Effect, Graph, Nodes, State, fill_cut_off
from goext.life.search._policy cimport rate_moves
from goext.life.search._search cimport Search, raise_pending
from goext.life.search._siege cimport FEWEST_OUTSKIRTS, besiege


cdef class Drill:
    """A position of a Search, whose cache it empties again and again. Moves are places in `chances`."""

    cdef Search search
    cdef State state
    cdef Chains chains
    cdef uint8_t nodes[MAX_MOVES]
    cdef Effect effects[MAX_MOVES]
    cdef readonly list chances  # empty where a lemma settles the position

    @staticmethod
    def start(Search search not None, goal, int threats):
        cdef State state
        search.reach(goal, threats, (), &state)
        return drill_of(search, &state)

    @property
    def attacking(self):
        return self.state.side == self.search.engine.graph.attacker

    def after(self, Py_ssize_t move):
        cdef State state
        if not 0 <= move < len(self.chances):
            raise IndexError(move)
        play(self.search.engine, &self.state, self.nodes[move], &self.effects[move], &state)
        return drill_of(self.search, &state)

    def besieged(self):
        """This position under siege, or else itself."""
        cdef State state
        if self.chances and besiege(&self.search.engine.graph, &self.state, &self.chains, FEWEST_OUTSKIRTS, &state):
            return drill_of(self.search, &state)
        return self

    def solve(self, unsigned int node_limit):
        """From nothing: whether the side to move wins, or None if the limit came first; its move; and the nodes."""
        cdef Engine* engine = self.search.engine
        cdef Value value
        self.search.cache.purge()
        self.search.forget_precedents()
        engine.stopped, engine.nodes, engine.node_limit = False, 0, node_limit + 1ULL
        value = decide(engine, &self.state)
        if engine.interrupted:
            raise_pending()
        points = [engine.graph.point[self.nodes[move]] for move in range(len(self.chances))]
        wins = None if value.winner == OPEN else value.winner == self.state.side
        return wins, points.index(value.move) if wins and value.move in points else None, engine.nodes

    def features(self):
        """For each move the features of its window, its own and the scene's, as bytes of uint16."""
        cdef const Graph* graph = &self.search.engine.graph
        cdef uint16_t rows[MAX_MOVES][WINDOW + MOVE_FEATURES + SCENE_FEATURES]
        cdef Scene scene
        cdef int move, node, slot, count = len(self.chances)
        if count:
            describe_scene(graph, &self.state, &self.chains, self.search.engine.seeker, &scene)
        for move in range(count):
            node = self.nodes[move]
            for slot in range(WINDOW):
                rows[move][slot] = window_feature(graph, &scene, node, slot) if has_window(graph, node) else NOTHING
            describe_move(graph, &self.state, &scene, node, &self.effects[move], &rows[move][<int>WINDOW])
            memcpy(&rows[move][WINDOW + MOVE_FEATURES], scene.features, sizeof(scene.features))
        return (<char*>rows)[:count * sizeof(rows[0])]


cdef Drill drill_of(Search search, const State* state):
    cdef Drill drill = Drill()
    cdef Engine* engine = search.engine
    cdef float chances[MAX_MOVES]
    cdef Nodes zone
    cdef int count = 0
    drill.search, drill.state = search, state[0]
    if state.targets:
        fill_cut_off(&engine.graph, &drill.state)
    if judge(engine, &drill.state, &drill.chains, &zone) == OPEN:
        count = list_moves(engine, &drill.state, &drill.chains, False, drill.nodes, drill.effects)
        rate_moves(&engine.view, &drill.state, &drill.chains, engine.seeker, count, drill.nodes, drill.effects, chances)
    drill.chances = [chances[move] for move in range(count)]
    return drill
