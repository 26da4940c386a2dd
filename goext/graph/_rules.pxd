# A game as the graph's C code sees it: states are bytes.

from libc.stdint cimport uint32_t, uint64_t, uint8_t

cdef enum:
    UNRELATED = 256
    MAX_BATCH = 16


cdef struct Sketch:
    # A state that may not be in the graph. Good until the rules are next asked for states.
    const uint8_t* state
    int length
    uint32_t category  # hashed
    # From `describe`:
    int player
    int moves
    int static_result  # the result of an ended game, or of a static win
    int bound  # plies within which a static win ends
    # From `estimate`: the likely work to prove, and to refute, a win
    float proof
    float disproof
    uint64_t words[3]  # room for a short state


cdef class Rules:
    cdef Sketch* children  # room for the children of `batch` states
    cdef int batch

    cdef int sketch(self, bytes state, Sketch* sketch) except -1
    cdef int restate(self, const uint8_t* state, int length, Sketch* sketch) except -1 nogil
    cdef int play_all(self, const uint8_t* state, int length, Sketch* children) except -1 nogil
    cdef int describe(self, Sketch* sketch, bint static_wins) except -1 nogil
    cdef int estimate(self, Sketch* sketch, int aim) except -1 nogil
    cdef int relate(self, const uint8_t* stored, int length, const Sketch* sketch) except -1 nogil
