"""The stored format. The graphs in `stored` must open for ever: never write them anew.

That with lemmas is of format 2, and the others of format 1.
"""

import json
import shutil
import struct
from collections import Counter
from pathlib import Path

import graph_files
import pytest

from goext import Board
from goext.graph import Go, Graph, Result, TicTacToe, graph_info

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize(
    ("name", "result", "normal_nodes"),
    [
        ("go-2x2", Result.DRAW, 36),
        ("go-3x3", Result.BLACK, 41),
        ("go-3x3-killed", Result.BLACK, 26),
        ("go-3x3-lemmas", Result.BLACK, 6),
        ("go-10x3", Result.BLACK, 11),
        ("tictactoe", Result.DRAW, 16),
    ],
)
def test_stored_graphs_open_and_go_on(tmp_path, name, result, normal_nodes):
    folder = shutil.copytree(STORED / name, tmp_path / name)
    assert graph_info(folder).closed == ("killed" not in name)
    with Graph(folder) as graph:
        assert graph.verify()
        assert graph.info.normal_nodes == normal_nodes
        assert graph.solve() is result
        assert graph.verify()


def test_the_same_work_writes_the_same_bytes(tmp_path):
    with Graph(tmp_path, Go(2, komi=0.5), segment_bytes=4096) as graph:
        graph.solve(exhaustive=True)
    assert graph_files.read_files(tmp_path) == graph_files.read_files(STORED / "go-2x2")


@pytest.mark.parametrize("game", [Go(3, 2, komi=0.5), Go.from_board(Board(6, 5), komi=1), TicTacToe()], ids=repr)
def test_the_files_are_as_the_manual_says(tmp_path, game):
    with Graph(tmp_path, game, segment_bytes=8192) as graph:
        graph.solve(exhaustive=True, node_limit=300)
    files = graph_files.read_files(tmp_path)
    signed = {name: data.copy() for name, data in files.items()}
    graph_files.sign_nodes(signed)
    graph_files.sign_files(signed)
    assert signed == files

    head = files["descriptor"]
    magic, version, _, _, _, bits, length = struct.unpack_from("<8sIIBBBxI", head)
    segment_bytes, end, safe_end, normal, turned, _, links, size = struct.unpack_from("<8Q", head, 32)
    assert (magic, version, segment_bytes, safe_end) == (b"goextgph", 1, 8192, end)
    assert json.loads(head[128 : 128 + length])["name"] == game.name
    assert head[128 + length :] == game.encode(game.start())
    assert size == sum(map(len, files.values())) - len(head)
    names = graph_files.segment_names(files)
    assert end == (len(names) - 1) << 32 | len(files[names[-1]])
    assert all(files[name][:16] == b"goextseg" + struct.pack("<Q", number) for number, name in enumerate(names))
    assert all(files[name].endswith(b"\0end\0\0\0\0") for name in names[:-1])

    records = {record.id: record for record in graph_files.records(files)}
    nodes = [record for record in records.values() if record.kind != 3]
    assert graph_files.words(files["ids"]) == [node.id for node in nodes]
    assert Counter(node.kind for node in nodes) == {1: normal, 2: turned}
    heads, down, up = graph_files.words(files["categories"]), Counter(), Counter()
    assert len(heads) == 1 << bits
    for node in nodes:
        *entries, link = graph_files.words(node.data[16:48])
        while link:
            *more, link = graph_files.words(records[link].data[8:])
            entries += more
        up.update((entry, node.id) for entry in entries if entry)
        if node.kind == 2:
            down[node.id + node.data[1], node.field(8, 8)] += 1
            continue
        down.update((node.id, child) for child in node.children if child)
        category = graph_files.mix(game.category(game.decode(node.state))) >> 32
        assert node.field(48, 4) == category
        link = heads[category % len(heads)]
        while link != node.id:
            link = records[link].field(8, 8)
    assert down == up
    assert down.total() == links + turned
