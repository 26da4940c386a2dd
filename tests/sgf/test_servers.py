"""GIB and NGF records."""

import io
import sys
import zipfile
from pathlib import Path

import pytest

from goext import Color, SgfError, parse_sgf, read_sgf
from goext.batch import find_records

pytest.importorskip("pysgf")
SAMPLES = Path(__file__).with_name("samples")
GIB, NGF = ((SAMPLES / name).read_text() for name in ("tiny.gib", "tiny.ngf"))
TINY = ["black Q16", "white D4", "black Q3"], 6.5, Color.BLACK


def facts(game):
    return [f"{color} {move}" for color, move in game.moves], game.komi, game.winner


@pytest.mark.parametrize("name", ["tiny.gib", "tiny.ngf"])
def test_a_file_is_read_and_can_be_written_as_sgf(name, detector):
    game = read_sgf(SAMPLES / name, strict=True)
    assert facts(game) == facts(parse_sgf(game.to_sgf(), strict=True)) == TINY


@pytest.mark.parametrize("text", [GIB, NGF, NGF.replace("Friendly game", "")], ids=["gib", "ngf", "untitled"])
@pytest.mark.parametrize(("codec", "end"), [("cp949", "\r\n"), ("utf-8-sig", "\r"), ("utf-16", " \n")])
def test_as_other_systems_save_them(text, codec, end, detector):
    text = text.replace("Ann", "이창호").replace("Bo", "조훈현").replace("Black wins by resignation!", "백 시간패")
    game = parse_sgf(text.replace("\n", end).encode(codec))
    assert (facts(game), game.properties["PB"]) == (TINY, ["이창호"])


def test_in_folders_and_archives():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("a.GIB", GIB)
        archive.writestr("b.ngf", NGF)
    records = [*find_records(io.BytesIO(buffer.getvalue())), *list(find_records(SAMPLES))[-2:]]
    assert [facts(record.game()) for record in records] == [TINY] * 4


def test_damage_is_told():
    assert parse_sgf(GIB.replace("\\GE", "")).warnings == ["the record is cut short"]
    assert parse_sgf(NGF.replace("PMACWEQQE", "")).warnings == ["the header counts 3 moves, and 2 were found"]
    with pytest.raises(SgfError, match=r"GIB record is damaged.*STO 0 3 2 x"):
        parse_sgf(GIB.replace("2 3 15", "2 x 15"))


def test_without_pysgf_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pysgf", None)
    with pytest.raises(SgfError, match=r"tiny.ngf: reading NGF needs pysgf: install"):
        read_sgf(SAMPLES / "tiny.ngf")
