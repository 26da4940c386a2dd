"""Compiled for the proof checker, with nothing for Python to call."""
