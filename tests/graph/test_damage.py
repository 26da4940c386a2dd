"""What is refused, by name and with nothing overwritten."""

import random
import runpy
import struct
from pathlib import Path

import graph_files
import pytest
from slow_graph import Maze

from goext import Board
from goext.graph import (
    Go,
    Graph,
    GraphDamagedError,
    GraphError,
    GraphLockedError,
    GraphMismatchError,
    GraphVersionError,
    NotAGraphError,
    TicTacToe,
    graph_info,
)

GAME = Go(3, 2, komi=-0.5)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    with Graph(folder, GAME, segment_bytes=16384) as graph:
        graph.solve(exhaustive=True)
    return folder


@pytest.fixture
def files(original):
    return graph_files.read_files(original)


def refused(folder, files, error, match, game=None):
    graph_files.write_files(folder, files)
    with pytest.raises(error, match=match):
        Graph(folder, game)
    with pytest.raises(error, match=match), Graph(folder, game, read_only=True) as graph:
        graph.verify()
    assert graph_files.read_files(folder) == files


@pytest.mark.parametrize(
    ("game", "match"),
    [
        (Go(3, 2, komi=0.5), "komi -0.5, not of go 3x2 with komi 0.5"),
        (Go(2, 3, komi=-0.5), "not of go 2x3"),
        (Go.from_board(Board.from_diagram("X..\n..."), komi=-0.5), "another start"),
        (TicTacToe(), "not of 'tictactoe'"),
        (Maze(1), "not of 'maze"),
    ],
)
def test_another_game(tmp_path, files, game, match):
    refused(tmp_path, files, GraphMismatchError, match, game)


def test_a_users_game_must_be_given(tmp_path):
    Graph(tmp_path, Maze(1)).close()
    refused(tmp_path, graph_files.read_files(tmp_path), GraphMismatchError, "written in Python")
    assert graph_info(tmp_path).game == Maze(1).name


def test_a_newer_format(tmp_path, files):
    files["descriptor"][8] = 3
    refused(tmp_path, files, GraphVersionError, "format version 3")


def test_folders_that_hold_no_graph(tmp_path):
    refused(tmp_path / "a", {"notes.txt": b"mine"}, NotAGraphError, "holds something else", GAME)
    refused(tmp_path / "b", {"descriptor": b"of something else"}, NotAGraphError, "not the descriptor", GAME)
    refused(tmp_path / "c", {}, NotAGraphError, "empty")
    with pytest.raises(NotAGraphError, match="not a folder"):
        Graph(tmp_path / "a/notes.txt", GAME)
    with pytest.raises(NotAGraphError, match="no such folder"):
        Graph(tmp_path / "missing")
    assert not (tmp_path / "missing").exists()


def test_one_writer_or_many_readers(original):
    with Graph(original):
        for read_only in (False, True):
            with pytest.raises(GraphLockedError):
                Graph(original, read_only=read_only)
        assert graph_info(original).complete
    with Graph(original, read_only=True), Graph(original, read_only=True), pytest.raises(GraphLockedError):
        Graph(original)


@pytest.mark.parametrize("name", ["descriptor", "ids", "categories", "segment-00000", "segment-00002", "last"])
def test_a_file_missing_cut_short_or_altered(memory_path, files, name):
    name = max(files) if name == "last" else name
    data, dice = files[name], random.Random(name)
    refused(memory_path, {n: d for n, d in files.items() if n != name}, GraphDamagedError, f"{name}.*missing", GAME)
    for length in (0, 20, len(data) // 16 * 8, len(data) - 1):
        refused(memory_path, files | {name: data[:length]}, GraphDamagedError, name, GAME)
    for at in [12, 17, 24, len(data) - 1, *dice.sample(range(12, len(data)), 10)]:
        altered = data.copy()
        altered[at] ^= 1 << dice.randrange(8)
        refused(memory_path, files | {name: altered}, GraphDamagedError, name, GAME)


def test_a_repair_does_not_hide_damage(tmp_path, files):
    graph_files.mark_unfinished(files)
    refused(tmp_path, files | {"segment-00001": files["segment-00001"][:999]}, GraphDamagedError, "segment-00001")
    files["segment-00000"][32 + 80] ^= 1
    refused(tmp_path, files, GraphDamagedError, "segment-00000")


def test_verify_finds_wrong_fields_under_right_checksums(tmp_path, original, files):
    nodes = [record for record in graph_files.records(files) if record.kind == 1 and record.children]
    won = next(node for node in nodes if node.data[0] >> 2 & 3 == 1 and node.field(56, 4) > 2)
    turned = next(record for record in graph_files.records(files) if record.kind == 2)
    lonely = next(node for node in nodes if not node.field(24, 8))
    faults = [
        (lonely, 32, 8, won.id),  # a parent behind an empty slot
        (won, 0, 1, won.data[0] ^ 0b1101100),  # the other side wins
        (won, 0, 1, won.data[0] | 0b1101100),  # a draw
        (won, 0, 1, won.data[0] ^ 16),  # the player
        (won, 56, 4, won.field(56, 4) + 1),  # plies
        (won, 56, 4, won.field(56, 4) - 1),
        (won, 54, 2, 1),  # undecided moves
        (won, 48, 4, 7),  # category
        (won, 8, 8, won.id),  # its chain
        (won, 16, 8, nodes[-1].id),  # a parent
        (won, 16, 8, 0),
        (won, won.first_slot, 8, 32),  # a child
        (won, won.first_slot, 8, 0),
        (won, 80, 1, won.data[80] ^ 1),  # the state
        (turned, 1, 1, turned.data[1] % 3 + 1),
        (turned, 0, 1, turned.data[0] ^ 4),
    ]
    for record, *fault in faults:
        files = graph_files.read_files(original)
        graph_files.put(files, record.id, *fault)
        graph_files.sign_nodes(files)
        graph_files.sign_files(files)
        graph_files.write_files(tmp_path, files)
        with pytest.raises(GraphDamagedError), Graph(tmp_path, read_only=True) as graph:
            graph.verify()


def test_a_query_does_not_answer_from_an_altered_result(tmp_path, files):
    graph_files.put(files, 32, 56, 4, 77)
    graph_files.write_files(tmp_path, files)
    with Graph(tmp_path, read_only=True) as graph, pytest.raises(GraphError, match=r"segment-00000.*byte 32"):
        graph.plies()


def test_random_damage(memory_path):
    fuzz = runpy.run_path(str(Path(__file__).parents[2] / "fuzz/graph.py"))
    target, dice = fuzz["Target"](memory_path), random.Random(5)
    assert not any(target(bytes([sample, 7])) for sample in range(len(fuzz["RECIPES"])))
    inputs = [struct.pack("BB", n % 6, dice.randrange(32) | 1) + dice.randbytes(6 * (1 + n % 3)) for n in range(120)]
    assert sum(map(target, inputs)) > 50
