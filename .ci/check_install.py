"""Use an installed goext from outside its source tree: all its files, every command, and every example.

The Cython example needs Cython, setuptools and a C compiler.
"""

import importlib
import importlib.metadata
import json
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import goext

TREE = Path(__file__).parents[1]
GAME = TREE / "examples" / "game.sgf"
INSTALLED = Path(goext.__file__).parent
COMMAND = Path(sysconfig.get_path("scripts"), "goext")
COMPILED_AWAY = (".pyx", ".pxd", ".pxi", ".h", ".c")
CYTHON_API = ("core/*.pxd", "core/*.h", "_cache.pxd")


def check_files():
    assert INSTALLED.is_relative_to(sys.prefix), f"goext was imported from {INSTALLED}"
    assert importlib.metadata.version("goext") == goext.__version__
    for source in (TREE / "goext").rglob("*.*"):
        name = source.relative_to(TREE / "goext")
        if source.suffix not in COMPILED_AWAY:
            assert (INSTALLED / name).exists(), f"{name} was not installed"
        elif source.suffix == ".pyx" and not source.stem.endswith("_avx2"):
            importlib.import_module(".".join(("goext", *name.with_suffix("").parts)))
    shipped = {path.relative_to(INSTALLED) for path in INSTALLED.rglob("*") if path.suffix in COMPILED_AWAY}
    api = [path for pattern in CYTHON_API for path in (TREE / "goext").glob(pattern)]
    assert shipped == {path.relative_to(TREE / "goext") for path in api}, f"the wheel has {sorted(shipped)}"


def check_commands(folder):
    def run(*command, given=""):
        return subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, cwd=folder, check=True).stdout

    assert goext.__version__ in run(COMMAND, "--version")
    assert run(COMMAND, "analyze", GAME)
    assert json.loads(run(COMMAND, "score", "--json", GAME))
    assert "= 1 A2" in run(COMMAND, "gtp", given="play b A1\nplay w B1\nattack A1\nquit\n")
    for name in ("solve", "features", "graph"):
        assert name in run(COMMAND, name, "--help")
    for script in sorted((TREE / "examples").glob("*.py")):
        assert run(sys.executable, script), f"{script.name} printed nothing"


def check_cython_example(folder):
    here = shutil.copytree(TREE / "examples" / "capture_search", Path(folder, "capture_search"))
    subprocess.run([sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"], cwd=here, check=True)
    printed = subprocess.check_output([sys.executable, "try_it.py"], cwd=here, text=True)
    assert printed.splitlines() == ["The ladder starts at C4", "With a ladder breaker: None"], printed


if __name__ == "__main__":
    check_files()
    with tempfile.TemporaryDirectory() as scratch:
        check_commands(scratch)
        check_cython_example(scratch)
    print(f"goext {goext.__version__} works from {INSTALLED}")
