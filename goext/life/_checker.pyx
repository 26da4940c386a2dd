"""Checking a Proof against the rules. It searches for nothing."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint64_t

from goext._convert cimport color_object, move_object
from goext._platform cimport mix64
from goext._position cimport CELLS, PASS_MOVE
from goext.life._leaves cimport eye_space_is_too_small, mark_in_play, target_lives
from goext.life._referee cimport FIRST_POOL, MAX_TIES, Referee, Undo, holds, referee_play, referee_start, referee_undo
from goext.life._relevance cimport (
    contains, covers_effect, covers_joined, is_closed, is_idle, is_point, is_whole, joins, stays_illegal,
)

from goext.life._errors import ProofError
from goext.life._values import Goal

cdef enum:
    MAX_LINE = 700


@cython.internal
cdef class Checker:
    cdef Referee referee
    cdef int winner
    cdef int pools
    cdef bint capture_only
    cdef list positions
    cdef list zones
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

    cdef const uint8_t* zone_of(self, Py_ssize_t reference) except NULL:
        if reference >= len(self.positions) or (reference >= 0 and not self.positions[reference]):
            self.fail("the proof does not go on")
        cdef Py_ssize_t number = ~reference if reference < 0 else self.positions[reference][0]
        if not 0 <= number < len(self.zones) or len(<bytes?>self.zones[number]) != CELLS // 8:
            self.fail("the proof has no zone here")
        return <const uint8_t*><const char*>self.zones[number]

    cdef int check_leaf(self, const uint8_t* zone) except -1:
        cdef const Referee* referee = &self.referee
        if self.winner == referee.defender:
            if not target_lives(referee, zone):
                self.fail("the target has not escaped, and is not unconditionally alive")
        elif referee.turn.targets and (self.capture_only or not eye_space_is_too_small(referee, zone)):
            self.fail("the target has not been captured, and has eye space or a way out")
        return 0

    cdef int check(self, Py_ssize_t reference) except -1:
        cdef uint8_t in_play[CELLS]
        cdef const uint8_t* zone = self.zone_of(reference)
        if not is_closed(&self.referee, zone):
            self.fail("a chain in the zone can be captured from outside it")
        if reference < 0:
            return self.check_leaf(zone)
        if not self.referee.turn.targets or len(self.line) > MAX_LINE:
            self.fail("the line is too long" if self.referee.turn.targets else "the target has been captured")
        mark_in_play(&self.referee, in_play)
        key = self.position_key(in_play)
        if reference in self.seen:
            if self.seen[reference] != key:
                self.fail("the proof goes on with another position")
            if reference in self.unfinished and self.winner == self.referee.seeker:
                self.fail("the position repeats, and the side that has to make progress has made none")
            return 0
        PyErr_CheckSignals()
        self.seen[reference] = key
        self.unfinished.add(reference)
        if self.referee.turn.ko and not holds(zone, self.referee.turn.ko):
            self.fail("the zone leaves out the ko")
        cdef dict answers = dict(zip(self.positions[reference][1::2], self.positions[reference][2::2]))
        if self.referee.turn.color != self.winner:
            self.check_replies(zone, answers, in_play)
        elif not answers or not self.follow(next(iter(answers)), zone, answers):
            self.fail("the proof gives the winner no legal move")
        self.unfinished.remove(reference)
        return 0

    cdef int check_replies(self, const uint8_t* zone, dict answers, uint8_t* must_play) except -1:
        """Every reply needs an answer of its own, unless it is outside the zone of an answer to an idle move."""
        cdef const Referee* referee = &self.referee
        cdef const uint8_t* after
        cdef int index, move, point
        cdef bint pass_is_covered = False
        for move in answers:
            after = self.zone_of(answers[move])
            if not is_whole(referee, after) and is_idle(&self.referee, move, after):
                self.follow(move, zone, answers)
                pass_is_covered = True
                for index in range(referee.size):
                    must_play[referee.region[index]] &= holds(after, referee.region[index])
        for index in range(referee.size):
            point = referee.region[index]
            if must_play[point] and not holds(zone, point):
                self.fail(f"the zone leaves out {move_object(point)}")
            if must_play[point] and not self.follow(point, zone, answers) and not stays_illegal(referee, point, zone):
                self.fail(f"a change outside the zone could make {move_object(point)} legal")
        for index in range(self.pools):
            self.follow(FIRST_POOL + index, zone, answers)
        if not pass_is_covered or referee.turn.waited or (referee.turn.color == referee.seeker and not referee.turn.ko):
            self.follow(PASS_MOVE, zone, answers)
        return 0

    cdef int follow(self, int move, const uint8_t* zone, dict answers) except -1:
        """Check what the proof says of a move. Returns whether the move is legal."""
        cdef Undo undo
        cdef bint whole = is_whole(&self.referee, zone), matters = False, covered = True
        cdef const uint8_t* after = self.zone_of(answers[move]) if move in answers else zone
        if not whole and is_point(&self.referee, move):
            matters = self.referee.turn.color == self.winner or joins(&self.referee, move, after)
            covered = covers_joined(&self.referee, move, zone)
        if not referee_play(&self.referee, move, &undo):
            return False
        self.line.append((undo.turn.color, move))
        if move not in answers:
            self.fail("the proof has no answer to this move")
        if not whole and not (contains(zone, after) and (
                not (matters or undo.count) or (covered and covers_effect(&self.referee, &undo, zone)))):
            self.fail("a change outside the zone could change what this move does")
        self.check(answers[move])
        self.line.pop()
        referee_undo(&self.referee, &undo)
        return True


def check_proof(problem, claim, proof):
    """Raise ProofError unless a Proof shows a Claim about a Problem."""
    cdef Checker checker = Checker()
    defender, attacker = problem.defender, problem.defender.opponent
    referee_start(&checker.referee, problem, defender if claim.goal is Goal.LIVE else attacker, claim.threats)
    checker.winner = attacker if claim.attacker_wins else defender
    checker.pools = min(len(problem.pools), <int>MAX_TIES)
    checker.capture_only = claim.goal is Goal.CAPTURE
    checker.positions, checker.zones = proof.positions, proof.zones
    checker.line, checker.seen, checker.unfinished = [], {}, set()
    if claim.move is not None and (proof.root < 0 or proof.positions[proof.root][1:2] != (claim.move,)):
        checker.fail("it does not start with the solution's move")
    checker.check(proof.root)
