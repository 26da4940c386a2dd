from libc.stdint cimport uint8_t

from goext.life._referee cimport Referee, Undo


cdef bint contains(const uint8_t* zone, const uint8_t* part) noexcept
cdef bint is_whole(const Referee* referee, const uint8_t* zone) noexcept
cdef bint is_point(const Referee* referee, int move) noexcept
cdef bint is_closed(const Referee* referee, const uint8_t* zone) noexcept
cdef bint joins(const Referee* referee, int move, const uint8_t* zone) noexcept
cdef bint covers_joined(const Referee* referee, int move, const uint8_t* zone) noexcept
cdef bint covers_effect(const Referee* referee, const Undo* undo, const uint8_t* zone) noexcept
cdef bint is_idle(Referee* referee, int move, const uint8_t* zone) noexcept
cdef bint stays_illegal(const Referee* referee, int point, const uint8_t* zone) noexcept
