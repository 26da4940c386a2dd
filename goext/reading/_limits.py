"""The limits of tactical reading."""

MAX_EFFORT = 10
