"""The search in memory, which proves wins in Go as lemmas. Nothing that it finds is used before it is checked."""
