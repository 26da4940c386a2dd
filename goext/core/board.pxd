from goext.core.position cimport Position


# The position inside a goext.Board; TypeError for anything else. It changes with the board and dies with it, so take a
# copy before letting go of the GIL.
cdef const Position* position_of(object board) except NULL
