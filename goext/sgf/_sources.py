"""Finding the games in files, folders, collections and archives, without unpacking or replaying them."""

import bz2
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import IO, Any, cast

from goext._errors import GoError, LimitError, describe
from goext._files import PathLike
from goext.sgf._encoding import chosen_codec
from goext.sgf._errors import SgfError
from goext.sgf._game import Game
from goext.sgf._limits import MAX_ARCHIVE_DEPTH
from goext.sgf._stream import pieces

Input = PathLike | IO[bytes]

_WANTED = re.compile(r"\.((sgfs?|mgt|tar)(\.(gz|bz2|xz))?|zip|tgz|tbz2?|txz)\Z", re.IGNORECASE)
_DECOMPRESSORS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ\0": lzma.open}
_HEAD_BYTES = 512
# What the standard library raises for a damaged archive, an encrypted member or an unknown compression.
_UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, tarfile.TarError, zlib.error,
               lzma.LZMAError)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Record:
    """One game that is found but not yet loaded. It holds the game's bytes, so it can be sent to another machine.

    `source` is its file, as "games.zip/a.sgf" in an archive, and `number` counts that file's games from 1. A file that
    cannot be read gives a record with an `error`.
    """

    source: str
    number: int = 1
    data: bytes = field(default=b"", repr=False)
    error: str | None = None
    _line: int = field(default=1, repr=False)
    _codec: str | None = field(default=None, repr=False)
    _progress: float = field(default=0.0, repr=False, compare=False)  # the files that are read so far

    def game(self, *, strict: bool = False) -> Game:
        """Load it as `read_sgf` would. A record with an `error` raises it as SgfError."""
        if self.error is not None:
            raise SgfError(self.error)
        return Game._from_tree(next(pieces(io.BytesIO(self.data), self.source, self._codec, self._line)).tree, strict)


def find_records(paths: Input | Iterable[Input], *, encoding: str | None = None) -> Iterator[Record]:
    """Each game of some files, binary streams, folders and archives, in order. Only one is in memory at a time.

    Folders are walked in the order of their names. In them and in archives, hidden files are left out, and so are
    those whose extension is not that of SGF or of an archive.
    """
    codec = chosen_codec(encoding)
    for done, file in enumerate(find_files(paths)):
        for record in [file] if isinstance(file, Record) else _file_records(file, codec):
            yield replace(record, _progress=done + record._progress)


def find_files(paths: Input | Iterable[Input]) -> Iterator[str | IO[bytes] | Record]:
    """Each file to read, or a record of why a folder gives none."""
    single = isinstance(paths, str | bytes | os.PathLike) or hasattr(paths, "read")
    for path in cast(Iterable[Any], [paths] if single else paths):
        if hasattr(path, "read"):
            yield path
        elif os.path.isdir(name := os.fsdecode(path)):
            files = _walk(name)
            yield next(files, _failure(name, "there are no SGF files or archives in this folder"))
            yield from files
        else:
            yield name


def _walk(top: str) -> Iterator[str | Record]:
    # Links to folders are followed, but never back into a folder that is being walked.
    stack: list[tuple[str, frozenset[str]]] = [(top, frozenset())]
    while stack:
        folder, above = stack.pop()
        if (real := os.path.realpath(folder)) in above:
            continue
        try:
            names = sorted(os.listdir(folder))
        except OSError as error:
            yield _failure(folder, error)
            continue
        below = []
        for name in names:
            path = os.path.join(folder, name)
            if _is_hidden(name):
                continue
            if os.path.isdir(path):
                below.append(path)
            elif _WANTED.search(name):
                yield path
        stack += [(path, above | {real}) for path in reversed(below)]


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name == "__MACOSX"


def _is_wanted(member: str) -> bool:
    return bool(_WANTED.search(member)) and not any(map(_is_hidden, member.split("/")))


def _failure(source: str, cause: BaseException | str, number: int = 1) -> Record:
    if isinstance(cause, GoError):
        return Record(source, number, error=str(cause))
    reason = cause if isinstance(cause, str) else getattr(cause, "strerror", None) or describe(cause)
    return Record(source, number, error=f"{source}: {reason}")


def _file_records(file: str | IO[bytes], codec: str | None) -> Iterator[Record]:
    name = file if isinstance(file, str) else getattr(file, "name", None)
    source = name if isinstance(name, str) else "<stream>"
    try:
        with open(file, "rb") if isinstance(file, str) else nullcontext(file) as stream:
            size, read = os.path.getsize(file) if isinstance(file, str) else 0, 0
            for record in _records(stream, source, codec, 0):
                read += len(record.data)
                yield replace(record, _progress=min(read, stream.tell()) / size) if size else record
    except (OSError, ValueError) as error:  # a NUL in the name is a ValueError
        yield _failure(source, error)


class _Rejoined:
    """A stream with the bytes that were read from it put back, for streams that cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self.head, self.rest = head, rest

    def read(self, size: int) -> bytes:
        part, self.head = self.head[:size], self.head[size:]
        return part + self.rest.read(size - len(part))


def _records(stream: IO[bytes], source: str, codec: str | None, depth: int) -> Iterator[Record]:
    """The games of a stream, whose kind is told by its first bytes."""
    number = 0
    try:
        if depth > MAX_ARCHIVE_DEPTH:
            raise LimitError(f"{source}: past the limit of {MAX_ARCHIVE_DEPTH} layers of archives and compression")
        head = stream.read(_HEAD_BYTES)
        if not isinstance(head, bytes):
            raise TypeError("an SGF stream must be opened in binary mode")
        whole = cast(IO[bytes], _Rejoined(head, stream))
        decompress = next((opener for magic, opener in _DECOMPRESSORS.items() if head.startswith(magic)), None)
        if decompress is not None:
            with decompress(whole) as plain:
                yield from _records(plain, source, codec, depth + 1)
        elif (is_zip := head.startswith((b"PK\x03\x04", b"PK\x05\x06"))) or _is_tar(head):
            records = (_zip_records if is_zip else _tar_records)(stream if is_zip else whole, source, codec, depth + 1)
            yield next(records, _failure(source, "there are no SGF files in this archive"))
            yield from records
        else:
            for number, piece in enumerate(pieces(whole, source, codec), 1):
                yield Record(source, number, piece.data, None, piece.line, piece.codec)
    except _UNREADABLE as error:
        yield _failure(source, error, number + 1)


def _is_tar(head: bytes) -> bool:
    try:
        tarfile.TarInfo.frombuf(head, "utf-8", "surrogateescape")
    except tarfile.HeaderError:
        return False
    return True


def _zip_records(stream: IO[bytes], source: str, codec: str | None, depth: int) -> Iterator[Record]:
    try:
        stream.seek(0)
    except (OSError, AttributeError, tarfile.StreamError):
        raise OSError("a zip archive cannot be read from a pipe or from a tar archive") from None
    with zipfile.ZipFile(stream) as archive:
        for member in archive.infolist():
            if _is_wanted(member.filename):
                name = f"{source}/{member.filename}"
                try:
                    with archive.open(member) as content:
                        yield from _records(content, name, codec, depth)
                except _UNREADABLE as error:
                    yield _failure(name, "it is encrypted" if member.flag_bits & 1 else error)


def _tar_records(stream: IO[bytes], source: str, codec: str | None, depth: int) -> Iterator[Record]:
    # Each member is opened as an archive of its own. One TarFile would keep every header in memory, and would take a
    # damaged one after the first for the end of the archive.
    while True:
        try:
            archive = tarfile.open(fileobj=stream, mode="r|", bufsize=tarfile.BLOCKSIZE)  # noqa: SIM115
        except tarfile.ReadError:
            raise OSError("the archive is damaged or cut short") from None
        with archive:
            if (member := next(iter(archive), None)) is None:
                return
            if member.islnk() or member.issym() or (content := archive.extractfile(member)) is None:
                continue
            if _is_wanted(member.name):
                yield from _records(content, f"{source}/{member.name.removeprefix('./')}", codec, depth)
            while content.read(1 << 16):
                pass
