# The records of a segment file, as docs/graph.md lays them out. Nothing here may change within a format version.

from libc.stdint cimport uint16_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy

from goext.core.platform cimport mix64

cdef enum:  # results; BLACK and WHITE also name the players
    UNKNOWN = 0
    BLACK = 1
    WHITE = 2
    DRAW = 3

cdef enum:  # the flag byte
    KIND = 3
    NORMAL = 1
    TRANSFORMATION = 2
    BLOCK = 3
    RESULT = 12
    WHITE_TO_PLAY = 16
    NO_WIN = 96  # one bit for each player who is shown to have no forced win

cdef enum:  # `marks`. The first is a fact; the others are hints and working state of the searches.
    CAN_DRAW = 1  # of an undecided node: a child is drawn
    AIM = 6  # twice the player whose win the proof numbers and HELD are about
    HELD = 8  # the other player seems to hold out for ever
    ON_PATH = 16
    ASSUMED = 32  # a descendant counted on repeating this node
    REACHED = 64

cdef enum:
    SEGMENT_HEAD = 32
    ROOT = 32
    NO_ID = 0
    SMALL_RECORD = 48  # the size of a transformation node, and of a parent block
    NORMAL_HEAD = 80
    OWN_PARENTS = 3  # slots before the link, in a node
    BLOCK_PARENTS = 4  # and in a block
    TAG = 7  # the low bits of a parent slot: 0 for a normal node, else its transformation, or 7 if that is higher


cdef struct Record:
    uint8_t flags
    uint8_t detail  # normal: the result that the game itself gives. Otherwise the transformation.
    uint16_t moves
    uint32_t check  # of the fields that never change
    uint64_t referenced  # normal: the next in its category chain. Otherwise the child.
    uint64_t parents[4]
    # A transformation node ends here.
    uint32_t category
    uint16_t length  # of the state
    uint16_t waiting  # moves that do not yet lead to a decided node
    uint32_t plies  # to the win. While undecided: to the longest loss so far.
    uint8_t marks
    uint8_t spare
    uint16_t bound  # the plies that go with `detail`
    float proof
    float disproof
    uint64_t scratch  # a queue's link, or a counter
    # Then the state, padded to eight bytes, and a child slot for each move.


cdef inline uint64_t block_word() noexcept nogil:
    return 0x6B636F6C6203ULL  # 03 "block"


cdef inline uint64_t seal_word() noexcept nogil:
    return 0x646E6500ULL  # 00 "end"


cdef inline uint64_t segment_word() noexcept nogil:
    return 0x6765737478656F67ULL  # "goextseg"


cdef inline uint64_t padded(uint64_t length) noexcept nogil:
    return (length + 7) & ~7ULL


cdef inline uint64_t normal_size(uint64_t length, uint64_t moves) noexcept nogil:
    return NORMAL_HEAD + padded(length) + 8 * moves


cdef inline uint8_t* state_of(const Record* node) noexcept nogil:
    return <uint8_t*>node + NORMAL_HEAD


cdef inline uint64_t* slots_of(const Record* node) noexcept nogil:
    return <uint64_t*>(state_of(node) + padded(node.length))


cdef inline bint is_normal(const Record* node) noexcept nogil:
    return node.flags & KIND == NORMAL


cdef inline int result_of(const Record* node) noexcept nogil:
    return (node.flags & RESULT) >> 2


cdef inline int player_of(const Record* node) noexcept nogil:
    return WHITE if node.flags & WHITE_TO_PLAY else BLACK


cdef inline int no_win_flag(int player) noexcept nogil:
    return player << 5


cdef inline int result_flags(int result) noexcept nogil:
    """A result, and the players whom it bars."""
    if result == UNKNOWN:
        return 0
    return result << 2 | (NO_WIN if result == DRAW else no_win_flag(3 - result))


cdef inline int tag_of(int transformation) noexcept nogil:
    return transformation if transformation < TAG else TAG


cdef inline uint32_t category_hash(uint64_t category) noexcept nogil:
    return mix64(category) >> 32


cdef inline uint32_t check_of(const Record* node, uint64_t id) noexcept nogil:
    cdef uint64_t word = node.flags & (KIND | WHITE_TO_PLAY) | node.detail << 8 | <uint64_t>node.moves << 16
    cdef uint64_t total = mix64(mix64(id) ^ word)
    cdef uint64_t at
    if not is_normal(node):
        return mix64(total ^ node.referenced) >> 32
    total = mix64(total ^ (node.category | <uint64_t>node.length << 32 | <uint64_t>node.bound << 48))
    for at in range(padded(node.length) // 8):
        memcpy(&word, state_of(node) + 8 * at, 8)
        total = mix64(total ^ word)
    return total >> 32
