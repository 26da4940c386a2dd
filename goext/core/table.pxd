# The table of read results, for a search of one's own. goext/_cache.pxd explains the fields and the functions.
#
# It holds positions of one size and rule set, for one thread at a time. Only `table_allocate` needs the GIL.

from goext._cache cimport (  # no-cython-lint
    CLOSED, FREE, MAX_STACKP, OPEN, Result, Table, move_of, pack_data1, pack_data2, result1_of, result2_of, stackp_of,
    status_of, table_allocate, table_flush, table_free, table_partial_clear, table_search, table_store,
)
