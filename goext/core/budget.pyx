"""The limits of a search, looked at now and then."""

from cpython.time cimport monotonic

cdef extern from *:
    """
    static inline int goext_flag_is_raised(const int *flag) { return *(const volatile int *)flag; }
    """
    bint flag_is_raised "goext_flag_is_raised"(const int* flag) nogil
    int run_signal_handlers "PyErr_CheckSignals"()  # with no `except`, so that the exception stays set

cdef double POLL_SECONDS = 0.05


cdef class StopFlag:
    """Ends the searches of worker threads, which never see a signal."""

    def set(self):
        self.raised = True


cdef bint budget_check(Budget* budget) noexcept nogil:
    if budget.ending == RUNNING:
        budget.ending = find_ending(budget)
    if budget.ending != RUNNING:
        budget.next_check = 0
        return True
    budget.next_check = budget.nodes + min(budget.interval, budget.node_limit - budget.nodes)
    return False


cdef Ending find_ending(Budget* budget) noexcept nogil:
    if budget.nodes >= budget.node_limit:
        return OUT_OF_NODES
    if budget.stop != NULL and flag_is_raised(budget.stop):
        return STOPPED
    cdef double now = monotonic()
    if now >= budget.deadline:
        return OUT_OF_TIME
    if now >= budget.next_poll:
        budget.next_poll = now + POLL_SECONDS
        with gil:
            if run_signal_handlers() < 0:
                return INTERRUPTED
    return RUNNING
