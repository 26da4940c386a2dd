"""Imports run one way. docs/architecture.md has the same table."""

import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "goext"
LAYERS = [
    {"core"},
    {"sgf", "reading", "cache"},
    {"life"},
    {"playout", "hashing"},
    {"score"},
    {"player"},
    {"graph", "features"},
    {"render", "gtp", "batch", "_released"},
    {"limits"},
    {"cli"},
    {"__main__"},
]
LEVELS = {part: level for level, parts in enumerate(LAYERS) for part in parts}
IMPORT = re.compile(r"^( *)(?:from (goext[\w.]*|\.[\w.]*) c?import (\([^)]*\)|.*)|c?import (goext[\w.]*))", re.M)

if not SOURCE.is_dir():
    pytest.skip("the source is not beside the tests", allow_module_level=True)


def part_of(name):
    """The part that holds goext.NAME."""
    return name if name in LEVELS or not name.startswith("_") else "core"


def imports():
    """Each (file, its part, the part imported, whether the import is inside a function or a condition)."""
    for path in sorted(SOURCE.rglob("*")):
        if path.suffix in (".py", ".pyx", ".pxd", ".pxi") and path != SOURCE / "__init__.py":
            place = path.relative_to(SOURCE)
            for indent, module, names, plain in IMPORT.findall(path.read_text("utf-8")):
                assert not module.startswith("."), f"{place} has a relative import"
                inner = (module or plain).split(".")[1:2] or re.findall(r"\w+", names)
                for name in inner:
                    yield place, part_of(place.with_suffix("").parts[0]), part_of(name), bool(indent)


def test_a_part_imports_only_from_the_layers_below_it():
    found = list(imports())
    assert {source for _, source, _, _ in found} == set(LEVELS)
    upward = [
        f"{place} imports {target}"
        for place, source, target, _ in found
        if source != target and LEVELS[target] >= LEVELS[source]
    ]
    assert set(upward) <= {"score/_status.py imports player"}  # the count searches contested strings with its tree
