"""For a bot: sort out the moves that capture, and those that would be captured, in the middle of a game."""

from pathlib import Path

import goext
from goext import Outcome

board = goext.read_sgf(Path(__file__).with_name("game.sgf")).board(100)
reader, me = goext.Reader(), board.to_play

for report in reader.survey(board):
    if report.verdict is goext.Verdict.CRITICAL:
        verb, reading = ("save", report.defense) if report.string.color is me else ("capture", report.attack)
        print(f"{me} can {verb} {report.string.point} with {reading.move} ({reading.outcome})")

doomed = []
for move in board.legal_moves():
    board.play(move)
    if reader.attack(board, move).outcome is Outcome.WIN:
        doomed.append(move)
    board.undo()
print(f"{len(doomed)} of {len(board.legal_moves())} moves would be captured:", *doomed)
