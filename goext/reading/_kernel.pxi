# The reader's search, compiled twice: by _kernel.pyx for any processor, and by _kernel_avx2.pyx.
#
# Its answer is a pure function of the position, the question and the effort. That rests on three rules.
# 1. What decides a result, or which moves are tried, is marked in a Shadow. What only orders moves is not.
# 2. One side has the burden of proof (the attacker, or the connector), and a budget that its moves spend. More
#    budget never takes a move from it, and the other side's moves do not depend on the budget.
# 3. So a line that repeats a position is of no use to that side, and cutting it short changes no answer.

from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int8_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from goext._cache cimport (
    CLOSED, FREE, MAX_STACKP, OPEN, HashData, Result, move_of, pack_data1, pack_data2, result1_of, result2_of,
    same_question, stackp_of, status_of, table_chain, table_flush, table_open,
)
from goext._persistent cimport Entry, Footprint, store_enter, store_retrieve
from goext.core.platform cimport CHECKED, check, lowest_bit
from goext.core.position cimport (
    BLACK, CELLS, EDGE, EMPTY, NO_POINT, PASS_MOVE, ROWS, STRIDE, WHITE, Position, opponent, step, stone_key,
)
from goext._question cimport (
    ATTACK, BAD_KO, CONNECT, DEFEND, DISCONNECT, FAIL, GOOD_KO, LADDER, UNKNOWN, WIN, Answer, Question, first_mover,
    ko_ban,
)
from goext.core.points cimport (
    PointSet, points_add, points_clear, points_copy, points_count_common, points_cross_with, points_flip, points_has, points_list_common,
    points_raise_bytes, points_unite, points_unite_dilated,
)
from goext.reading._search cimport (
    FIRST_NEW_CHAIN, LONG_LIST, MAX_CANDIDATES, MAX_PLIES, ROOT_MARKS, SHORT_LIST, Chain, Frame, Kernel, Search, Shadow,
    Ways,
)

include "_chains.pxi"
include "_shadow.pxi"
include "_plies.pxi"
include "_budget.pxi"
include "_table.pxi"
include "_branches.pxi"
include "_ladder.pxi"
include "_outlook.pxi"
include "_capture_moves.pxi"
include "_attack.pxi"
include "_defense.pxi"
include "_distance.pxi"
include "_connection.pxi"
include "_read.pxi"

assert sizeof(Frame) % 64 == sizeof(Chain) % 32 == 0, "a vector would straddle two cache lines"

cdef Kernel entry_points = Kernel(load, read)
KERNEL = PyCapsule_New(&entry_points, "goext.reading.Kernel", NULL)
