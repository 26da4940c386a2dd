"""Where a command writes its pages and records: to one file, or to a folder with a file for each game."""

import errno
import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import click

from goext._errors import GoError
from goext._files import PathLike, whole_file
from goext.cli._output import complain
from goext.sgf import Game

overwrite_option = click.option("--overwrite", is_flag=True, help="Replace files that would otherwise be kept.")

_RECORDS = (".sgf", ".sgfs", ".mgt", ".gib", ".ngf")
_INDEXES = ("index.html", "goext-index.html")  # the second is for a folder that has an index of someone else's


def name_of(game: Game) -> str:
    """A file name, without its suffix, that depends only on the record and on the name of its own file."""
    stem = re.sub(r"[^\w.-]+", "_", Path(game.source or "game").stem).lstrip(".")[:50]
    digest = hashlib.sha256(json.dumps([node._properties for node in game.root.walk()], sort_keys=True).encode())
    return f"{stem}-{digest.hexdigest()[:8]}"


def title_of(game: Game) -> str:
    return game._tree.text("GN").strip() or Path(game.source or "").name


def is_folder(out: str) -> bool:
    return os.path.isdir(out) or out.endswith(("/", os.sep))


def write(path: PathLike, text: str, *, quietly: bool = False) -> None:
    with whole_file(path) as stream:
        stream.write(text.encode("utf-8", "replace"))
    if not quietly:
        complain(f"wrote {path}")


def check_file(option: str, out: str, inputs: Iterable[object], *, is_page: bool, overwrite: bool = False) -> None:
    """Refuse, before any work is done, a file that would take the place of a record or that has nowhere to go."""
    path = Path(out)
    if is_page and out.lower().endswith(_RECORDS):
        raise click.BadParameter(f"{out} is named as a game record, and will not be overwritten", param_hint=option)
    if not path.is_file():
        if not path.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), out)
    elif any(isinstance(each, str) and os.path.exists(each) and path.samefile(each) for each in inputs):
        raise click.BadParameter(f"{out} is an input, and will not be overwritten", param_hint=option)
    elif not (is_page or overwrite) and path.stat().st_size:
        raise click.BadParameter(f"{out} exists: add --overwrite to replace it", param_hint=option)


@dataclass(slots=True)
class Destination:
    """The value of --html or --sgf. A page takes one game, a record any number, and a folder a file for each."""

    out: str
    suffix: str
    overwrite: bool
    _records: list[str] = field(default_factory=list)
    _count: int = 0

    def add(self, name: str, text: str) -> None:
        if is_folder(self.out):
            self._add_file(Path(self.out, name + self.suffix), text)
        elif self.suffix != ".html":
            self._records.append(text)
        elif self._count:
            raise GoError(f"{self.out} holds the first game alone: for a page of each, give --html a folder, as pages/")
        else:
            write(self.out, text)
        self._count += 1

    def _add_file(self, path: Path, text: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if self.overwrite or not path.exists():
            write(path, text)
        elif path.read_bytes() != text.encode("utf-8", "replace"):
            complain(f"kept {path}, which differs from the new one: add --overwrite to replace it")

    def close(self) -> None:
        if self._records:
            write(self.out, "".join(self._records))
        elif self._count and is_folder(self.out) and self.suffix == ".html":
            from goext.render._index import index_page, is_index

            paths = (Path(self.out, name) for name in _INDEXES)
            if path := next((path for path in paths if not path.exists() or is_index(path)), None):
                write(path, index_page(Path(self.out)), quietly=True)


@contextmanager
def destination(
    suffix: str, out: str | None, inputs: Iterable[object], overwrite: bool
) -> Iterator[Destination | None]:
    """What was added is written even if other games fail."""
    if out is None:
        yield None
        return
    place = Destination(out, suffix, overwrite)
    if not is_folder(out):
        check_file(f"--{suffix[1:]}", out, inputs, is_page=suffix == ".html", overwrite=overwrite)
    try:
        yield place
    finally:
        place.close()
