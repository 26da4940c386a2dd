"""From proofs in frames to answers about the real board: which question is asked, and whether the frame holds."""
