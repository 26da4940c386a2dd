# What ends a search early: a node limit, a deadline, a flag that another thread raises, or Ctrl-C.
#
#     budget_init(&budget, 1024, NULL)                  # once
#     budget_start(&budget, node_limit, deadline)       # for each search
#     with nogil:
#         ... if budget_spend(&budget): unwind ...      # at each node
#     budget_raise(&budget)

from libc.stdint cimport int64_t

cdef enum Ending:
    RUNNING
    OUT_OF_NODES
    OUT_OF_TIME
    STOPPED  # by the flag
    INTERRUPTED  # a signal handler raised. Its exception stays set, so call no Python before `budget_raise`.


cdef struct Budget:
    int64_t nodes  # spent since `budget_start`
    int64_t next_check  # the count at which `budget_spend` next looks at anything else
    Ending ending  # once it is not RUNNING, it stays
    int64_t node_limit
    int64_t interval  # nodes between looks at the clock and the flag: about a millisecond's worth
    double deadline  # on the clock of time.monotonic, or INFINITY
    double next_poll  # for Ctrl-C, which takes the GIL and so is done only 20 times a second
    const int* stop  # the `raised` of a StopFlag, or NULL


cdef class StopFlag:
    cdef int raised


cdef bint budget_check(Budget* budget) noexcept nogil  # look at every limit now, and tell whether it is over


cdef inline void budget_init(Budget* budget, int64_t interval, const int* stop) noexcept nogil:
    budget.interval, budget.stop, budget.next_poll = interval, stop, 0


cdef inline void budget_start(Budget* budget, int64_t node_limit, double deadline) noexcept nogil:
    """INT64_MAX and INFINITY are no limits."""
    budget.nodes, budget.ending, budget.node_limit, budget.deadline = 0, RUNNING, node_limit, deadline
    budget.next_check = min(node_limit, budget.interval)


cdef inline bint budget_is_over(Budget* budget) noexcept nogil:
    """For a search that adds to `nodes` itself."""
    return budget.nodes >= budget.next_check and budget_check(budget)


cdef inline bint budget_spend(Budget* budget) noexcept nogil:
    """Count a node, and tell whether the search must end."""
    budget.nodes += 1
    return budget_is_over(budget)


cdef inline int budget_raise(const Budget* budget) except -1 nogil:
    """Pass on the exception of a signal handler, such as KeyboardInterrupt, if one ended the search."""
    return -1 if budget.ending == INTERRUPTED else 0
