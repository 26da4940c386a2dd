# Move ordering: a small network that gives each move its chance of being the quickest win, and guesses what the
# position will cost to solve. It steers the search and has no say in any result.

from libc.stdint cimport int16_t, uint8_t, uint16_t

from goext.life.search._local cimport MAX_MOVES, WINDOW, Chains, Effect, Graph, State


cdef extern from "_layers.h" nogil:
    enum:
        FIRST "GOEXT_FIRST"
    float rough_exp2 "goext_rough_exp2"(float power)
    float rough_log2 "goext_rough_log2"(float number)


cdef struct View:
    # The windows of one graph. What they show beyond its nodes never changes, and is summed up once.
    const Graph* graph
    int16_t fixed[2][MAX_MOVES][FIRST]  # for the defender and the attacker
    uint8_t count[MAX_MOVES]  # of the nodes in a window
    uint8_t nodes[MAX_MOVES][WINDOW]
    uint16_t features[MAX_MOVES][WINDOW]  # the first of each one's slot


cdef void view_build(View* view, const Graph* graph) noexcept nogil
cdef float rate_moves(const View* view, const State* state, const Chains* chains, int seeker, int count,
                      const uint8_t* nodes, const Effect* effects, float* chances) noexcept nogil
