# Every number that steers the graph's search. None has a say in a result.
# They were fitted to the node counts of proofs on boards from 5x3 to 5x5.

cdef struct Weights:
    # What each feature adds to one side's strength, in points
    float stone
    float inner_stone  # off the edge
    float liberty
    float reach  # an empty point within two steps
    float eye
    float safe_point
    float group  # the Euler number
    float string
    float room  # a point away from the other side's stones, with another next to it
    float atari[2]  # by whether its owner is to move
    float stone_in_atari[2]
    double stone_with_two_liberties
    double turn
    double turn_after_pass


cdef struct WorkModel:
    # Work is `least` plus 2 to the power of a sum of the rest
    double least
    double unsettled_point
    double lead
    double point_out_of_reach
    double base[2]  # by whether the attacker is to move


cdef struct ProverParameters:
    float patience  # the attacker leaves a move when it looks so many times harder than the next best
    float overlap  # lines meet, so all replies but the hardest count for only this much
    float move_cost  # the factor for each move of the attacker's, by which a cycle grows dear
    float reuse  # a move's cost is divided by this power of the proofs known for the stones that it makes


cdef struct Parameters:
    Weights attacker  # the player who must win needs one solid shape
    Weights defender  # the other does better to spread
    double margin  # the lead that each point of the winning margin costs
    WorkModel proof
    WorkModel disproof
    float patience  # a move is left when it looks so many times harder than the next best
    float overlap  # lines meet, so all moves but the hardest count for only this much
    ProverParameters prover


cdef inline Parameters parameters() noexcept nogil:
    return Parameters(
        attacker=Weights(0.25, 0.75, 0.3, 0.05, 1.45, 0.35, -2.8, -0.85, -0.22, [-1.8, -0.4], [-1.5, -0.55], -0.13, 1.1,
                         1.7),
        defender=Weights(0.6, 0.85, 0.55, 0.3, 1.2, 0.75, -1.05, -0.2, -0.06, [-0.75, -0.2], [-1.6, -0.35], -0.13, 1.1,
                         0.65),
        margin=0.6,
        proof=WorkModel(least=0.04, unsettled_point=0.54, lead=-0.52, point_out_of_reach=0.3, base=[2.6, 0]),
        disproof=WorkModel(least=0.013, unsettled_point=0.26, lead=0.41, point_out_of_reach=0, base=[3.7, 6.6]),
        patience=2,
        overlap=0.5,
        prover=ProverParameters(patience=2, overlap=0.25, move_cost=1.2, reuse=0.3),
    )
