"""Choosing a kernel. A hot module NAME has a twin NAME_avx2 of the same source, which setup.py compiles for AVX2."""

from importlib import import_module

from goext.core.platform cimport cpu_has_avx2


def kernel_module(str name not None):
    """Import the module of that name, or its twin where the processor can run it."""
    return import_module(f"{name}_avx2" if cpu_has_avx2() else name)
