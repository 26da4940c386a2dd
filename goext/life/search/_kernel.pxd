# The parts of the search that others call, outside its hot loop. That itself is reached through `Engine.search`.

from libc.stdint cimport uint8_t

from goext.life.search._engine cimport Engine, Level, Value
from goext.life.search._local cimport Chains, Effect, Spots, State


cdef int judge(Engine* engine, const State* state, Chains* chains, Spots* zone) noexcept nogil
cdef int list_moves(const Engine* engine, const State* state, const Chains* chains, bint every, uint8_t* spots,
                    Effect* effects) noexcept nogil
cdef void set_lost(const Engine* engine, const Level* level, Value* value) noexcept nogil
