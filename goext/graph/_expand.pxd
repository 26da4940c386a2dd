from libc.stdint cimport uint64_t

from goext.graph._records cimport Record
from goext.graph._rules cimport Rules, Sketch
from goext.graph._store cimport Store


cdef struct Opened:
    # A normal node, with its extent as it was when its bounds were checked
    uint64_t id
    Record* node
    uint64_t* slots
    int moves


cdef int open_node(Store store, uint64_t id, Opened* opened) except -1 nogil
cdef int play_moves(Store store, Rules rules, const Opened* parent) except -1 nogil
cdef uint64_t find_node(Store store, Rules rules, const Sketch* sketch, int* transformation) except? 1 nogil
cdef int link_move(Store store, const Opened* parent, int move, uint64_t id, int transformation) except -1 nogil
cdef uint64_t expand(
    Store store, Rules rules, const Opened* parent, int move, Sketch* sketch, bint static_wins
) except 0 nogil
