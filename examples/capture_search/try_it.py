"""Read a ladder with the compiled module, before and after a stone is put in its way."""

from capture_search import capture

import goext

board = goext.Board(9)
board.setup(black="B3 C2 D2", white="C3")
print("The ladder starts at", capture(board, "C3"))
board.setup(white="E5")
print("With a ladder breaker:", capture(board, "C3"))
