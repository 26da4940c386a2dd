"""Score the reader on the questions kept aside: python tools/reader/agreement.py LABELLED.jsonl [EFFORT...]

It uses only public calls, so it can score another release.
"""

import sys

from questions import load

from goext import Reader


def main(path: str, *efforts: str) -> None:
    questions = [question for question in load(path) if question.aside]
    for effort in map(int, efforts or ["5"]):
        reader = Reader(effort=effort)
        readings = [question.ask(reader) for question in questions]
        errors = sum(str(each.outcome) != question.label for each, question in zip(readings, questions, strict=True))
        nodes = sum(reading.nodes for reading in readings) / len(questions)
        print(f"effort {effort}: {errors} errors in {len(questions):,} questions, {nodes:.0f} nodes a question")


if __name__ == "__main__":
    main(*sys.argv[1:])
