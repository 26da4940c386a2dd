"""Checking a proof, in the form that _prover describes, against the rules. It searches for nothing."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint64_t

from goext._convert cimport color_object, move_object
from goext._platform cimport mix64
from goext._position cimport CELLS, PASS_MOVE
from goext.life._leaves cimport eye_space_is_too_small, mark_in_play, target_lives
from goext.life._referee cimport FIRST_POOL, MAX_TIES, Referee, Undo, referee_play, referee_start, referee_undo

from goext.life._errors import ProofError
from goext.life._values import Goal

cdef enum:
    LEAF = -1
    MAX_LINE = 700


@cython.internal
cdef class Checker:
    cdef Referee referee
    cdef int winner
    cdef int pools
    cdef bint capture_only
    cdef list proof
    cdef list line
    cdef dict seen  # by number: the key of a position that is being checked or has been
    cdef set unfinished

    cdef int fail(self, str reason) except -1:
        moves = [
            f"{color_object(color)} {'fills an outside liberty' if move >= FIRST_POOL else move_object(move)}"
            for color, move in self.line
        ]
        raise ProofError(f"the proof fails {'after ' + ', '.join(moves) if moves else 'at once'}: {reason}")

    cdef uint64_t position_key(self, const uint8_t* in_play) noexcept:
        cdef const Referee* referee = &self.referee
        cdef uint64_t key = mix64(mix64(referee.turn.targets) + referee.turn.links)
        cdef int index, point
        key = mix64(key + referee.turn.color + 4 * referee.turn.waited + 8 * referee.turn.ko)
        key = mix64(key + referee.turn.threats)
        for index in range(self.pools):
            key = mix64(key + referee.turn.pools[index])
        for index in range(referee.size):
            point = referee.region[index]
            if in_play[point]:
                key = mix64(key + point * 4 + referee.position.color[point])
        return key

    cdef int check_leaf(self) except -1:
        cdef const Referee* referee = &self.referee
        if self.winner == referee.defender:
            if not target_lives(referee):
                self.fail("the target has not escaped, and is not unconditionally alive")
        elif referee.turn.targets and (self.capture_only or not eye_space_is_too_small(referee)):
            self.fail("the target has not been captured, and has eye space or a way out")
        return 0

    cdef int check(self, Py_ssize_t number) except -1:
        cdef uint8_t in_play[CELLS]
        cdef int index, move
        if number == LEAF:
            return self.check_leaf()
        if not 0 <= number < len(self.proof) or len(self.line) > MAX_LINE:
            self.fail("the proof does not go on")
        if not self.referee.turn.targets:
            self.fail("the target has been captured")
        mark_in_play(&self.referee, in_play)
        key = self.position_key(in_play)
        if number in self.seen:
            if self.seen[number] != key:
                self.fail("the proof goes on with another position")
            if number in self.unfinished and self.winner == self.referee.seeker:
                self.fail("the position repeats, and the side that has to make progress has made none")
            return 0
        PyErr_CheckSignals()
        self.seen[number] = key
        self.unfinished.add(number)
        cdef dict answers = dict(zip(self.proof[number][::2], self.proof[number][1::2]))
        if self.referee.turn.color != self.winner:
            for index in range(self.referee.size):
                move = self.referee.region[index]
                if in_play[move]:
                    self.follow(move, answers)
            for index in range(self.pools):
                self.follow(FIRST_POOL + index, answers)
            self.follow(PASS_MOVE, answers)
        elif not answers or not self.follow(next(iter(answers)), answers):
            self.fail("the proof gives the winner no legal move")
        self.unfinished.remove(number)
        return 0

    cdef int follow(self, int move, dict answers) except -1:
        """Check what the proof says of a move. Returns whether the move is legal."""
        cdef Undo undo
        if not referee_play(&self.referee, move, &undo):
            return False
        self.line.append((undo.turn.color, move))
        if move not in answers:
            self.fail("the proof has no answer to this move")
        self.check(answers[move])
        self.line.pop()
        referee_undo(&self.referee, &undo)
        return True


def check_proof(problem, claim, list proof not None):
    """Raise ProofError unless a proof shows a Claim about a Problem."""
    cdef Checker checker = Checker()
    defender, attacker = problem.defender, problem.defender.opponent
    referee_start(&checker.referee, problem, defender if claim.goal is Goal.LIVE else attacker, claim.threats)
    checker.winner = attacker if claim.attacker_wins else defender
    checker.pools = min(len(problem.pools), <int>MAX_TIES)
    checker.capture_only = claim.goal is Goal.CAPTURE
    checker.proof, checker.line, checker.seen, checker.unfinished = proof, [], {}, set()
    if claim.move is not None and not (proof and proof[0][:1] == (claim.move,)):
        checker.fail("it does not start with the solution's move")
    checker.check(0 if proof else LEAF)
