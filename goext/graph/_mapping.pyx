"""Mapping a file or holding a copy of it, and writing that copy back."""

from cpython.buffer cimport PyBUF_WRITE
from cpython.memoryview cimport PyMemoryView_FromMemory
from libc.errno cimport errno
from libc.stdint cimport UINT64_MAX, uint64_t, uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memset

import os

from goext.graph._system import read_at, write_at


cdef extern from "_mapping.h" nogil:
    const bint MAPS_TO_WRITE "GOEXT_MAPS_TO_WRITE"
    void* map_handle "goext_map"(void* place, int handle, size_t size, bint writable)
    void* reserve "goext_reserve"(size_t size)
    bint commit "goext_commit"(void* base, size_t size)
    void unmap "goext_unmap"(void* base, size_t size, bint of_file)
    int flush "goext_flush"(void* base, size_t size)

cdef enum:
    COMPARED_AT_ONCE = 1 << 20


cdef bint can_map_to_write() noexcept:
    return MAPS_TO_WRITE


cdef object view_of(const Mapping* mapping, uint64_t start, uint64_t end):
    return PyMemoryView_FromMemory(<char*>mapping.base + start, end - start, PyBUF_WRITE)


cdef uint8_t* map_file(void* place, folder, str name, uint64_t size, bint writable) except NULL:
    cdef void* base
    cdef int handle, number
    with folder.opened(name, os.O_RDWR if writable else os.O_RDONLY) as handle:
        base = map_handle(place, handle, size, writable)
        number = errno
        if base == NULL:
            raise OSError(number, os.strerror(number))
    return <uint8_t*>base


cdef int mapping_map(Mapping* mapping, folder, str name, uint64_t size, bint writable) except -1:
    cdef uint8_t* base = map_file(NULL, folder, name, size, writable)
    mapping_release(mapping)
    mapping.base, mapping.size = base, size
    return 0


cdef int mapping_hold(Mapping* mapping, uint64_t size, uint64_t committed) except -1:
    """Make an unused mapping hold zeros. Only the committed bytes may be touched."""
    cdef void* base = reserve(size)
    cdef void* due = calloc((size >> PAGE_BITS) + 1, 1)
    if base == NULL or due == NULL or not commit(base, committed):
        free(due)
        if base != NULL:
            unmap(base, size, False)
        raise MemoryError("there is no memory left to hold the graph")
    mapping[0] = Mapping(<uint8_t*>base, 0, size, <uint8_t*>due, UINT64_MAX, 0)
    return 0


cdef int mapping_commit(Mapping* mapping, uint64_t size) except -1:
    if mapping.due != NULL and not commit(mapping.base, size):
        raise MemoryError("there is no memory left to hold the graph")
    return 0


cdef int mapping_read(Mapping* mapping, folder, str name, uint64_t size) except -1:
    with folder.opened(name, os.O_RDONLY) as handle:
        read_at(handle, view_of(mapping, 0, size), 0)
    return 0


cdef int mapping_write_due(Mapping* mapping, folder, str name, uint64_t size) except -1:
    """Write the pages that are due, as far as they lie in the first `size` bytes."""
    cdef uint64_t page = mapping.first_due, first
    if mapping.due == NULL or page >= mapping.end_due:
        return 0
    with folder.opened(name, os.O_WRONLY) as handle:
        while page < mapping.end_due and page << PAGE_BITS < size:
            first = page
            while page < mapping.end_due and mapping.due[page]:
                page += 1
            if page > first:
                write_at(handle, view_of(mapping, first << PAGE_BITS, min(page << PAGE_BITS, size)), first << PAGE_BITS)
                memset(mapping.due + first, 0, page - first)
            page += 1
    mapping.first_due, mapping.end_due = UINT64_MAX, 0
    return 0


cdef int mapping_write_changed(Mapping* mapping, folder, str name, uint64_t size) except -1:
    """Write each page of the first `size` bytes that differs from the file's."""
    cdef uint64_t start = 0, end, at, length
    cdef bytearray stored
    if mapping.due == NULL:
        return 0
    stored = bytearray(min(size, <uint64_t>COMPARED_AT_ONCE))
    with folder.opened(name, os.O_RDONLY) as handle:
        while start < size:
            end = start + read_at(handle, memoryview(stored), start)
            at = start
            start = min(start + COMPARED_AT_ONCE, size)
            for offset in range(0, start - at, 1 << PAGE_BITS):
                length = min(start - at, 1ULL << PAGE_BITS)
                if at + length > end or memcmp(mapping.base + at, <char*>stored + <Py_ssize_t>offset, length):
                    mapping_mark_due(mapping, at, length)
                at += length
    return mapping_write_due(mapping, folder, name, size)


cdef int mapping_stop_holding(Mapping* mapping, folder, str name) except -1:
    """Map the file, which has been written, at the addresses of its copy."""
    if mapping.due != NULL:
        map_file(mapping.base, folder, name, mapping.size, True)
        free(mapping.due)
        mapping.due = NULL
    return 0


cdef int mapping_sync(Mapping* mapping, folder, str name) except -1:
    """Wait for the disk. Of a held file, that covers only what has been written."""
    cdef int error = 0
    if mapping.due == NULL:
        with nogil:
            error = errno if flush(mapping.base, mapping.size) else 0
    if error:
        raise OSError(error, os.strerror(error), folder.where(name))
    folder.sync(name)
    return 0


cdef void mapping_release(Mapping* mapping) noexcept:
    if mapping.base != NULL:
        unmap(mapping.base, mapping.size, mapping.due == NULL)
    free(mapping.due)
    memset(mapping, 0, sizeof(Mapping))
