from libc.stdint cimport uint8_t

cdef void fill_shapes(uint8_t* is_good) noexcept
