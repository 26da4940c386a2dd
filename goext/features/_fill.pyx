"""Filling feature planes: positions are copied a block at a time, and each block is worked on without the GIL."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, uint8_t, uint16_t, uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from goext._board cimport Board
from goext.core.budget cimport Budget, budget_check, budget_init, budget_raise, budget_start
from goext.core.platform cimport lowest_bit
from goext.core.position cimport (
    BLACK, CELLS, EMPTY, LEGAL, MAX_AREA, NO_POINT, PASS_MOVE, STRIDE, SUICIDE, SUPERKO, WHITE, Position, col_of,
    in_atari, index_of, opponent, position_legality, row_of, step, turned,
)
from goext._question cimport ATTACK, DEFEND, FAIL, LADDER, UNKNOWN, WIN, Question
from goext.core.benson cimport position_unconditional
from goext.reading._reader cimport Reader

from goext._errors import ArgumentError

cdef enum:
    BLOCK = 16
    RECENT_MOVES = 5

cdef enum:  # in the order of PLANES
    STONES = 0  # black, white
    BLACK_TO_PLAY = 2
    LIBERTIES = 3  # 1, 2, 3, 4 or more
    KO_POINT = 7
    LEGAL_MOVES = 8
    LAST_MOVES = 9
    LADDER_CAUGHT = 14
    LADDER_CAPTURE = 15
    LADDER_ESCAPE = 16
    UNCONDITIONAL = 17  # black, white
    CRITICAL = 19
    DEAD = 20
    UNDECIDED = 21
    PLANE_COUNT = 22


cdef struct Moment:
    # A position, and what the planes need of its board's rules and history.
    Position position
    bint suicide
    bint superko
    uint32_t repeats[32]  # under superko, the points that it forbids, in rows as Position.planes has them
    uint16_t recent[RECENT_MOVES]


cdef int remember(Moment* moment, Board board) except -1:
    cdef Py_ssize_t at = board.history.length
    cdef int count = 0, i, point
    moment.position, moment.suicide = board.position, board.allows_suicide
    moment.superko = board.positional_superko or board.situational_superko
    if moment.superko:
        memset(moment.repeats, 0, sizeof(moment.repeats))
        for i in range(board.position.stone_count[EMPTY]):
            point = board.position.empties[i]
            if board.judge(point, board.position.to_play) == SUPERKO:
                moment.repeats[point >> 5] |= 1U << (point & 31)
    memset(moment.recent, 0, sizeof(moment.recent))
    while at > 0 and count < RECENT_MOVES:
        at -= 1
        moment.recent[count] = board.history.steps[at].move
        count += moment.recent[count] != NO_POINT
    return 0


cdef inline bint is_legal(const Moment* moment, int point) noexcept nogil:
    cdef int legality = position_legality(&moment.position, point, moment.position.to_play)
    if moment.superko and moment.repeats[point >> 5] >> (point & 31) & 1:
        return False
    return legality == LEGAL or (legality == SUICIDE and moment.suicide)


@cython.final
cdef class Filler:
    """Fills the planes numbered `chosen` for boards of one size, turned by a symmetry's code."""

    cdef Reader reader
    cdef Moment* block
    cdef int width, height, area, depth
    cdef int slots[PLANE_COUNT]  # where each plane goes in the output, or -1
    cdef uint8_t* planes[PLANE_COUNT]  # of the position at hand; those not chosen are all `waste`
    cdef uint8_t waste[MAX_AREA]
    cdef uint16_t place[CELLS]  # of each point within a plane

    def __cinit__(self, int width, int height, chosen, int symmetry, Reader reader not None):
        cdef int plane, row, col, point
        Board(width, height)  # checks the size
        self.reader, self.width, self.height, self.area = reader, width, height, width * height
        for plane in range(PLANE_COUNT):
            self.slots[plane] = chosen.index(plane) if plane in chosen else -1
            self.depth = max(self.depth, self.slots[plane] + 1)
            self.planes[plane] = self.waste
        for row in range(height):
            for col in range(width):
                point = turned(index_of(row, col), symmetry, width, height)
                self.place[index_of(row, col)] = row_of(point) * (height if symmetry & 4 else width) + col_of(point)
        self.block = <Moment*>malloc(BLOCK * sizeof(Moment))
        if self.block == NULL:
            raise MemoryError()

    def __dealloc__(self):
        free(self.block)

    def fill(self, boards, uint8_t[:, :, :, ::1] out not None):
        """Write the planes of as many boards from an iterator as `out` has room for."""
        cdef Py_ssize_t done = 0
        cdef int count, i
        cdef Board board
        cdef Budget budget
        budget_init(&budget, 1, NULL)
        budget_start(&budget, INT64_MAX, INFINITY)
        if out.shape[1] != self.depth or out.shape[2] * out.shape[3] != self.area or not self.depth:
            raise ValueError("the array has the wrong shape")
        while done < out.shape[0]:
            count = min(out.shape[0] - done, <Py_ssize_t>BLOCK)
            for i in range(count):
                board = next(boards)
                if board is None or board.position.width != self.width or board.position.height != self.height:
                    raise ArgumentError(f"the boards differ in size: the first is {self.width}x{self.height}")
                remember(&self.block[i], board)
            self.reader.acquire()
            with nogil:
                for i in range(count):
                    self.fill_position(&self.block[i], &out[done + i, 0, 0, 0])
            self.reader.release()
            budget_check(&budget)
            budget_raise(&budget)
            done += count

    cdef inline bint wants(self, int first, int count) noexcept nogil:
        cdef int plane
        for plane in range(first, first + count):
            if self.slots[plane] >= 0:
                return True
        return False

    cdef void fill_position(self, const Moment* moment, uint8_t* out) noexcept nogil:
        cdef const Position* position = &moment.position
        cdef int i
        memset(out, 0, self.depth * self.area)
        for i in range(PLANE_COUNT):
            if self.slots[i] >= 0:
                self.planes[i] = out + self.slots[i] * self.area
        if position.to_play == BLACK:
            memset(self.planes[BLACK_TO_PLAY], 1, self.area)
        if position.ko != NO_POINT:
            self.planes[KO_POINT][self.place[position.ko]] = 1
        for i in range(RECENT_MOVES):
            if moment.recent[i] > PASS_MOVE:
                self.planes[LAST_MOVES + i][self.place[moment.recent[i]]] = 1
        if self.wants(LEGAL_MOVES, 1):
            self.mark_legal_moves(moment)
        if self.wants(UNCONDITIONAL, 2):
            self.mark_unconditional(moment)
        self.mark_strings(moment)

    cdef void mark_legal_moves(self, const Moment* moment) noexcept nogil:
        cdef const Position* position = &moment.position
        cdef uint32_t inside = (1U << (self.width + 1)) - 2, below = 0, here, above, plain, rest
        cdef uint8_t* plane = self.planes[LEGAL_MOVES]
        cdef int row, point
        here = inside & ~(position.planes[0][1] | position.planes[1][1])
        for row in range(1, self.height + 1):
            above = inside & ~(position.planes[0][row + 1] | position.planes[1][row + 1]) if row < self.height else 0
            plain = here & (below | above | here << 1 | here >> 1)  # an empty neighbour rules out suicide and ko
            if moment.superko:
                plain &= ~moment.repeats[row]
            rest = here & ~plain
            while plain:
                plane[self.place[row * STRIDE + lowest_bit(plain)]] = 1
                plain &= plain - 1
            while rest:
                point = row * STRIDE + lowest_bit(rest)
                plane[self.place[point]] = is_legal(moment, point)
                rest &= rest - 1
            below, here = here, above

    cdef void mark_unconditional(self, const Moment* moment) noexcept nogil:
        cdef uint8_t owners[CELLS]
        cdef int row, point
        cdef uint8_t any_owner
        position_unconditional(&moment.position, moment.suicide, owners)
        for row in range(1, self.height + 1):
            any_owner = 0
            for point in range(STRIDE):
                any_owner |= owners[row * STRIDE + point]
            if any_owner:
                for point in range(row * STRIDE + 1, row * STRIDE + self.width + 1):
                    if owners[point]:
                        self.planes[UNCONDITIONAL + owners[point] - BLACK][self.place[point]] = 1

    cdef void mark_strings(self, const Moment* moment) noexcept nogil:
        cdef const Position* position = &moment.position
        cdef bint ladders = self.wants(LADDER_CAUGHT, 3), verdicts = self.wants(CRITICAL, 3)
        cdef uint16_t heads[MAX_AREA]
        cdef int row, point, i, count = 0, liberties, color
        cdef uint32_t stones
        cdef uint16_t found[4]
        for color in range(BLACK, WHITE + 1):
            for row in range(1, self.height + 1):
                stones = position.planes[color - 1][row]
                while stones:
                    point = row * STRIDE + lowest_bit(stones)
                    stones &= stones - 1
                    self.planes[STONES + color - BLACK][self.place[point]] = 1
                    heads[count] = point
                    count += position.head[point] == point
        for i in range(count):
            liberties = few_liberties(position, heads[i], found)
            point = position.strings[heads[i]].lowest
            self.mark_string(position, point, LIBERTIES + liberties - 1)
            if self.reader.interruption is None:
                if ladders and liberties <= 2:
                    self.mark_ladder(moment, point, liberties, found)
                if verdicts:
                    self.mark_verdict(position, point)

    cdef inline void mark_string(self, const Position* position, int point, int plane) noexcept nogil:
        cdef uint8_t* cells = self.planes[plane]
        cdef int _
        for _ in range(position.strings[position.head[point]].size):
            cells[self.place[point]] = 1
            point = position.next_stone[point]

    cdef inline int outcome(self, const Position* position, int routine, int point, int move) noexcept nogil:
        return self.reader.answer(position, Question(routine, point, NO_POINT, move)).outcome

    cdef void mark_ladder(self, const Moment* moment, int point, int count, const uint16_t* liberties) noexcept nogil:
        cdef const Position* position = &moment.position
        cdef int outcome = self.outcome(position, LADDER, point, NO_POINT), i, _, direction, near, stone = point
        cdef bint own = position.color[point] == position.to_play
        cdef uint16_t last[4]
        if outcome == WIN:
            self.mark_string(position, point, LADDER_CAUGHT)
        if count == 2 and not own and outcome == WIN:
            for i in range(2):
                self.try_ladder_move(moment, point, liberties[i], LADDER_CAPTURE, WIN)
        elif count == 1 and own and outcome == FAIL:
            self.try_ladder_move(moment, point, liberties[0], LADDER_ESCAPE, FAIL)
            for _ in range(position.strings[position.head[point]].size):
                for direction in range(4):
                    near = stone + step(direction)
                    if position.color[near] == opponent(position.to_play):
                        if in_atari(&position.strings[position.head[near]]):
                            few_liberties(position, position.head[near], last)
                            self.try_ladder_move(moment, point, last[0], LADDER_ESCAPE, FAIL)
                stone = position.next_stone[stone]

    cdef void try_ladder_move(self, const Moment* moment, int point, int move, int plane, int wanted) noexcept nogil:
        if self.slots[plane] >= 0 and not self.planes[plane][self.place[move]] and is_legal(moment, move):
            self.planes[plane][self.place[move]] = self.outcome(&moment.position, LADDER, point, move) == wanted

    cdef void mark_verdict(self, const Position* position, int point) noexcept nogil:
        cdef int attack = self.outcome(position, ATTACK, point, NO_POINT), defense
        if attack != FAIL:
            defense = self.outcome(position, DEFEND, point, NO_POINT)
            if defense == FAIL:
                self.mark_string(position, point, DEAD)
            else:
                self.mark_string(position, point, UNDECIDED if UNKNOWN in (attack, defense) else CRITICAL)


cdef inline int few_liberties(const Position* position, int head, uint16_t* found) noexcept nogil:
    """List the liberties of a string, but stop at four."""
    cdef int stone = head, count = 0, direction, near
    if position.strings[head].pseudo_liberties > 12:  # one liberty counts four times at most
        return 4
    while True:
        for direction in range(4):
            near = stone + step(direction)
            found[count] = near
            count += ((position.color[near] == EMPTY) & (count < 1 or near != found[0])
                      & (count < 2 or near != found[1]) & (count < 3 or near != found[2]))
            if count == 4:
                return 4
        stone = position.next_stone[stone]
        if stone == head:
            return count
