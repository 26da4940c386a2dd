"""The history of a board; reached through cimport only."""
