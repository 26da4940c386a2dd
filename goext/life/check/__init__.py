"""Checking a proof by the rules alone. Nothing here may import the search."""
