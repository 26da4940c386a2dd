"""Checked conversions between users' values and indices; reached through cimport only."""
