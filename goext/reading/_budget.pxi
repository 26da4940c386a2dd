# The horizon of the capture search: what the attacker's moves cost, and how far afield the defender looks.
#
# The attacker spends a budget. With little left, fewer liberties count as safe, and at the reserve only ataris
# remain: that is a ladder. Ataris are then free unless they capture, so every line ends. The defender spends an
# allowance, and tries fewer kinds of move as it falls.
#
# The numbers here and in _capture_moves.pxi were fitted by local search, trading nodes against agreement with
# GNU Go on real games and on its regression problems.

cdef enum:
    RESERVE = 3
    TO_ATTACK_THREE = 1  # the budget over the reserve that a string of three liberties needs
    TO_ATTACK_FOUR = 3

cdef enum:  # costs
    RESCUE = 1  # saving a chaser from atari: no indirect move is cheaper
    KO_CAPTURE = 2  # this and the next two are added to the cost of the move
    THROW_IN = 2  # for an indirect move only
    SACRIFICE = 7  # of several stones
    MUST_THREATEN = 2  # a move that costs so much is followed up only if it threatens something simple

cdef enum:  # what the defender's moves take from its allowance
    DIRECT_DEFENSE = 5
    INDIRECT_DEFENSE = 2
    IGNORING = 4


cdef inline int by_liberties(int liberties, int two, int three, int four) noexcept nogil:
    return two if liberties <= 2 else three if liberties == 3 else four


cdef inline int capture_budget(int effort) noexcept nogil:
    return RESERVE + 1 + 2 * effort


cdef inline int capture_allowance(int effort) noexcept nogil:
    return max(effort, 5) + 1


cdef inline int safe_liberties(int budget) noexcept nogil:
    """The fewest liberties that the attacker, to move, cannot afford to attack."""
    return 3 + (budget >= RESERVE + TO_ATTACK_THREE) + (budget >= RESERVE + TO_ATTACK_FOUR)


cdef inline int reduced(int budget, int toll) noexcept nogil:
    """A toll never touches the reserve."""
    return max(budget - toll, min(budget, <int>RESERVE))


cdef inline int after_gain(int budget, int before, int after) noexcept nogil:
    """What is left once the string has gone from `before` liberties to `after`: running well wears it out."""
    return reduced(budget, 2 * ((after > before) & (after >= 3)) * (after - before - (after == 3)))


cdef inline int liberties_to_escape(int budget, int before) noexcept nogil:
    """The fewest liberties that make a string safe if it reaches them in one move."""
    return 3 + (safe_liberties(after_gain(budget, before, 3)) > 3) + (safe_liberties(after_gain(budget, before, 4)) > 4)


cdef inline int after_pass(int budget, int liberties) noexcept nogil:
    return min(budget, RESERVE + by_liberties(liberties, 4, 4, 11))


cdef inline int simple_threat(int budget, int liberties) noexcept nogil:
    return min(budget, RESERVE + by_liberties(liberties, 1, 3, 6))


cdef inline int reach(int allowance, int one, int two, int three, int four) noexcept nogil:
    """Strings with fewer liberties than this are looked at, given the allowance that each count takes."""
    return 1 + (allowance >= one) + (allowance >= two) + (allowance >= three) + (allowance >= four)
