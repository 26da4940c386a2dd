"""Writing out a Proof, with answers to the moves that the search skips too."""

cimport cython
from libc.stdint cimport uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from goext._position cimport CELLS, PASS_MOVE
from goext.life._engine cimport OPEN, Engine, Frame, Value, decide, is_needed, judge, list_moves, play, set_lost
from goext.life._local cimport Effect, Nodes, State, bit, fill_cut_off, find_chains, threats_of
from goext.life._search cimport Search, raise_pending
from goext.life._table cimport BOUNDS, Entry, table_find
from goext.life._zones cimport closed, is_idle, whole, zone_before

from goext.life._errors import ProofError
from goext.life._values import Proof

cdef enum:
    MAX_LINE = 600


class TooLarge(Exception):
    pass


@cython.internal
cdef class Prover:
    # The methods that write a position return a reference to it, or None if the seeker's win would rest on itself.
    cdef Search search
    cdef Engine* engine
    cdef int winner
    cdef bint zoned
    cdef Py_ssize_t most
    cdef list positions  # None while one is being written
    cdef dict numbers  # of the positions, by key
    cdef list zones
    cdef dict zone_numbers

    cdef Py_ssize_t zone_number(self, Nodes zone) except -1:
        if not self.zoned:
            return 0
        if zone not in self.zone_numbers:
            self.zone_numbers[zone] = len(self.zones)
            self.zones.append(zone)
        return self.zone_numbers[zone]

    cdef Nodes zone_of(self, Py_ssize_t reference) except? 0:
        if reference < 0:
            return self.zones[~reference]
        return self.zones[self.positions[reference][0] if self.positions[reference] else 0]

    cdef int winning_move(self, const State* state) except -1:
        """The move with which the winner wins, PASS_MOVE if that needs none or it is not to move, or 0 if it loses."""
        cdef Value value
        with nogil:
            value = decide(self.engine, state)
        if self.engine.interrupted:
            raise_pending()
        return 0 if value.winner != self.winner else value.move or PASS_MOVE

    cdef object write(self, const State* before, int node, const Effect* effect, int depth):
        cdef Frame* frame = <Frame*>malloc(sizeof(Frame))
        if frame == NULL:
            raise MemoryError
        try:
            play(self.engine, before, node, effect, &frame.state)
            return self.write_frame(frame, 0, depth + 1)
        finally:
            free(frame)

    cdef object write_frame(self, Frame* frame, int forced, int depth):
        cdef State* state = &frame.state
        cdef Nodes zone
        if state.targets:
            fill_cut_off(&self.engine.graph, state)
        key = state.key ^ <uint8_t>state.threats
        number = self.numbers.get(key)
        if number is not None:
            return None if self.winner == self.engine.seeker and self.positions[number] is None else number
        if forced:
            find_chains(&self.engine.graph, state, &frame.chains)
        elif judge(self.engine, state, &frame.chains, &zone) != OPEN:
            return ~self.zone_number(zone)
        number = len(self.positions)
        if number == self.most or depth == MAX_LINE:
            raise TooLarge
        self.positions.append(None)
        if not forced:
            self.numbers[key] = number
        frame.count = list_moves(self.engine, state, &frame.chains, True, frame.nodes, frame.effects)
        position = self.choose(frame, forced, depth) if state.side == self.winner else self.answer_all(frame, depth)
        self.positions[number] = position or ()
        if position is None:
            self.numbers.pop(key, None)
            return None
        return number

    cdef tuple choose(self, Frame* frame, int forced, int depth):
        cdef const State* state = &frame.state
        cdef int move = forced, index, node, turn
        cdef Nodes zone
        cdef State after
        if not move and state.waited and threats_of(state.side, state.threats) <= 0:
            move = PASS_MOVE  # which repeats the position before the seeker's pass
        move = move or self.winning_move(state)
        if not move:
            raise ProofError("the solver cannot prove this result")
        for turn in range(1 if forced else 2):  # evictions can make the table's move lead in a circle
            for index in range(frame.count):
                node = frame.nodes[index]
                if (self.engine.graph.point[node] == move) == turn:
                    continue
                play(self.engine, state, node, &frame.effects[index], &after)
                if turn == 0 or self.winning_move(&after):
                    child = self.write(state, node, &frame.effects[index], depth)
                    if child is not None:
                        zone = zone_before(&self.engine.graph, state, &frame.chains, node, &frame.effects[index],
                                           self.zone_of(child), True)
                        return self.zone_number(closed(&frame.chains, zone, 0, 0)), self.engine.graph.point[node], child
        return None

    cdef list idle_first(self, Frame* frame):
        """The order in which to answer the moves: first those that the table shows to stand for others."""
        cdef const Entry* entry
        cdef State after
        cdef Nodes open_points = frame.state.empty
        cdef int index
        idle = {}
        self.winning_move(&frame.state)
        for index in range(frame.count):
            play(self.engine, &frame.state, frame.nodes[index], &frame.effects[index], &after)
            entry = table_find(self.engine.table, after.key, after.threats)
            if entry != NULL and entry.kind >= BOUNDS and open_points & ~entry.zone:
                if is_idle(&frame.state, frame.nodes[index], &frame.effects[index], entry.zone):
                    open_points &= entry.zone
                    idle[index] = True
        return [(index, True) for index in idle] + [(index, False) for index in range(frame.count) if index not in idle]

    cdef tuple answer_all(self, Frame* frame, int depth):
        cdef const State* state = &frame.state
        cdef Value value
        cdef Value* child
        cdef int index, node
        cdef bint wanted
        frame.must_play, frame.skipped, children = whole(&self.engine.graph), 0, {}
        memset(frame.values, 0, sizeof(frame.values))
        for index in range(frame.count):
            frame.values[index].winner = OPEN
        for index, wanted in self.idle_first(frame) if self.zoned else [(n, True) for n in range(frame.count)]:
            node = frame.nodes[index]
            if wanted or is_needed(self.engine, frame, index):
                children[index] = self.write(state, node, &frame.effects[index], depth)
                if children[index] is None:
                    return None
                child = &frame.values[index]
                child.winner, child.zone = self.winner, self.zone_of(children[index])
                if is_idle(state, node, &frame.effects[index], child.zone):
                    frame.must_play &= child.zone
        set_lost(self.engine, frame, &value)
        position = [self.zone_number(value.zone)]
        for index, reference in children.items():
            child = &frame.values[index]
            if is_needed(self.engine, frame, index) or (not child.zone & ~value.zone and is_idle(
                    state, frame.nodes[index], &frame.effects[index], child.zone)):
                position += self.engine.graph.point[frame.nodes[index]], reference
        return tuple(position)

    cdef bytes on_board(self, Nodes zone):
        cdef int node
        mask, core = 0, self.search.problem.core
        for node in range(self.engine.graph.size):
            if zone & self.engine.graph.points & bit(node):
                point = (<object>1) << self.engine.graph.point[node]
                mask |= core if point & core else point
        return mask.to_bytes(CELLS // 8, "little")


def build_proof(Search search not None, claim, bint zones, Py_ssize_t most):
    """The Proof of a Claim, or None if it has over `most` positions. Only with `zones` may replies share."""
    cdef Prover prover = Prover()
    cdef Frame frame
    search.reach(claim.goal, claim.threats, (), &frame.state)
    prover.search, prover.engine, prover.zoned, prover.most = search, search.engine, zones, most
    prover.winner = prover.engine.graph.attacker if claim.attacker_wins else prover.engine.graph.defender
    prover.positions, prover.numbers = [], {}
    prover.zones = [whole(&prover.engine.graph)]
    prover.zone_numbers = {prover.zones[0]: 0}
    try:
        root = prover.write_frame(&frame, claim.move or 0, 0)
    except TooLarge:
        return None
    if root is None:
        raise ProofError("the solver cannot prove this result")
    return Proof(root, prover.positions, [prover.on_board(zone) for zone in prover.zones])
