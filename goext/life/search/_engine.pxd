from libc.stdint cimport int8_t, uint8_t, uint16_t, uint64_t

from goext.life.search._lemmas cimport EYE_MEMO, EyeSpace
from goext.life.search._local cimport MAX_MOVES, PASS_NODE, Chains, Effect, Graph, Nodes, State, bit
from goext.life.search._policy cimport View
from goext.life.search._precedents cimport Shelf
from goext.life.search._table cimport Table
from goext.life.search._zones cimport whole

cdef enum:
    MAX_DEPTH = 250
    OPEN = -1  # in place of a winner
    NO_DEPTH = 255
    SIEGE_MOVE = 2  # in place of a move: the attacker wins the position under siege
    PATH_FILTER = 4096
    SHELVES = 6  # two for each goal


cdef struct Value:
    # What is known of a position, for the side to move there.
    Nodes zone  # of a win
    float proof  # the effort to show that it wins
    float disproof
    int8_t winner
    bint ko_free  # whether the win stands however many threats the loser has
    uint8_t rests_on  # the shallowest depth whose position the win repeats, or NO_DEPTH
    uint16_t plies
    uint16_t move  # as in Graph.point


cdef struct Frame:
    State state
    Chains chains
    Nodes must_play  # moves elsewhere are known to lose
    Nodes skipped  # legal moves that are not listed, as others match them, and those others
    float hope  # the chance that some move wins
    int count
    uint8_t nodes[MAX_MOVES]
    Effect effects[MAX_MOVES]
    Value values[MAX_MOVES]


cdef struct Engine:
    Graph graph
    View view
    Table* table
    Shelf* shelves  # the question's two in `library`, by the side to move
    Shelf library[SHELVES]
    int seeker  # who has to make progress: endless play is a win for the other side
    bint eye_space  # whether that lemma may be used
    bint shortcuts  # whether precedents and sieges may be
    bint unfolding  # whether the root has to be settled by its moves
    bint stopped
    bint interrupted  # by a signal, whose exception is set
    uint64_t nodes
    uint64_t node_limit
    double deadline
    double next_poll
    uint8_t on_path[PATH_FILTER]  # counts of the keys on the path, by their low bits
    EyeSpace memo[EYE_MEMO]
    Frame frames[MAX_DEPTH + 1]


cdef int judge(Engine* engine, const State* state, Chains* chains, Nodes* zone) noexcept nogil
cdef int list_moves(const Engine* engine, const State* state, const Chains* chains, bint every, uint8_t* nodes,
                    Effect* effects) noexcept nogil
cdef void play(const Engine* engine, const State* state, int node, const Effect* effect, State* after) noexcept nogil
cdef Value decide(Engine* engine, const State* state) noexcept nogil
cdef Value unfold(Engine* engine, const State* state) noexcept nogil
cdef void set_lost(const Engine* engine, const Frame* frame, Value* value) noexcept nogil


cdef inline bint is_needed(const Engine* engine, const Frame* frame, int index) noexcept nogil:
    """Whether a move has to be refuted on its own. A pass that starts or ends a wait has."""
    cdef const State* state = &frame.state
    if frame.nodes[index] != PASS_NODE:
        return bit(frame.nodes[index]) & frame.must_play != 0
    return frame.must_play == whole(&engine.graph) or state.waited or (state.side == engine.seeker and not state.ko)
