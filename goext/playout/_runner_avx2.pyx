"""Runs of playouts, for processors with AVX2."""

include "_runner.pxi"
