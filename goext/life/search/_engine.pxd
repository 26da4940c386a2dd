from libc.stdint cimport int8_t, uint8_t, uint16_t

from goext.core.budget cimport Budget
from goext.life.search._lemmas cimport EYE_MEMO, EyeSpace
from goext.life.search._local cimport (
    MAX_MOVES, PASS_SPOT, Chains, Effect, Layout, Spots, State, bit, play_pass, play_spot,
)
from goext.life.search._policy cimport View
from goext.life.search._precedents cimport Precedents
from goext.life.search._table cimport Table
from goext.life.search._zones cimport whole

cdef enum:
    MAX_DEPTH = 250
    OPEN = -1  # in place of a winner
    NO_DEPTH = 255
    FILL_OUTSIDE = 2  # in place of a move: the attacker wins the position with its outside filled
    PATH_FILTER = 4096
    INDEXES = 6  # two for each goal


cdef struct Value:
    # What is known of a position, for the side to move there.
    Spots zone  # of a win
    float proof  # the effort to show that it wins
    float disproof
    int8_t winner
    bint ko_free  # whether the win stands however many threats the loser has
    uint8_t rests_on  # the shallowest depth whose position the win repeats, or NO_DEPTH
    uint16_t plies
    uint16_t move  # as in Layout.point


cdef struct Level:
    # A position on the path of the search, with its moves.
    State state
    Chains chains
    Spots must_play  # moves elsewhere are known to lose
    Spots skipped  # legal moves that are not listed, as others match them, and those others
    float hope  # the chance that some move wins
    int count
    uint8_t spots[MAX_MOVES]
    Effect effects[MAX_MOVES]
    Value values[MAX_MOVES]


cdef struct Parameters:
    # _parameters.py explains them.
    float share, patience, fill_chance, cost_power, least_chance, chance_power, resistance
    int fewest_outside


ctypedef Value (*SearchFunction)(Engine* engine, const State* state, bint by_moves) noexcept nogil


cdef struct Engine:
    SearchFunction search  # of the kernel that suits the processor
    Parameters parameters
    Budget budget
    Layout layout
    View view
    Table* table
    Precedents* precedents  # the question's two in `indexes`, by the side to move
    Precedents indexes[INDEXES]
    int seeker  # who has to make progress: endless play is a win for the other side
    bint eye_space  # whether that lemma may be used
    bint shortcuts  # whether precedents and filling the outside may be
    bint by_moves  # whether the root has to be settled by its moves
    uint8_t on_path[PATH_FILTER]  # counts of the keys on the path, by their low bits
    EyeSpace memo[EYE_MEMO]
    Level levels[MAX_DEPTH + 1]


cdef inline Value decide(Engine* engine, const State* state) noexcept nogil:
    """Search a position until it is settled or the budget ends. The move may be FILL_OUTSIDE."""
    return engine.search(engine, state, False)


cdef inline Value decide_by_moves(Engine* engine, const State* state) noexcept nogil:
    """As `decide`, but settle the position by its moves, which are left in the first level with their values."""
    return engine.search(engine, state, True)


cdef inline void play(const Engine* engine, const State* state, int spot, const Effect* effect,
                      State* after) noexcept nogil:
    if spot == PASS_SPOT:
        play_pass(&engine.layout, state, engine.seeker, after)
    else:
        play_spot(&engine.layout, state, spot, effect, after)


cdef inline bint is_needed(const Engine* engine, const Level* level, int index) noexcept nogil:
    """Whether a move has to be refuted on its own. A pass that starts or ends a wait has."""
    cdef const State* state = &level.state
    if level.spots[index] != PASS_SPOT:
        return bit(level.spots[index]) & level.must_play != 0
    return level.must_play == whole(&engine.layout) or state.waited or (state.side == engine.seeker and not state.ko)
