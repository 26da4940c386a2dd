"""Compiled for the solver, with nothing for Python to call."""
