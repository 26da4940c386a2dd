"""What a run of playouts is asked for, and what it adds up."""

from libc.stdint cimport int64_t, uint16_t, uint64_t

from goext.core.position cimport CELLS, MAX_AREA

cdef enum:
    STONES_PER_POINT = 3  # MAX_PLAYOUT_STONES_PER_POINT
    NO_MERCY = MAX_AREA  # a threshold that no lead can pass
    TRACE_ROOM = 2 * STONES_PER_POINT * MAX_AREA + 4  # a pass may come before each stone


cdef struct Job:
    uint64_t seed
    uint64_t first  # the playouts from `first` to before `end`; each number has its own random stream
    uint64_t end
    double komi
    int mercy
    uint16_t* trace  # NULL, or room for the moves of a run of one playout
    int traced  # how many were written there


cdef struct Tally:
    # Whole numbers, so that totals do not depend on how playouts were shared out.
    int64_t black_wins
    int64_t white_wins
    int64_t stones
    int64_t ownership[CELLS]


cdef inline void count_result(Tally* tally, const Job* job, int stones, int lead, int area) noexcept nogil:
    """`lead` is in stones and `area` in points, both for Black."""
    cdef double margin = lead if lead > job.mercy or lead < -job.mercy else area - job.komi
    tally.black_wins += margin > 0
    tally.white_wins += margin < 0
    tally.stones += stones
