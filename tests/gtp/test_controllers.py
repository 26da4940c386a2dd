"""The commands that Sabaki, Lizzie, GoGui and KGS send. `.ci/run sabaki` sends some through Sabaki's own code."""

import io
import re
import subprocess
import sys

from goext import Board, Rules, parse_sgf, read_sgf
from goext.gtp import Engine

COMMAND = [sys.executable, "-m", "goext", "gtp", "--seed", "1"]
VERTEX = r"(?:[A-HJ-Z]\d+|pass)"
INFO = re.compile(
    rf"info move ({VERTEX}) visits (\d+) winrate (\d+) prior \d+ lcb (\d+) order (\d+) pv(?: {VERTEX})+ ?"
)
# Black's corner lives whatever White does, with a dead stone in it. White's E5 is in atari.
POSITION = [
    "boardsize 7",
    *(f"black {point}" for point in ["a2", "b2", "c2", "d2", "e2", "e1", "b1", "d5", "e6", "f5"]),
]
POSITION += ["white c1", "white e5", "white e3", "white d4", "white f4"]


def candidates(line):
    assert not INFO.sub("", line.strip())
    return [(move, *map(int, numbers)) for move, *numbers in INFO.findall(line)]


def ask(engine, *lines):
    replies = [engine.execute(line) for line in lines]
    assert all(reply.startswith("=") for reply in replies)
    return replies[-1][1:].strip()


def test_a_game_is_played_and_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    engine = Engine(playouts=200, seed=1)
    for line in ["kgs-rules new_zealand", "boardsize 7", "komi 0.5"]:
        assert ask(engine, line) == ""
    ask(engine, "fixed_handicap 2", "white d4", "black pass")
    *_, info, played = ask(engine, "lz-genmove_analyze w 50").splitlines()
    assert played == f"play {candidates(info)[0][0]}"
    game = parse_sgf(ask(engine, "printsgf"), strict=True)
    assert (game.rules, game.komi, game.handicap) == (Rules.named("nz"), 0.5, 2)
    assert set(map(str, game.board().stones("white"))) == {"D4", played.split()[1]}
    assert ask(engine, "printsgf out.sgf") == ""
    assert read_sgf("out.sgf").board() == game.board()
    assert float(ask(engine, "cputime")) > 0
    for line in ["kgs-rules tibetan", "black d4", "printsgf no/out.sgf", "lz-analyze red"]:
        assert engine.execute(line).startswith("?")


def test_analysis_streams_until_the_next_line():
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([*COMMAND, "--playouts", "1000000000"], **options) as engine:
        try:
            print("boardsize 5", file=engine.stdin)
            assert [next(engine.stdout), next(engine.stdout)] == ["= \n", "\n"]
            for command, last in [("lz-analyze", "info "), ("lz-genmove_analyze", "play ")]:
                print(f"7 {command} b 1", file=engine.stdin)
                assert next(engine.stdout) == "=7\n"
                first, second = (candidates(next(engine.stdout)) for _ in range(2))
                assert sum(each[1] for each in first) < sum(each[1] for each in second)
                assert [each[4] for each in second] == list(range(len(second)))
                assert all(0 <= bound <= rate <= 10_000 for _, _, rate, bound, _ in second)
                print("8 name", file=engine.stdin)
                assert list(iter(engine.stdout.readline, "\n"))[-1].startswith(last)
                assert [next(engine.stdout), next(engine.stdout)] == ["=8 goext\n", "\n"]
            print("lz-analyze 1", file=engine.stdin)
            assert engine.communicate(timeout=60)[0].endswith("\n\n") and engine.returncode == 0
        finally:
            engine.kill()


def test_a_script_gets_the_move_of_genmove():
    replies = io.BytesIO()
    script = b"boardsize 5\nreg_genmove w\nlz-genmove_analyze w 0\nlast_move\n"
    Engine(playouts=300, seed=1).run(io.BytesIO(script), replies)
    _, move, played, last, _ = replies.getvalue().decode().split("\n\n")
    assert (played, last) == (f"=\nplay {move[2:]}", f"= white {move[2:]}")


def test_first_moves_can_be_avoided_or_allowed():
    engine = Engine(playouts=300, seed=1)

    def tried(tags):
        return [each[0] for each in candidates(ask(engine, "boardsize 5", f"lz-analyze B {tags}").splitlines()[-1])]

    best = tried("interval 10")[0]
    assert best not in tried(f"10 avoid b {best},resign 1") and best == tried(f"10 avoid w {best} 1")[0]
    assert {"A1", "B1"} <= set(tried("10 allow b a1,B1 1 minmoves 3")) <= {"A1", "B1", "pass"}
    for tags in ["-1", "avoid b a1 2", "avoid b", "interval", "allow b z9 1"]:
        assert engine.execute(f"lz-analyze {tags}").startswith("?")


def test_unconditional_status_agrees_with_gnugo(gnugo):
    questions = [f"unconditional_status {point}" for point in Board(7).points()]
    theirs = subprocess.run(gnugo, input="\n".join([*POSITION, *questions, ""]), capture_output=True, text=True).stdout
    engine = Engine()
    ours = [engine.execute(line) for line in POSITION + questions]
    assert "".join(ours) == theirs
    assert {"= alive\n\n", "= dead\n\n", "= black_territory\n\n", "= undecided\n\n"} < set(ours)


def test_gogui_s_menu_and_displays():
    engine = Engine()
    for entry in ask(engine, *POSITION, "gogui-analyze_commands").splitlines():
        kind, _, command = entry.split("/")
        assert kind in ("gfx", "string", "plist")
        assert ask(engine, f"known_command {command.split()[0]}") == "true"
    strings = ask(engine, "goext-strings").splitlines()
    assert strings[0] == "COLOR #e04040 C1" and strings[1].startswith("COLOR #f0c020 E5")
    assert [line.split()[0] for line in strings[2:] if "E4" in line] == ["MARK", "CIRCLE"]
    assert "C1" in ask(engine, "goext-groups").splitlines()[0].removeprefix("COLOR #e04040").split()
    word, *pairs = ask(engine, "goext-ownership").split()
    owned = dict(zip(pairs[::2], map(float, pairs[1::2]), strict=True))
    assert (word, len(owned), owned["C1"]) == ("INFLUENCE", 49, 1)
