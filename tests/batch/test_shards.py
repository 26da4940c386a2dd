"""Writing training shards, and going on after an interruption."""

import json
from itertools import islice

import numpy as np
import pytest

import goext
from goext.batch import write_features

GAMES = [
    "(;SZ[5]RE[B+R]KM[6.5];B[cc];W[cb];B[])",
    "(;SZ[4:3]RE[W+2];B[aa];B[dc])",
    "(;GM[2])",
    "(;SZ[5]HA[2]AB[bb][dd];W[cc])",
    "(;SZ[5])",
    "(;SZ[5];B[aa];W[ba];B[cc];W[ab])",
    "(;SZ[5];B[ee])",
]


@pytest.fixture
def games(tmp_path):
    (tmp_path / "games.sgf").write_text("\n".join(GAMES))
    return tmp_path / "games.sgf"


def write(games, name="out", **options):
    return list(write_features(games, games.with_name(name), **{"shard_games": 2, **options}))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize("all_symmetries", [False, True])
def test_the_index_leads_from_each_row_back_to_its_game_and_move(games, all_symmetries):
    results, out = write(games, shard_games=4, all_symmetries=all_symmetries), games.with_name("out")
    index = [json.loads(line) for line in (out / "index.jsonl").read_text().splitlines()]
    assert [entry["game"] for entry in index] == [each.number for each in results if each.value] == [1, 2, 4, 5, 6, 7]
    assert sorted(contents(out)) == ["index.jsonl", "shard-00000-4x3.npz", "shard-00000-5x5.npz", "shard-00001-5x5.npz"]
    for entry in index:
        with np.load(out / entry["shard"]) as file:
            shard = dict(file)
        game = goext.parse_sgf(GAMES[entry["game"] - 1])
        turns = (8 if game.width == game.height else 4) if all_symmetries else 1
        rows = range(entry["start"], entry["stop"])
        assert len({(shard["symmetry"][row], shard["move_number"][row]) for row in rows}) == turns * (
            len(game.moves) + 1
        )
        assert tuple(shard["plane_names"]) == goext.DEFAULT_PLANES
        for row in rows:
            source, number = shard["source"][row], int(shard["move_number"][row])
            symmetry, board = goext.Symmetry(shard["symmetry"][row]), game.board(number)
            assert (shard["source_file"][source], shard["source_game"][source]) == (str(games), entry["game"])
            assert np.array_equal(shard["planes"][row], goext.feature_planes(board, symmetry=symmetry)[0])
            assert shard["next_move"][row] == goext.next_moves(game, symmetry=symmetry)[number]
            assert shard["to_play"][row] == (1 if board.to_play is goext.Color.BLACK else -1)
            assert shard["result"][row] == {1: 1, 2: -1}.get(entry["game"], 0)
            assert shard["komi"][row] == 6.5 if entry["game"] == 1 else np.isnan(shard["komi"][row])


def test_an_interrupted_run_goes_on_where_it_stopped(games):
    out = games.with_name("out")
    results = write_features(games, out, shard_games=2)
    assert len(list(islice(results, 3))) == 3
    results.close()
    kept = {path: path.stat().st_ino for path in out.glob("*.npz")}
    assert (len(kept), len(contents(out))) == (3, 3)
    (out / ".goext-0.part").write_bytes(b"left by a kill")
    assert write(games) == write(games, "whole", jobs=2)
    assert contents(out) == contents(games.with_name("whole"))
    assert kept == {path: path.stat().st_ino for path in kept}


def test_a_lost_or_cut_shard_is_made_again(games):
    write(games)
    out = games.with_name("out")
    before = contents(out)
    (out / "shard-00001-5x5.npz").unlink()
    (out / "shard-00002-5x5.npz").write_bytes(b"PK")
    write(games)
    assert contents(out) == before


@pytest.mark.parametrize(("count", "options"), [(7, {"planes": ["black"]}), (4, {}), (3, {}), (7, {"shard_games": 9})])
def test_other_shards_are_replaced_only_on_request(games, count, options):
    write(games)
    out = games.with_name("out")
    (out / "notes.txt").write_text("mine")
    before = contents(out)
    games.write_text("\n".join(GAMES[:count]))
    with pytest.raises(goext.ArgumentError, match="other games or options"):
        write(games, **options)
    assert contents(out) == before
    write(games, overwrite=True, **options)
    write(games, "fresh", **options)
    assert contents(out) == contents(games.with_name("fresh")) | {"notes.txt": b"mine"}


def test_a_game_that_is_too_long_for_a_shard_fails_alone(games):
    games.write_text(GAMES[0] + "(;SZ[5]" + ";B[]" * (goext.limits.MAX_SHARD_GAME_MOVES + 1) + ")" + GAMES[0])
    first, long, last = write(games, shard_games=3)
    assert "game 2: its 20,001 moves are past the limit" in long.error
    assert (first.value.stop, last.value.start, last.value.stop) == (4, 4, 8)
