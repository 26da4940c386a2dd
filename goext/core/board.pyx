"""From a Python Board to its Position, for modules that should not depend on the layout of the class."""

from goext._board cimport Board


cdef const Position* position_of(object board) except NULL:
    if not isinstance(board, Board):
        raise TypeError(f"board must be a Board, not {type(board).__name__}")
    return &(<Board>board).position
