# One game of a batch: a State that is played forwards without the GIL, with the log that superko needs.
#
# A move that is no suicide adds one stone to its player's, whatever it captures. So it can repeat only a position in
# which that player had one stone more than now, and the difference of the checksums says where that stone is. The log
# is chained by each colour's count of stones, and superko costs a walk along one chain, not a look-up for each move.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from goext._board cimport Board
from goext.core.position cimport MAX_AREA
from goext.features._state cimport State


cdef struct Setting:
    # What the games of a batch share.
    bint suicide
    bint positional_superko
    bint situational_superko
    bint counts_territory
    int move_limit


cdef struct Entry:
    # A step, and the position from which it was made. The pairs are by colour.
    uint64_t stone_hash
    uint32_t checksum[2]
    int32_t earlier[2]  # the last entry before it with the same count, or -1
    uint16_t count[2]
    uint16_t move  # NO_POINT for a setup
    uint8_t color


cdef struct Progress:
    int length  # of the log
    int inherited  # how many of its entries are the history of the Board that the game was set from
    int moves
    int passes  # in a row, up to now
    bint finished
    int prisoners[3]  # by the colour that took them
    uint32_t checksum[3]  # by colour, as in Past


cdef struct Game:
    # All zero is a game that `game_load` or `game_copy` may fill.
    Entry* log
    int capacity
    Progress progress
    State state
    int32_t latest[MAX_AREA + 2][2]  # by count and colour: the last entry with it, or -1


cdef bint game_reserve(Game* game, int entries) noexcept nogil  # make room in the log; false if there is no memory
cdef int game_load(Game* game, const Setting* setting, Board board) except -1
cdef void game_copy(Game* game, const Game* source) noexcept nogil  # the log must have room
cdef void game_play(Game* game, const Setting* setting, int move) noexcept nogil  # a legal move; the log must have room
cdef int game_lead(const Game* game, const Setting* setting) noexcept nogil  # Black's, with every stone alive
