"""First proof numbers for Go; reached through cimport only."""
