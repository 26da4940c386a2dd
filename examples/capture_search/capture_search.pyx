# cython: language_level=3
"""A capture search of one's own, on goext's board, table and budget. It runs without the GIL.

The attacker plays on the string's liberties. The defender extends, captures a neighbour in atari, or passes, and is
safe at four liberties or when the moves run out. That finds ladders and the simplest nets. It overlooks defences such
as a counter-atari or a jump, which goext.Reader tries.
"""

from libc.math cimport INFINITY
from libc.stdint cimport uint16_t, uint32_t

from goext.core.board cimport position_of
from goext.core.budget cimport RUNNING, Budget, budget_init, budget_raise, budget_spend, budget_start
from goext.core.position cimport (
    CELLS, EMPTY, LEGAL, MAX_AREA, NO_POINT, PASS_MOVE, Position, col_of, in_atari, index_of, opponent,
    position_legality, position_liberties, position_play, row_of, step,
)
from goext.core.table cimport (
    CLOSED, MAX_STACKP, Result, Table, move_of, pack_data1, pack_data2, table_allocate, table_free, table_search,
    table_store,
)

from goext import Point

cdef enum:
    SAFE_LIBERTIES = 4
    ATTACK = 0  # the routine, in the table


cdef struct Search:
    Table table
    Budget budget
    int target  # a stone of the string


cdef int attack(Search* search, const Position* position, int depth) noexcept nogil:
    """A move that captures the target within `depth` moves of the attacker's, or NO_POINT."""
    cdef uint16_t liberties[MAX_AREA]
    cdef uint16_t removed[MAX_AREA]
    cdef Position after
    cdef int attacker = opponent(position.color[search.target]), found = NO_POINT, i
    cdef int count = position_liberties(position, search.target, liberties)
    if count >= SAFE_LIBERTIES or count > depth or budget_spend(&search.budget):
        return NO_POINT

    cdef uint32_t question = pack_data1(EMPTY, NO_POINT, ATTACK, search.target, depth)
    cdef const Result* known = table_search(&search.table, position, question, NO_POINT)
    if known != NULL:
        return move_of(known)
    for i in range(count):
        if position_legality(position, liberties[i], attacker) == LEGAL:
            after = position[0]
            position_play(&after, liberties[i], attacker, removed)
            if count == 1 or not can_escape(search, &after, depth - 1):
                found = liberties[i]
                break
    if search.budget.ending == RUNNING:  # a search that was cut short proves nothing
        table_store(&search.table, position, question, pack_data2(CLOSED, 0, 0, found, NO_POINT))
    return found


cdef bint can_escape(Search* search, const Position* position, int depth) noexcept nogil:
    cdef uint16_t moves[CELLS + 4 * MAX_AREA]
    cdef uint16_t removed[MAX_AREA]
    cdef Position after
    cdef int defender = position.color[search.target], stone = search.target, near, direction, i, _
    cdef int count = position_liberties(position, stone, moves)
    for _ in range(position.strings[position.head[stone]].size):
        for direction in range(4):
            near = stone + step(direction)
            if position.color[near] == opponent(defender) and in_atari(&position.strings[position.head[near]]):
                count += position_liberties(position, near, moves + count)
        stone = position.next_stone[stone]
    moves[count] = PASS_MOVE
    for i in range(count + 1):
        if i == count or position_legality(position, moves[i], defender) == LEGAL:
            after = position[0]
            position_play(&after, moves[i], defender, removed)
            if attack(search, &after, depth) == NO_POINT:
                return True
    return False


def capture(board, point, int depth=20, long long node_limit=1_000_000):
    """Return a move that captures the string at `point`, or None. Raises TimeoutError after `node_limit` nodes."""
    cdef Position position = position_of(board)[0]  # a copy, which no other thread can change
    cdef Search search
    cdef int move
    row, col = board.string(point).point
    if not 0 <= depth <= MAX_STACKP:
        raise ValueError(f"depth must be from 0 to {MAX_STACKP}")
    search.target = index_of(row, col)
    budget_init(&search.budget, 1000, NULL)
    budget_start(&search.budget, node_limit, INFINITY)
    table_allocate(&search.table, 4 << 20, 0)
    with nogil:
        move = attack(&search, &position, depth)
        table_free(&search.table)
    budget_raise(&search.budget)  # KeyboardInterrupt, after Ctrl-C
    if search.budget.ending != RUNNING:
        raise TimeoutError(f"no answer within {node_limit:,} nodes")
    return None if move == NO_POINT else Point(row_of(move), col_of(move))
