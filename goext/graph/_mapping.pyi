"""Files in memory; reached through cimport only."""
