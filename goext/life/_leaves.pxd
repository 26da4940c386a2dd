from libc.stdint cimport uint8_t

from goext.life._referee cimport Referee


cdef void mark_in_play(const Referee* referee, uint8_t* in_play) noexcept
cdef bint target_lives(const Referee* referee, const uint8_t* zone) noexcept
cdef bint eye_space_is_too_small(const Referee* referee, const uint8_t* zone) noexcept
