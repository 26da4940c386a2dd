# The search's use of the table of read results, which lasts for one pass.
#
# stackp holds the budget, result1 whether the side to move wins, and result2 the allowance. An open result holds its
# ply in place of a move. The shadow of each result is kept beside it.


cdef inline uint64_t ply_flag(int ply) noexcept nogil:
    return <uint64_t>2 << min(ply, 62)


cdef inline int recall(Search* s, int routine, int budget, bint has_burden, uint32_t* slot) noexcept nogil:
    """Return a result that the table settles, or else UNSETTLED, with an open result in `slot` if there is room."""
    cdef Frame* frame = s.frame
    cdef HashData position = HashData(frame.hash + frame.ko, &s.points[BLACK].word[0], &s.points[WHITE].word[0],
                                      frame.ko)
    cdef int komaster = GRAY if frame.gray else s.komaster
    cdef int str2 = chain_of(s, s.other).lowest
    cdef uint32_t data1 = pack_data1(komaster, frame.kom_pos, routine, chain_of(s, s.point).lowest, budget & MAX_STACKP)
    cdef uint32_t index = table_chain(&s.table, &position)
    cdef const Result* result
    cdef bint won
    while index:
        result = &s.table.results[index]
        if same_question(result, data1, str2):
            won = result1_of(result)
            if status_of(result) == OPEN:
                if result2_of(result) == frame.allowance:
                    frame.shadow.played.word[FLAGS] |= ply_flag(move_of(result))
                    return not has_burden
            elif (stackp_of(result) <= budget and result2_of(result) >= frame.allowance if won == has_burden
                  else stackp_of(result) >= budget and result2_of(result) <= frame.allowance):
                unite_shadows(&frame.shadow, &s.shadows[index])
                frame.best = move_of(result)
                return won
        index = result.next
    slot[0] = table_open(&s.table, &position, data1, str2) if budget <= MAX_STACKP else 0
    s.table.results[slot[0]].data2 = pack_data2(OPEN, 0, frame.allowance, frame - &s.frames[0], str2)
    frame.line = 0
    if frame > &s.frames[BRANCH_PLIES] or s.branches == NULL or is_root(s, frame) or budget < RESERVE + 3:
        return UNSETTLED
    cdef int known = recall_branch(s, budget)
    if known != UNSETTLED:
        record(s, slot[0], known)
    return known


cdef inline bint record(Search* s, uint32_t slot, bint won) noexcept nogil:
    """Close the result that `recall` opened."""
    cdef Frame* frame = s.frame
    cdef Result* result = &s.table.results[slot]
    if frame.shadow.played.word[FLAGS] > KO_BAN and frame < &s.frames[62]:
        frame.shadow.played.word[FLAGS] &= ply_flag(frame - &s.frames[0]) - 1
    cdef int status = FREE if frame.shadow.played.word[FLAGS] > KO_BAN else CLOSED
    if frame.line and status == CLOSED and s.nodes - frame.first_node >= LEAST_BRANCH and not s.aborted:
        keep_branch(s, won)
    if slot:
        result.data2 = pack_data2(status, won, frame.allowance, frame.best if won else NO_POINT, result.data2 & 1023)
        copy_shadow(&s.shadows[slot], &frame.shadow)
    return won
