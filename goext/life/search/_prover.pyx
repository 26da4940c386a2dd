"""Writing out a Proof, with answers to the moves that the search skips too."""

cimport cython
from libc.stdint cimport uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from goext.core.position cimport CELLS, PASS_MOVE
from goext.life.search._engine cimport (
    OPEN, SIEGE_MOVE, Engine, Frame, Value, decide, is_needed, judge, list_moves, play, set_lost, unfold,
)
from goext.life.search._local cimport Nodes, State, bit, fill_cut_off, find_chains, threats_of
from goext.life.search._precedents cimport Precedent, Shelf, shelf_add, shelf_clear, shelf_find, shelf_withdraw
from goext.life.search._search cimport Search, raise_pending
from goext.life.search._siege cimport besiege, siege_zone
from goext.life.search._zones cimport closed, is_idle, whole, zone_before

from goext.life.problem._errors import ProofError
from goext.life.problem._values import Proof

cdef enum:
    MAX_LINE = 600
    PRECEDENTS = 32768  # for each side to move
    NODES_A_POSITION = 8  # that the search may take, of the most that a proof may have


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
    cdef Shelf shelves[2]  # of the positions that have been written

    def __dealloc__(self):
        shelf_clear(&self.shelves[0])
        shelf_clear(&self.shelves[1])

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

    cdef int winning_move(self, const State* state, bint by_moves=False) except -1:
        """The move with which the winner wins, PASS_MOVE if that needs none or it is not to move, or 0 if it loses.

        It may be SIEGE_MOVE, whoever is to move, unless the position is to be settled `by_moves`.
        """
        cdef Value value
        with nogil:
            value = unfold(self.engine, state) if by_moves else decide(self.engine, state)
        if self.engine.interrupted:
            raise_pending()
        if self.engine.stopped:
            raise TooLarge
        return 0 if value.winner != self.winner else value.move or PASS_MOVE

    cdef object write(self, const State* state, int forced, int depth):
        cdef Frame* frame = <Frame*>malloc(sizeof(Frame))
        if frame == NULL:
            raise MemoryError
        try:
            frame.state = state[0]
            return self.write_frame(frame, forced, depth)
        finally:
            free(frame)

    cdef object write_frame(self, Frame* frame, int forced, int depth):
        cdef State* state = &frame.state
        cdef const Precedent* found
        cdef Precedent precedent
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
        found = shelf_find(&self.shelves[state.side], &self.engine.graph, state)
        if found != NULL:
            return found.place
        number = len(self.positions)
        if number == self.most or depth == MAX_LINE:
            raise TooLarge
        self.positions.append(None)
        if not forced:
            self.numbers[key] = number
        position = self.settle(frame, forced, depth + 1)
        if position is None:
            self.forget(number)
            return None
        self.positions[number] = position
        precedent.zone, precedent.place = self.zone_of(number), number
        precedent.winner, precedent.threats = self.winner, state.threats
        shelf_add(&self.shelves[state.side], &self.engine.graph, state, &precedent)
        return number

    cdef int forget(self, Py_ssize_t first) except -1:
        """Take back the positions from one on, which the checker will not meet where they were written."""
        cdef int side
        while self.numbers and self.numbers[next(reversed(self.numbers))] >= first:
            self.numbers.popitem()
        for side in range(2):
            shelf_withdraw(&self.shelves[side], first)
        del self.positions[first:]
        return 0

    cdef tuple settle(self, Frame* frame, int forced, int depth):
        cdef const State* state = &frame.state
        cdef State after
        cdef int move = forced or self.winning_move(state)
        if not move:
            raise ProofError("the solver cannot prove this result")
        if move == SIEGE_MOVE and besiege(&self.engine.graph, state, &frame.chains, 0, &after):
            child = self.write(&after, 0, depth) if after.key != state.key and self.winning_move(&after) else None
            if child is not None:
                zone = siege_zone(&self.engine.graph, state, &frame.chains, &after, self.zone_of(child))
                stage = self.engine.graph.points & ~after.safe[self.winner]
                return self.zone_number(zone), ~self.zone_number(stage), child
        frame.count = list_moves(self.engine, state, &frame.chains, True, frame.nodes, frame.effects)
        if state.side != self.winner:
            return self.answer_all(frame, depth)
        if not forced and state.waited and threats_of(state.side, state.threats) <= 0:
            move = PASS_MOVE  # which repeats the position before the seeker's pass
        return self.choose(frame, self.winning_move(state, True) if move == SIEGE_MOVE else move, forced != 0, depth)

    cdef tuple choose(self, Frame* frame, int move, bint forced, int depth):
        cdef const State* state = &frame.state
        cdef int index, node, turn
        cdef Nodes zone
        cdef State after
        for turn in range(1 if forced else 2):  # evictions can make the table's move lead in a circle
            for index in range(frame.count):
                node = frame.nodes[index]
                if (self.engine.graph.point[node] == move) == turn:
                    continue
                play(self.engine, state, node, &frame.effects[index], &after)
                if turn == 0 or self.winning_move(&after):
                    child = self.write(&after, 0, depth)
                    if child is not None:
                        zone = zone_before(&self.engine.graph, state, &frame.chains, node, &frame.effects[index],
                                           self.zone_of(child), True)
                        zone = closed(&self.engine.graph, state, &frame.chains, self.winner, zone)
                        return self.zone_number(zone), self.engine.graph.point[node], child
        return None

    cdef list idle_first(self, Frame* frame):
        """The order in which to answer the moves: first those that the search shows to stand for others."""
        cdef const Frame* searched = &self.engine.frames[0]
        cdef const Value* value
        cdef Nodes open_points = frame.state.empty
        cdef int index
        idle, places = {}, {frame.nodes[index]: index for index in range(frame.count)}
        self.winning_move(&frame.state, True)
        for index in range(searched.count):
            value = &searched.values[index]
            if value.winner == self.winner and open_points & ~value.zone:
                if is_idle(&frame.state, searched.nodes[index], &searched.effects[index], value.zone):
                    open_points &= value.zone
                    idle[places[searched.nodes[index]]] = True
        return [(index, True) for index in idle] + [(index, False) for index in range(frame.count) if index not in idle]

    cdef bint answer(self, Frame* frame, int index, dict children, int depth) except -1:
        cdef Value* child = &frame.values[index]
        cdef State after
        play(self.engine, &frame.state, frame.nodes[index], &frame.effects[index], &after)
        children[index] = self.write(&after, 0, depth)
        if children[index] is None:
            return False
        child.winner, child.zone = self.winner, self.zone_of(children[index])
        if is_idle(&frame.state, frame.nodes[index], &frame.effects[index], child.zone):
            frame.must_play &= child.zone
        return True

    cdef tuple answer_all(self, Frame* frame, int depth):
        cdef const State* state = &frame.state
        cdef Value value
        cdef int index, last = frame.count - 1  # the pass
        # A wait that the winner can pass back is answered only if the zone is whole anyway, as a repetition's is.
        cdef bint waits = state.side == self.engine.seeker and not state.ko, wanted
        cdef bint futile = waits and threats_of(state.side, state.threats) >= 0
        frame.must_play, frame.skipped, children = whole(&self.engine.graph), 0, {}
        memset(frame.values, 0, sizeof(frame.values))
        for index in range(frame.count):
            frame.values[index].winner = OPEN
        for index, wanted in self.idle_first(frame) if self.zoned else [(n, True) for n in range(frame.count)]:
            if (wanted or is_needed(self.engine, frame, index)) and not (futile and index == last):
                if not self.answer(frame, index, children, depth):
                    return None
        set_lost(self.engine, frame, &value)
        if futile and value.zone == whole(&self.engine.graph) and not self.answer(frame, last, children, depth):
            return None
        position = [self.zone_number(value.zone)]
        for index, reference in children.items():  # with any that proved needless, as others may refer into them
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
    """The Proof of a Claim, or None if it has over `most` positions. Only with `zones` may positions share.

    It changes how the Search works, which must be new and have a cache of its own.
    """
    cdef Prover prover = Prover()
    cdef State state
    search.reach(claim.goal, claim.threats, (), &state)
    search.engine.shortcuts, search.engine.node_limit = zones, search.engine.nodes + NODES_A_POSITION * most
    prover.search, prover.engine, prover.zoned, prover.most = search, search.engine, zones, most
    prover.shelves[0].most = prover.shelves[1].most = PRECEDENTS if zones else 0
    prover.winner = prover.engine.graph.attacker if claim.attacker_wins else prover.engine.graph.defender
    prover.positions, prover.numbers = [], {}
    prover.zones = [whole(&prover.engine.graph)]
    prover.zone_numbers = {prover.zones[0]: 0}
    try:
        root = prover.write(&state, claim.move or 0, 0)
    except TooLarge:
        return None
    if root is None:
        raise ProofError("the solver cannot prove this result")
    return Proof(root, prover.positions, [prover.on_board(zone) for zone in prover.zones])
