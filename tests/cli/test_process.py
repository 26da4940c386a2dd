"""Commands as processes: odd names and locales, terminals, closed pipes and signals."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and file names")

GOEXT = [sys.executable, "-m", "goext"]
GAME = Path(__file__).parents[2] / "examples" / "game.sgf"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse a name that is not UTF-8")
def test_odd_names_and_crlf_in_a_c_locale(tmp_path):
    for name in ("棋譜 1.SGF".encode(), b"caf\xe9 \x1b[2J.sgf"):
        (tmp_path / os.fsdecode(name)).write_bytes("(;SZ[5]\r\nKM[半]PB[é]\r\n;B[cc])\r\n".encode())
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for arguments in (["analyze", "--html", f"{tmp_path}/pages/"], ["features", "--json", "-o", tmp_path / "out"]):
        done = subprocess.run([*GOEXT, *arguments, tmp_path], capture_output=True, env=environment)
        assert (done.returncode, done.stderr.splitlines()[-1]) == (0, b"goext: 2 games done, 2 with warnings, 0 failed")
        assert b"\x1b" not in done.stdout + done.stderr
    assert len(list((tmp_path / "pages").iterdir())) == 3  # with the index


@pytest.mark.parametrize("arguments", [["analyze", GAME, GAME, "--jobs", "2"], ["gtp"]], ids=lambda a: a[0])
def test_a_closed_pipe_ends_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*GOEXT, *arguments], input=b"name\n", stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(("jobs", "stop"), [("1", signal.SIGINT), ("2", signal.SIGINT), ("2", signal.SIGTERM)])
def test_ctrl_c_leaves_whole_files_and_no_workers(tmp_path, jobs, stop):
    command = [*GOEXT, "features", *[GAME] * 2000, "-o", tmp_path, "--shard-games", "1", "--json", "--jobs", jobs]
    with subprocess.Popen(command, **PIPES, start_new_session=True) as process:
        assert json.loads(process.stdout.readline())["stop"] == 152
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        errors = process.communicate(timeout=60)[1]  # the pipes end only when every worker has
    assert (process.returncode, errors.strip()) == (130, b"goext: interrupted")
    assert {path.suffix for path in tmp_path.rglob("*") if path.is_file()} == {".npz", ".json"}


def test_a_terminal_gets_a_progress_bar_and_the_results_stay_apart():
    terminal, program = os.openpty()
    command = [*GOEXT, "analyze", "-", "--json"]
    done = subprocess.run(
        command, input=b"(;)(;)", stdout=subprocess.PIPE, stderr=program, env=os.environ | {"TERM": "xterm"}
    )
    shown = os.read(terminal, 1 << 16)
    os.close(terminal)
    os.close(program)
    assert [json.loads(line)["game"] for line in done.stdout.splitlines()] == [1, 2]
    assert b"0:00:00" in shown


def test_a_ctrl_c_that_is_swallowed_still_stops_a_batch():
    script = """
import contextlib, signal, goext.cli, goext.sgf._results as results, goext.batch as batch

def attempt(*arguments):
    with contextlib.suppress(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)
    return results.attempt(*arguments)

batch.attempt = attempt
goext.cli.main(["analyze", "-", "--jobs", "1"])
"""
    done = subprocess.run([sys.executable, "-c", script], input=b"(;)(;)", capture_output=True)
    assert (done.returncode, done.stderr.strip()) == (130, b"goext: interrupted")
