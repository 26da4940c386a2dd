"""Compare cached with fresh reading over whole games: python bench/staleness.py [FOLDER]

After every move, every string of up to four liberties is attacked and defended by one reader that lasts the whole
run, and by one that is cleared before each read.
"""

import sys
from collections import Counter
from pathlib import Path

import goext
from goext import Outcome, Reader


def main(folder: str = "/usr/share/goban") -> int:
    paths = sorted(path for path in Path(folder).iterdir() if path.suffix.lower() in (".sgf", ".mgt"))
    counts: Counter[str] = Counter()
    lasting, fresh = Reader(), Reader()
    for path in paths:
        for number, board in enumerate(goext.read_sgf(path).positions(copy=False)):
            for point in [string.point for string in board.strings() if len(string.liberties) <= 4]:
                for query in (Reader.attack, Reader.defend):
                    fresh.clear()
                    kept, new = query(lasting, board, point), query(fresh, board, point)
                    counts["reads"] += 1
                    counts["cached nodes"] += kept.nodes
                    counts["fresh nodes"] += new.nodes
                    counts["unknown when fresh"] += new.outcome is Outcome.UNKNOWN
                    if new.outcome not in (kept.outcome, Outcome.UNKNOWN):
                        counts["stale"] += 1
                        print(f"{path.name}, move {number}: {query.__name__} {point} is {new}, not {kept}", flush=True)
    totals = ", ".join(f"{counts[name]:,} {name}" for name in dict.fromkeys([*counts, "stale"]))
    print(f"{len(paths)} games: {totals}")
    return counts["stale"] > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
