"""Solve a life-and-death problem, check the proof, and show why the other moves fail."""

import sys
from pathlib import Path

import goext

path = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_name("problem.sgf")
problem = goext.read_problem(goext.read_sgf(path))
solution = goext.solve(problem.board, problem.target, conditions=problem.conditions)

print(problem.board.diagram(coordinates=True))
print(solution)
for condition in solution.conditions:
    print("Assumed:", condition)
if solution.status is not goext.Status.UNKNOWN:
    print("The proof holds:", solution.verify())
for move, correct, lines in solution.tries():
    verdict = {True: "correct", False: "wrong", None: "undecided"}[correct]
    print(f"{move}: {verdict}", *(f"({' '.join(str(move) for _, move in line)})" for line in lines[:1]))
