"""The search, for processors with AVX2."""

from goext.reading.search._read cimport fill_kernel
from goext.reading.search._state cimport Kernel

cdef Kernel kernel
fill_kernel(&kernel)
ADDRESS = <size_t>&kernel
