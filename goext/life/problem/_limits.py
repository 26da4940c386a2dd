"""The limits of life-and-death problems."""

# Points of a region. A lone target chain counts as one, and each outside liberty and each link adds one.
MAX_REGION = 64
DEFAULT_TIME_LIMIT = 5.0  # seconds
MAX_PLIES = 250  # the longest line that the solver follows: MAX_DEPTH in _engine.pxd, which sizes an array
MAX_THREATS = 2  # ko threats that a clean result withstands
MAX_PROOF_POSITIONS = 10_000_000  # in the proof that `Solution.verify` builds
MIN_LOCAL_CACHE_BYTES = 4096
