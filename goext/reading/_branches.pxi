# Large branches near the top of a capture read are kept, each with its own active area, in a second persistent
# cache. When a move spoils a whole read, only the branches that it touches are read again.

cdef enum:
    BRANCH_PLIES = 5  # as many moves as fit in a line's key
    LEAST_BRANCH = 30  # nodes


cdef inline Question branch_question(const Search* s) noexcept nogil:
    return Question(s.question.routine, s.question.point, NO_POINT, NO_POINT)


cdef int recall_branch(Search* s, int budget) noexcept nogil:
    cdef Frame* frame = s.frame
    cdef const Frame* step = &s.frames[0]
    cdef uint64_t line = 0
    cdef int row
    while step < frame:
        step += 1
        line = line << 10 | step.move
    frame.line, frame.first_node = ((line << 6 | budget) << 4 | frame.allowance) << 2 | s.komaster, s.nodes
    cdef const Entry* entry = store_retrieve(s.branches, &s.position, branch_question(s), frame.line)
    if entry == NULL:
        return UNSETTLED
    for row in range(entry.first_row, entry.first_row + entry.row_count):
        frame.shadow.area.word[row >> 1] |= <uint64_t>entry.rows[row - entry.first_row].area << 32 * (row & 1)
        frame.shadow.played.word[row >> 1] |= <uint64_t>entry.shadow[row] << 32 * (row & 1)
    if entry.outcome in (GOOD_KO, BAD_KO):
        frame.shadow.played.word[FLAGS] |= KO_BAN
    frame.best = entry.move
    return entry.outcome >= GOOD_KO


cdef void keep_branch(Search* s, bint won) noexcept nogil:
    """Store the result of this ply. A ko outcome stands for one that met a ko ban."""
    cdef Frame* frame = s.frame
    cdef const Frame* step = &s.frames[0]
    cdef Shadow shadow
    cdef Footprint footprint
    cdef Answer answer = Answer(WIN if won else FAIL, frame.best if won else NO_POINT, s.nodes - frame.first_node)
    if frame.shadow.played.word[FLAGS] & KO_BAN:
        answer.outcome = GOOD_KO if won else BAD_KO
    copy_shadow(&shadow, &frame.shadow)
    unite_shadows(&shadow, &s.always)
    mark_whole(&shadow, chain_of(s, s.point))
    while step < frame:
        step += 1
        mark_move(s, &shadow, step, True)
    widen(s, &shadow, &footprint)
    store_enter(s.branches, &s.position, branch_question(s), frame.line, answer, &footprint)
