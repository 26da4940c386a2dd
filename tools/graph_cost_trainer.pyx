# cython: cdivision=True
"""The inner loop of train_graph_costs.py.

Each position's target is the cost that the prover would work out from the guesses for its children. Games start from a
few random moves, on boards of several sizes and with many komis; no empty board is ever learnt from.
"""

cimport cython
from libc.math cimport exp2f, fabsf, log2f, logf
from libc.stdint cimport uint16_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from goext.core.platform cimport mix64
from goext.graph._bitboard cimport Grid, area_lead, count, lowest_point
from goext.graph._go_board cimport GoBoard, is_won
from goext.graph._go_state cimport Go, after_stone, open_points, stones_of
from goext.graph._parameters cimport ProverParameters, parameters
from goext.graph._records cimport BLACK, WHITE
from goext.graph._static_wins cimport SafeArea, safe_area
from goext.graph.prover._costs cimport (
    FIRST, INPUTS, MOST_BITS, OUTPUT_BITS, SECOND, CostNetwork, CostWeights, Inputs, guess_bits, list_inputs,
    run_layers,
)
from goext.graph.prover._task cimport MAX_MOVES, is_lost

SIZES = [(5, 5)] * 8 + [(4, 5), (4, 5), (4, 4), (5, 6), (5, 6), (4, 6), (3, 7), (4, 7)]

cdef enum:
    KEPT = 200_000  # recent positions, from which each new one makes REPLAYS be learnt
    REPLAYS = 4
    MAX_ACTIVE = 108

cdef float RATE = 0.008
cdef ProverParameters FITTED = parameters().prover


cdef struct Sample:
    uint16_t active[MAX_ACTIVE]
    int count
    bint attacks
    float bits


cdef inline bint count_wins(GoBoard board, const Go* go, int attacker) noexcept nogil:
    """Whether the attacker would win if the game ended now."""
    cdef int lead = area_lead(&board.grid, stones_of(go, BLACK), stones_of(go, WHITE))
    return lead > board.komi if attacker == BLACK else lead < board.komi


cdef inline int list_children(GoBoard board, const Go* go, int attacker, Go* children) noexcept nogil:
    cdef uint64_t points = open_points(&board.grid, go)
    cdef int moves = 0
    while points:
        children[moves] = after_stone(&board.grid, go, lowest_point(points))
        points &= points - 1
        moves += 1
    if count_wins(board, go, attacker) == (go.to_play == attacker):
        children[moves] = Go(go.other, go.own, 3 - go.to_play, 0, 0)
        moves += 1
    return moves


@cython.final
cdef class Trainer:
    cdef CostNetwork network
    cdef GoBoard board
    cdef Sample* samples
    cdef uint64_t dice, seen, total
    cdef double error

    def __cinit__(self, uint64_t positions, uint64_t seed, start=None):
        self.network, self.total, self.dice = CostNetwork(start), positions, mix64(seed)
        self.samples = <Sample*>calloc(KEPT, sizeof(Sample))
        if self.samples == NULL:
            raise MemoryError
        if start is not None:
            return
        cdef CostWeights* weights = &self.network.weights
        for row in range(INPUTS):
            for unit in range(FIRST):
                weights.first[row][unit] = 0.1 * (self.uniform() - 0.48)
        for side in range(2):
            weights.last_bias[side] = 1
            for unit in range(SECOND):
                weights.last[side][unit], weights.second_bias[side][unit] = 0.3 if unit % 2 else -0.3, 0.1
                for row in range(FIRST):
                    weights.second[side][row][unit] = 0.45 * (self.uniform() - 0.5)

    def __dealloc__(self):
        free(self.samples)

    cdef int below(self, int limit) noexcept:
        self.dice += 1
        return mix64(self.dice) % limit

    cdef float uniform(self) noexcept:
        return (self.below(1 << 23) + 0.5) / (1 << 23)

    def train(self):
        reported = 0
        while self.seen < self.total:
            width, height = SIZES[self.below(len(SIZES))]
            area = width * height
            komi = area - 0.5 if self.below(3) else self.below(2 * area) - area + 0.5
            self.board = GoBoard(width, height, komi)
            for _ in range(32):
                self.play_game()
            if self.seen >= reported + self.total // 10:
                print(f"{self.seen:,} positions: off by {self.error / REPLAYS / (self.seen - reported):.3f} bits",
                      flush=True)
                reported, self.error = self.seen, 0
        return self.network

    cdef void play_game(self) noexcept:
        """Black is the attacker."""
        cdef const Grid* grid = &self.board.grid
        cdef Go go = Go(0, 0, BLACK if self.below(8) else WHITE, 0, 0)
        cdef uint64_t points
        for _ in range(1 + self.below(4)):
            points = open_points(grid, &go) & (grid.inner if go.to_play == BLACK and self.below(4) else grid.full)
            for _ in range(self.below(max(count(points), 1))):
                points &= points - 1
            go = after_stone(grid, &go, lowest_point(points))
        for _ in range(80):
            if not self.learn_and_move(&go):
                break

    cdef float cost_of(self, const Go* go, SafeArea defenders) noexcept:
        cdef SafeArea attackers = safe_area(&self.board.grid, stones_of(go, BLACK))
        if is_won(self.board, attackers, BLACK):
            return 1
        if go.to_play == BLACK:
            defenders = safe_area(&self.board.grid, go.other)
        if is_lost(self.board, defenders, BLACK):
            return exp2f(MOST_BITS)
        return exp2f(guess_bits(self.network, self.board, go, BLACK, attackers, defenders))

    cdef bint learn_and_move(self, Go* go) noexcept:
        cdef const Grid* grid = &self.board.grid
        cdef SafeArea attackers = safe_area(grid, stones_of(go, BLACK))
        cdef SafeArea defenders = safe_area(grid, stones_of(go, WHITE))
        cdef Go children[MAX_MOVES]
        cdef float costs[MAX_MOVES]
        cdef float least = exp2f(MOST_BITS), largest = 1, total = 0, temperature
        cdef bint attacks = go.to_play == BLACK
        if is_won(self.board, attackers, BLACK) or is_lost(self.board, defenders, BLACK):
            return False
        cdef int index, moves = list_children(self.board, go, BLACK, children)
        for index in range(moves):
            costs[index] = self.cost_of(&children[index], defenders)
            least, largest, total = min(least, costs[index]), max(largest, costs[index]), total + costs[index]
        total = least * FITTED.move_cost if attacks else largest + FITTED.overlap * max(total - largest, 0)
        cdef float bits = min(log2f(total), MOST_BITS)
        self.remember(go, attackers, defenders, bits)
        if not moves or (bits > MOST_BITS - 6 and not self.below(4)):
            return False
        temperature = 6 if not self.below(8) else 0.5 if attacks else 1.2
        go[0] = children[self.draw(costs, moves, -temperature if attacks else temperature)]
        return True

    cdef int draw(self, const float* costs, int choices, float temperature) noexcept:
        """A dear choice is likelier, or below zero a cheap one."""
        cdef float score, best = -1e30
        cdef int index, chosen = 0
        for index in range(choices):
            score = log2f(costs[index]) / temperature - logf(-logf(self.uniform()))
            if score > best:
                best, chosen = score, index
        return chosen

    cdef void remember(self, const Go* go, SafeArea attackers, SafeArea defenders, float bits) noexcept:
        cdef Sample* sample = &self.samples[self.seen % KEPT]
        cdef Inputs inputs
        list_inputs(self.network, self.board, go, BLACK, attackers, defenders, &inputs)
        memcpy(sample.active, inputs.active, sizeof(sample.active))
        sample.count, sample.attacks, sample.bits = min(inputs.count, MAX_ACTIVE), go.to_play == BLACK, bits
        self.seen += 1
        for _ in range(REPLAYS):
            sample = &self.samples[self.below(min(self.seen, <uint64_t>KEPT))]
            self.descend(sample, RATE * (1.02 - min(<double>self.seen / self.total, 1)))

    cdef void descend(self, const Sample* sample, float rate) noexcept:
        cdef CostWeights* weights = &self.network.weights
        cdef float first[FIRST]
        cdef float second[SECOND]
        cdef float first_step[FIRST]
        cdef float second_step[SECOND]
        cdef float* row
        cdef int side = sample.attacks, unit, index
        cdef float miss = run_layers(weights, sample.active, sample.count, side, first, second) - sample.bits, total
        if miss > 0 and sample.bits >= MOST_BITS - 0.01:
            return
        self.error += fabsf(miss)
        miss = rate * min(max(miss / OUTPUT_BITS, -0.5), 0.5)
        weights.last_bias[side] -= miss
        for unit in range(SECOND):
            second_step[unit] = miss * weights.last[side][unit] if second[unit] > 0 else 0
            weights.last[side][unit] -= miss * second[unit] / 4
            weights.second_bias[side][unit] -= second_step[unit]
        for index in range(FIRST):
            row, total = weights.second[side][index], 0
            if first[index] > 0:
                for unit in range(SECOND):
                    total += second_step[unit] * row[unit]
                for unit in range(SECOND):
                    row[unit] -= second_step[unit] * (first[index] / 2)
            first_step[index] = total
        for index in range(sample.count):
            row = weights.first[sample.active[index]]
            for unit in range(FIRST):
                row[unit] -= first_step[unit]
