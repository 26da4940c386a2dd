# What a local key takes from tables, beside the stones and the side to move.

from libc.stdint cimport uint64_t

from goext.core.platform cimport mix64


cdef inline uint64_t vacant_key(int point) noexcept nogil:
    return mix64(point * 4)


cdef inline uint64_t ban_key(int point) noexcept nogil:
    return mix64(point * 4 + 3)


cdef inline uint64_t pass_key() noexcept nogil:
    return mix64(0x30000)
