"""Capturing races: framing two chains that are both at stake, and finding the move that serves best for both."""
