"""The position struct and its functions; reached through cimport only."""
