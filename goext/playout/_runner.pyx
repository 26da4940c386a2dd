"""Runs of playouts, for any processor."""

include "_runner.pxi"

from goext._platform cimport cpu_is_tuned


def has_avx2():
    return cpu_is_tuned()
