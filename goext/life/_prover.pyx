"""Writing a proof out in full, with an answer to every legal move of the loser, those that the search skips included.

A proof is a list of positions, the first position first. Each is a flat tuple of moves, each followed by the number of
the position that it leads to, or by LEAF where a lemma settles that. It is empty if the first position is a leaf.
"""

cimport cython
from libc.stdint cimport uint8_t

from goext._position cimport PASS_MOVE
from goext.life._local cimport Chains, Effect, State, fill_cut_off, find_chains, threats_of
from goext.life._policy cimport MAX_MOVES
from goext.life._search cimport OPEN, Engine, Search, Value, decide, judge, list_moves, play, raise_pending
from goext.life._table cimport LocalCache

from goext._errors import LimitError
from goext.life._errors import ProofError
from goext.life._limits import MAX_PROOF_POSITIONS

cdef enum:
    LEAF = -1
    CIRCULAR = -2  # the seeker's win would rest on itself
    FAILED = -3
    MAX_LINE = 600


@cython.internal
cdef class Prover:
    cdef Search search
    cdef Engine* engine
    cdef int winner
    cdef list positions
    cdef dict numbers

    cdef int winning_move(self, const State* state) except -1:
        """The move with which the winner wins, PASS_MOVE if that needs none or it is not to move, or 0 if it loses."""
        cdef Value value
        with nogil:
            value = decide(self.engine, state)
        if self.engine.interrupted:
            raise_pending()
        return 0 if value.winner != self.winner else value.move or PASS_MOVE

    cdef int write(self, State* state, int forced, int depth) except -3:
        cdef uint8_t nodes[MAX_MOVES]
        cdef Effect effects[MAX_MOVES]
        cdef Chains chains
        cdef int number, count
        if state.targets:
            fill_cut_off(&self.engine.graph, state)
        key = state.key ^ <uint8_t>state.threats
        number = self.numbers.get(key, FAILED)
        if number != FAILED:
            return CIRCULAR if self.winner == self.engine.seeker and self.positions[number] is None else number
        if forced:
            find_chains(&self.engine.graph, state, &chains)
        elif judge(self.engine, state, &chains) != OPEN:
            return LEAF
        number = len(self.positions)
        if number == MAX_PROOF_POSITIONS or depth == MAX_LINE:
            raise LimitError(f"the proof has over {MAX_PROOF_POSITIONS:,} positions, or a line of {MAX_LINE} moves")
        self.positions.append(None)
        if not forced:
            self.numbers[key] = number
        count = list_moves(self.engine, state, &chains, True, nodes, effects)
        if state.side == self.winner:
            edges = self.choose(state, count, nodes, effects, forced, depth)
        else:
            edges = self.answer_all(state, count, nodes, effects, depth)
        self.positions[number] = edges or ()
        if edges is None:
            self.numbers.pop(key, None)
            return CIRCULAR
        return number

    cdef tuple choose(self, const State* state, int count, const uint8_t* nodes, const Effect* effects, int forced,
                      int depth):
        cdef int move = forced, index, child, turn
        cdef State after
        if not move and state.waited and threats_of(state.side, state.threats) <= 0:
            move = PASS_MOVE  # which repeats the position before the seeker's pass
        move = move or self.winning_move(state)
        if not move:
            raise ProofError("the solver cannot prove this result")
        for turn in range(1 if forced else 2):  # evictions can make the table's move lead in a circle
            for index in range(count):
                if (self.engine.graph.point[nodes[index]] == move) != turn:
                    play(self.engine, state, nodes[index], &effects[index], &after)
                    if turn == 0 or self.winning_move(&after):
                        child = self.write(&after, 0, depth + 1)
                        if child != CIRCULAR:
                            return self.engine.graph.point[nodes[index]], child
        return None

    cdef tuple answer_all(self, const State* state, int count, const uint8_t* nodes, const Effect* effects, int depth):
        cdef int index, child
        cdef State after
        edges = []
        for index in range(count):
            play(self.engine, state, nodes[index], &effects[index], &after)
            child = self.write(&after, 0, depth + 1)
            if child == CIRCULAR:
                return None
            edges += self.engine.graph.point[nodes[index]], child
        return tuple(edges)


def build_proof(problem, claim, cache_bytes=1 << 30):
    """Search a problem afresh, and return the proof of a Claim."""
    cdef Prover prover = Prover()
    cdef State state
    prover.search = Search(problem, LocalCache(cache_bytes))
    prover.search.reach(claim.goal, claim.threats, (), &state)
    prover.engine = prover.search.engine
    prover.winner = prover.engine.graph.attacker if claim.attacker_wins else prover.engine.graph.defender
    prover.positions, prover.numbers = [], {}
    if prover.write(&state, claim.move or 0, 0) == CIRCULAR:
        raise ProofError("the solver cannot prove this result")
    return prover.positions
