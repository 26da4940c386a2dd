from libc.stdint cimport int8_t, uint8_t, uint16_t, uint64_t

from goext.life._lemmas cimport EYE_MEMO, EyeSpace
from goext.life._local cimport Chains, Effect, Graph, State
from goext.life._policy cimport MAX_MOVES
from goext.life._table cimport LocalCache, Table

cdef enum:
    MAX_DEPTH = 250
    OPEN = -1  # in place of a winner
    PATH_FILTER = 4096


cdef struct Value:
    # What is known of a position, for the side to move there.
    float proof  # the effort to show that it wins
    float disproof
    int8_t winner
    bint ko_free  # whether the win stands however many threats the loser has
    uint8_t rests_on  # the shallowest depth whose position the win repeats, or 255
    uint16_t plies
    uint16_t move  # as in Graph.point


cdef struct Frame:
    State state
    int count
    uint8_t nodes[MAX_MOVES]
    Effect effects[MAX_MOVES]
    Value values[MAX_MOVES]


cdef struct Engine:
    Graph graph
    Table* table
    int seeker  # who has to make progress: endless play is a win for the other side
    bint eye_space  # whether that lemma may be used
    bint stopped
    bint interrupted  # by a signal, whose exception is set
    uint64_t nodes
    uint64_t node_limit
    double deadline
    double next_poll
    uint8_t on_path[PATH_FILTER]  # counts of the keys on the path, by their low bits
    EyeSpace memo[EYE_MEMO]
    Frame frames[MAX_DEPTH + 1]


cdef class Search:
    cdef Engine* engine
    cdef State root
    cdef LocalCache cache
    cdef object problem

    cdef int reach(self, object goal, int threats, object line, State* state) except -1


cdef int judge(Engine* engine, const State* state, Chains* chains) noexcept nogil
cdef int list_moves(const Engine* engine, const State* state, const Chains* chains, bint every, uint8_t* nodes,
                    Effect* effects) noexcept nogil
cdef void play(const Engine* engine, const State* state, int node, const Effect* effect, State* after) noexcept nogil
cdef Value decide(Engine* engine, const State* state) noexcept nogil
cdef int raise_pending() except -1
