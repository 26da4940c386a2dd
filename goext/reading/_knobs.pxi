cdef enum:
    BUDGET
    FILL_2
    FILL_3
    FILL_4
    RESCUE_1
    RESCUE_2
    RESCUE_3
    RESCUE_ATARI
    NET_2
    NET_3
    NET_4
    LOOSE_2
    LOOSE_3
    LOOSE_4
    EDGE_2
    EDGE_3
    EDGE_4
    FRIEND_1
    FRIEND_2
    FRIEND_3
    APPROACH_2
    APPROACH_3
    APPROACH_4
    BACKFILL_REACH
    BACKFILL_ATARI
    RACE_2
    RACE_3
    RACE_4
    DEFENSE_BACKFILL
    JUMP_MODE
    BLOCKER
    HELP
    HELP_EXTEND
    HELP_REACH
    O_GAIN
    O_OWN
    O_SELF
    O_KILLER
    D_CAPTURE
    D_ROOM
    D_KILLER
    TABLE_A
    TABLE_D
    ID_FIRST
    ID_STEP
cdef int K[256]
for _i, _v in enumerate([14, 1, 3, 5, 1, 3, 5, 2, 2, 3, 3, 1, 2, 3, 0, 1, 1, 0, 0, 2, 2, 2, 2, 2, 2, 3, 4, 5, 2, 0, 3, 4, 3, 3, 4, 2, 8, 0, 8, 1, 0, 0, 1, 99, 4]):
    K[_i] = _v
def knob(i, v):
    K[i] = v
