"""Compiled for the search, with nothing for Python to call."""
