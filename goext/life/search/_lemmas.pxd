# What the solver knows without searching. The checker works each of these out again in its own way.

from goext.life.search._local cimport Chains, Graph, Nodes, State

cdef enum:
    EYE_MEMO = 4096


cdef struct EyeSpace:
    # A remembered verdict of `lacks_eye_space`. All zero is a true one.
    Nodes area
    Nodes eyes
    bint room


cdef Nodes lives_for_good(const Graph* graph, const State* state, const Chains* chains) noexcept nogil
cdef bint lacks_eye_space(const Graph* graph, const State* state, const Chains* chains, EyeSpace* memo,
                          Nodes* zone) noexcept nogil
