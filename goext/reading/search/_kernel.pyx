"""The search, for any processor."""

from goext.reading.search._read cimport fill_kernel
from goext.reading.search._state cimport Kernel

cdef Kernel kernel
fill_kernel(&kernel)
ADDRESS = <size_t>&kernel
