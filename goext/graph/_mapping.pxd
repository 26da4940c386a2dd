# One file of a graph in memory. It is either mapped, so that the system writes a changed page whenever it likes, or
# held: a copy in plain memory, of which only what is asked for is written.

from libc.stdint cimport uint64_t, uint8_t

cdef enum:
    PAGE_BITS = 12


cdef struct Mapping:
    uint8_t* base
    uint64_t used  # of a segment: the bytes before the next record, or before its seal
    uint64_t size  # of the range of addresses
    uint8_t* due  # NULL unless it is held. For each page, whether `mapping_write_due` must write it.
    uint64_t first_due  # no page outside this range is due
    uint64_t end_due


cdef bint can_map_to_write() noexcept
cdef int mapping_map(Mapping* mapping, folder, str name, uint64_t size, bint writable) except -1
cdef int mapping_hold(Mapping* mapping, uint64_t size, uint64_t committed) except -1
cdef int mapping_commit(Mapping* mapping, uint64_t size) except -1
cdef int mapping_read(Mapping* mapping, folder, str name, uint64_t size) except -1
cdef int mapping_write_due(Mapping* mapping, folder, str name, uint64_t size) except -1
cdef int mapping_write_changed(Mapping* mapping, folder, str name, uint64_t size) except -1
cdef int mapping_stop_holding(Mapping* mapping, folder, str name) except -1
cdef int mapping_sync(Mapping* mapping, folder, str name) except -1
cdef void mapping_release(Mapping* mapping) noexcept


cdef inline void mapping_mark_due(Mapping* mapping, uint64_t start, uint64_t size) noexcept nogil:
    cdef uint64_t first = start >> PAGE_BITS, end = ((start + size - 1) >> PAGE_BITS) + 1, page
    if mapping.due != NULL:
        for page in range(first, end):
            mapping.due[page] = True
        mapping.first_due, mapping.end_due = min(mapping.first_due, first), max(mapping.end_due, end)
