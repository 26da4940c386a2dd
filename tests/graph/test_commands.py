"""`goext graph`."""

import json

import pytest

import goext
from goext.cli._main import _run


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        assert _run(["graph", *line.split()]) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in line else out

    return run


def test_solve_stops_goes_on_and_agrees_with_info_and_verify(run):
    stopped = run("solve g --game go --size 4x3 --komi 3.5 --node-limit 50 --segment-bytes 8192 --json")
    assert stopped["result"] == "unknown"
    solved = run("solve g --json")
    assert (solved["result"], solved["width"], solved["height"], solved["komi"]) == ("black", 4, 3, 3.5)
    assert solved["normal_nodes"] > stopped["normal_nodes"]
    info = run("info g --json")
    assert {"result", "normal_nodes", "transformation_nodes"} <= info.keys()
    assert info.items() <= solved.items()
    assert run("verify g --json") == info | {"sound": True}
    assert run("solve g --komi 3.5").startswith("go 4x3, komi 3.5: black wins within")
    assert run("verify g").endswith("sound\n")


def test_query(run, tmp_path):
    run("solve t --game tictactoe --exhaustive")
    answer = run("query t a1 B1 --json")
    assert (answer["result"], answer["plies"], answer["best_moves"]) == ("black", 5, ["A2", "B2", "A3"])
    assert {"move": "C1", "result": "draw", "plies": None} in answer["moves"]
    run("solve g --size 3 --komi 8.5")
    assert "best moves: B2" in run("query g --sgf line.sgf")
    assert goext.read_sgf(tmp_path / "line.sgf").board().area_score() == 9
    (tmp_path / "p.txt").write_text("X . .\r\n. . .\r\n. . X\r\n")
    assert run("query g --position p.txt --to-play white --json")["result"] == "unknown"
    assert run("query g --position p.txt --to-play white --solve --json")["best_moves"] == ["B2"]
    assert run("query g --position line.sgf --json")["plies"] == 0


def test_solve_from_a_position(run, tmp_path):
    (tmp_path / "p.SGF").write_text("(;SZ[3];B[aa];W[bb])")
    assert run("solve g --position p.SGF --komi 0.5 --json")["result"] == "white"
    assert run("solve g --game go --size 3x3 --komi 0.5 --json")["result"] == "white"


def test_refusals(run, tmp_path):
    run("solve g --size 2 --komi 0.5")
    assert "komi 0.5, not of go 2x2 with komi 1.5" in run("solve g --komi 1.5", 1)
    assert "not of 'tictactoe'" in run("solve g --game tictactoe", 1)
    assert "holds something else" in run("solve . --size 2 --komi 0.5", 1)
    assert "move 2, A1, is not legal" in run("query g A1 A1", 1)
    assert "after the end" in run("query g pass pass A1", 1)
    assert "no such folder" in run("info new", 1)
    assert "limit of 64" in run("solve new --size 9 --komi 7", 1)
    assert "needs --komi" in run("solve new --size 3", 2)
    assert "not a size" in run("solve new --size 3y3 --komi 1", 2)
    assert not (tmp_path / "new").exists()
    (tmp_path / "g/ids").write_bytes(b"")
    for line in ("verify g", "info g", "solve g", "query g"):
        assert "ids is damaged: it is cut short" in run(line, 1)
