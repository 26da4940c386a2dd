"""Static wins; reached through cimport only."""
