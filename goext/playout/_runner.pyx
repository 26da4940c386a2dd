"""Runs of playouts, for any processor."""

include "_runner.pxi"
