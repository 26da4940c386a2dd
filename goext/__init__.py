"""The game of Go from Python, at the speed of C."""
