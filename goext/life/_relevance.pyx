"""The checker's tests that a zone is large enough: that nothing outside it can change what happens inside."""

from goext._position cimport CELLS, EMPTY, NO_POINT, PASS_MOVE, step
from goext.life._referee cimport Group, find_group, holds, is_safe, referee_play, referee_undo


cdef bint contains(const uint8_t* zone, const uint8_t* part) noexcept:
    cdef int index
    cdef uint8_t extra = 0
    for index in range(CELLS >> 3):
        extra |= part[index] & ~zone[index]
    return not extra


cdef bint is_whole(const Referee* referee, const uint8_t* zone) noexcept:
    cdef int index
    for index in range(referee.size):
        if not holds(zone, referee.region[index]):
            return False
    return True


cdef bint is_point(const Referee* referee, int move) noexcept:
    """Whether a move is on an empty point of the region."""
    return 0 <= move < CELLS and referee.inside[move] and referee.position.color[move] == EMPTY


cdef bint find_mortal(const Referee* referee, int point, Group* group) noexcept:
    """Find the group at a point, if there is one that can be captured."""
    if not referee.inside[point] or referee.position.color[point] == EMPTY:
        return False
    find_group(referee, point, group)
    return not is_safe(referee, group)


cdef bint is_sheltered(const Referee* referee, int point, const uint8_t* zone, int but) noexcept:
    """Whether a group at a point is safe, or lies in the zone and has a liberty there other than `but`."""
    cdef Group group
    cdef int index, direction, near
    cdef bint breathes = False
    if not find_mortal(referee, point, &group):
        return True
    for index in range(group.size):
        if not holds(zone, group.stones[index]):
            return False
        for direction in range(4):
            near = group.stones[index] + step(direction)
            breathes |= near != but and is_point(referee, near) and holds(zone, near)
    return breathes


cdef bint is_closed(const Referee* referee, const uint8_t* zone) noexcept:
    cdef int index, point
    if is_whole(referee, zone):
        return True
    if referee.tied or referee.suicide:
        return False
    for index in range(referee.size):
        point = referee.region[index]
        if holds(zone, point) and not is_sheltered(referee, point, zone, NO_POINT):
            return False
    return True


cdef int count_joined(const Referee* referee, int move, const uint8_t* zone, bint inside) noexcept:
    """How many of a move and the mortal stones that it joins are inside a zone, or outside it."""
    cdef Group group
    cdef int direction, index, count = holds(zone, move) == inside
    for direction in range(4):
        if referee.position.color[move + step(direction)] == referee.turn.color:
            if find_mortal(referee, move + step(direction), &group):
                for index in range(group.size):
                    count += holds(zone, group.stones[index]) == inside
    return count


cdef bint joins(const Referee* referee, int move, const uint8_t* zone) noexcept:
    return count_joined(referee, move, zone, True) > 0


cdef bint covers_joined(const Referee* referee, int move, const uint8_t* zone) noexcept:
    return count_joined(referee, move, zone, False) == 0


cdef bint covers_surroundings(const Referee* referee, int point, const uint8_t* zone) noexcept:
    cdef int direction
    for direction in range(4):
        if referee.inside[point + step(direction)] and not holds(zone, point + step(direction)):
            return False
    return holds(zone, point)


cdef bint covers_effect(const Referee* referee, const Undo* undo, const uint8_t* zone) noexcept:
    """Whether the move just played would be legal, and capture the same stones, whatever is outside the zone."""
    cdef int index, direction
    for index in range(undo.count):
        if not covers_surroundings(referee, undo.removed[index], zone):
            return False
    for direction in range(4 if undo.count else 0):
        if not is_sheltered(referee, undo.move + step(direction), zone, NO_POINT):
            return False
    return (not undo.count or covers_surroundings(referee, undo.move, zone)) and is_sheltered(
        referee, undo.move, zone, NO_POINT)


cdef bint is_idle(Referee* referee, int move, const uint8_t* zone) noexcept:
    """Whether a move is legal, and leaves a zone and the ko threats as they are."""
    cdef Undo undo
    if move == PASS_MOVE:
        return not referee.turn.waited
    if not is_point(referee, move) or move == referee.turn.ko or joins(referee, move, zone):
        return False
    if not referee_play(referee, move, &undo):
        return False
    referee_undo(referee, &undo)
    return undo.count == 0


cdef bint stays_illegal(const Referee* referee, int point, const uint8_t* zone) noexcept:
    """Whether an illegal move in a zone is illegal whatever is outside it."""
    cdef Group group
    cdef int direction, index, near
    if not is_point(referee, point) or point == referee.turn.ko or is_whole(referee, zone):
        return True
    for direction in range(4):
        near = point + step(direction)
        if referee.position.color[near] != referee.turn.color:
            if not is_sheltered(referee, near, zone, point):
                return False
        elif find_mortal(referee, near, &group):
            for index in range(group.size):
                if not covers_surroundings(referee, group.stones[index], zone):
                    return False
    return covers_surroundings(referee, point, zone)
