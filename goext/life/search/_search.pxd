from goext.life.search._engine cimport Engine
from goext.life.search._local cimport State
from goext.life.search._table cimport LocalCache


cdef class Search:
    cdef Engine* engine
    cdef State root
    cdef LocalCache cache
    cdef object problem

    cdef void forget_precedents(self) noexcept
    cdef int reach(self, object goal, int threats, object line, State* state) except -1


cdef int raise_pending() except -1
