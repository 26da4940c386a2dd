# Precedents: wins that decide other positions too. A win holds wherever the stones agree with it on its zone and
# the winner still has its safe stones, so one proof serves however the exchanges elsewhere were played.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t

from goext.life.search._local cimport Graph, Nodes, State


cdef struct Precedent:
    Nodes zone
    Nodes safe  # the winner's
    Nodes targets
    uint32_t place  # of its position in a Proof
    uint16_t plies
    uint16_t move
    int8_t winner
    int8_t threats  # the fewest that the winner may have, as in State
    uint8_t ko_free
    uint8_t besieged
    uint8_t credit  # how many more times the hand passes over it


cdef struct Shelf:
    # The precedents of one question, with one side to move. All zeros is an empty shelf that holds none.
    Precedent* entries
    uint64_t* rows  # for each pair of nodes, and each way to fill the pair, a bit for every entry that allows it
    int count
    int room
    int most
    int hand  # the next entry to be replaced, once there are `most`


cdef int shelf_size(size_t cache_bytes) noexcept nogil
cdef Precedent* shelf_find(Shelf* shelf, const Graph* graph, const State* state) noexcept nogil
cdef void shelf_add(Shelf* shelf, const Graph* graph, const State* state, Precedent* precedent) noexcept nogil
cdef void shelf_clear(Shelf* shelf) noexcept nogil
cdef void shelf_withdraw(Shelf* shelf, uint32_t first) noexcept nogil
