"""Damaged graphs must give a clear error or a true answer: no crash, no hang.

An input is a list of edits to one of a few small graphs. Most inputs have the checksums made right again afterwards,
so that the code behind them is reached. With Atheris, and a build that reports coverage:

    CC=clang LDSHARED="clang -shared" CFLAGS=-fsanitize=fuzzer-no-link GOEXT_CHECKED=1 pip install -e .
    LD_PRELOAD=$(python -c "import atheris; print(atheris.path())")/asan_with_fuzzer.so ASAN_OPTIONS=detect_leaks=0 \
        python fuzz/graph.py -max_total_time=600 -timeout=20 -max_len=100

It is many times faster with TMPDIR on a file system in memory.
"""

import itertools
import struct
import sys
import tempfile
from contextlib import nullcontext, suppress
from pathlib import Path

from goext import Board, GoError

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))

if __name__ == "__main__":
    import atheris

with atheris.instrument_imports(include=["goext"]) if __name__ == "__main__" else nullcontext():
    from goext.graph import Go, Graph, Result, TicTacToe, graph_info

import graph_files

SIGN_FILES, SIGN_NODES, UNFINISHED, NOTHING_SAFE, EXHAUSTIVE = 1, 2, 4, 8, 16
EDIT = struct.Struct("<BHBH")

WIDE = Board.from_diagram("X.XXXXOO.O\nXXX.X.OOOO\nX.XXXXO.O.")
RECIPES = [
    (Go(2, komi=0.5), {"exhaustive": True}, Result.DRAW),
    (Go(2, komi=0.5), {"node_limit": 12}, Result.DRAW),
    (Go(3, komi=8.5), {"node_limit": 40}, Result.BLACK),
    (Go(4, 2, komi=8.5), {"exhaustive": True, "node_limit": 60}, Result.WHITE),
    (Go.from_board(WIDE, komi=0.5), {"exhaustive": True, "node_limit": 10}, Result.BLACK),
    (TicTacToe(), {"node_limit": 15}, Result.DRAW),
]


class Target:
    def __init__(self, scratch):
        self.folder, self.samples = Path(scratch, "damaged"), []
        for number, (game, limits, truth) in enumerate(RECIPES):
            with Graph(Path(scratch, str(number)), game, segment_bytes=4096) as graph:
                graph.solve(**limits)
            files = graph_files.read_files(Path(scratch, str(number)))
            self.samples.append((files, list(graph_files.records(files)), truth))

    def __call__(self, data):
        """Gives whether the damage was noticed."""
        choice, options = data[:2].ljust(2, b"\0")
        original, records, truth = self.samples[choice % len(self.samples)]
        files = {name: content.copy() for name, content in original.items()}
        for at in range(2, len(data) - EDIT.size + 1, EDIT.size):
            edit(files, records, *EDIT.unpack_from(data, at))
        if len(files.get("descriptor", b"")) >= 128:
            if options & SIGN_NODES:
                graph_files.sign_nodes(files)
            if options & SIGN_FILES:
                graph_files.sign_files(files)
            if options & UNFINISHED:
                graph_files.mark_unfinished(files, 0 if options & NOTHING_SAFE else None)
        graph_files.write_files(self.folder, files)
        same_game = files.get("descriptor", b"")[128:] == original["descriptor"][128:]

        sound = False
        with suppress(GoError):
            graph_info(self.folder)
        with suppress(GoError), Graph(self.folder, read_only=True) as graph:
            browse(graph)
            sound = graph.verify()
        try:
            with Graph(self.folder) as graph:
                result = graph.solve(exhaustive=bool(options & EXHAUSTIVE), node_limit=30)
                graph.find_draws()
                graph.verify()
                assert result in (Result.UNKNOWN, truth) or not same_game, "a wrong result passed verify"
        except GoError:
            if sound:
                raise
        return not sound


def edit(files, records, kind, place, offset, value):
    record, other = records[place % len(records)], records[value % len(records)]
    name = sorted(files)[offset % len(files)] if files else None
    in_record = f"segment-{record.id >> 32:05}" in files
    kind %= 10
    if kind < 2 and in_record:
        graph_files.put(files, record.id, offset % len(record.data), 1 + kind, value)
    elif kind < 5 and in_record:  # a link to another record, to near one, or to none
        link = other.id, other.id + (value >> 8), 0
        graph_files.put(files, record.id, 8 * offset % len(record.data), 8, link[kind - 2])
    elif name is None or not files[name]:
        return
    elif kind < 7:
        files[name][place % len(files[name])] = value & 255
    elif kind == 7:
        at = 8 * place % len(files[name])
        files[name][at : at + 8] = struct.pack("<Q", other.id)
    elif kind == 8:
        files[name] = (files[name] + bytes(64))[: place % (len(files[name]) + 64)]
    elif value % 2:
        del files[name]
    else:
        files[name] = files[sorted(files)[place % len(files)]].copy()


def browse(graph):
    with suppress(GoError):
        graph.best_line(limit=1)
    with suppress(GoError):
        for id in itertools.islice(graph.ids(), 0, 40, 13):
            node = graph.node(id)
            _ = node.state, node.parents, node.plies, [child and child.result for child in node.children]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        atheris.Setup(sys.argv, Target(folder))
        atheris.Fuzz()
