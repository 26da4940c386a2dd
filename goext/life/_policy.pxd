# Move ordering: a small network that gives each move its chance of being the one that wins.
# It steers the search and has no say in any result.

from libc.stdint cimport int16_t, uint8_t, uint16_t

from goext.life._local cimport Chains, Effect, Graph, Nodes, State


cdef extern from "_layers.h" nogil:
    enum:
        HIDDEN "GOEXT_HIDDEN"
        POOLED "GOEXT_POOLED"
    float rough_exp2 "goext_rough_exp2"(float power)
    float rough_log2 "goext_rough_log2"(float number)

cdef enum:
    SHADES = 16  # what one point of a window can show
    FEATURES = 512
    MOVE_FEATURES = 26  # that hold for one move
    SCENE_FEATURES = 5  # that hold for one position
    MAX_MOVES = 65


cdef struct Network:
    int16_t rows[FEATURES][HIDDEN]  # a move's hidden layer is the sum of its features' rows
    int16_t choice[HIDDEN]  # from there to the move's logit
    float pooling[HIDDEN][POOLED]  # from the sum of all moves' layers...
    float pooled_bias[POOLED]
    float despair[POOLED]  # ...to the logit of "no move wins"


cdef struct Scene:
    uint8_t shades[68]  # by entry of a window
    uint16_t features[SCENE_FEATURES]
    Nodes target
    Nodes by_last[3]  # the nodes one, two and three steps from the last move


cdef void write_features(const Graph* graph, const State* state, const Chains* chains, int seeker, int node,
                         const Effect* effect, uint16_t* features) noexcept nogil
cdef void rate_moves(const Graph* graph, const State* state, const Chains* chains, int seeker, int count,
                     const uint8_t* nodes, const Effect* effects, float* chances) noexcept nogil
