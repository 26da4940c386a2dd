from libc.stdint cimport int64_t

from goext.life.search._engine cimport Engine
from goext.life.search._local cimport Spots, State
from goext.life.search._table cimport LocalCache


cdef class Search:
    cdef Engine* engine
    cdef State start
    cdef LocalCache cache
    cdef object problem
    cdef int64_t earlier_nodes  # of the questions before this one

    cdef void forget_precedents(self) noexcept
    cdef void allow(self, int64_t node_limit, double deadline) noexcept
    cdef object points_of(self, Spots zone)
    cdef int pose(self, object goal, int threats, object line, State* state) except -1
