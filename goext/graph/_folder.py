"""A graph's folder: its lock, and its files as the operating system sees them."""

import errno
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from goext._files import PathLike
from goext.graph._descriptor import HEAD_BYTES, MAX_BYTES, Descriptor
from goext.graph._errors import DiskFullError, GraphDamagedError, GraphError, GraphLockedError, NotAGraphError

DESCRIPTOR, DRAFT, IDS, CATEGORIES = "descriptor", "descriptor.new", "ids", "categories"

_SEGMENT = re.compile(r"segment-([0-9]{5})")
_NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG


def segment_name(number: int) -> str:
    return f"segment-{number:05}"


class Folder:
    """Files are reached through the open folder, so a change of working directory does no harm."""

    _handle = -1

    def __init__(self, path: PathLike, *, create: bool = False) -> None:
        self.path = os.fsdecode(path)
        if os.name != "posix" or sys.byteorder != "little":
            raise GraphError("graphs need a little-endian POSIX system")
        try:
            if create and not os.path.lexists(self.path):
                with self._needing_room():
                    os.makedirs(self.path, exist_ok=True)
            self._handle = os.open(self.path, os.O_RDONLY | os.O_DIRECTORY)
        except FileNotFoundError:
            raise NotAGraphError(f"there is no graph at {self.path}: no such folder") from None
        except NotADirectoryError:
            raise NotAGraphError(f"{self.path} is not a folder, so it cannot hold a graph") from None

    def close(self) -> None:
        """Also lets go of the lock."""
        handle, self._handle = self._handle, -1
        if handle >= 0:
            os.close(handle)

    __del__ = close

    def lock(self, *, exclusive: bool) -> None:
        import fcntl

        try:
            fcntl.flock(self._handle, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            other = "another writer or a reader" if exclusive else "a writer"
            raise GraphLockedError(f"the graph at {self.path} is in use: {other} has it open") from None

    def unlock(self) -> None:
        """Unlike closing, this frees the graph even if a forked process still has the folder open."""
        import fcntl

        fcntl.flock(self._handle, fcntl.LOCK_UN)

    def where(self, name: str) -> str:
        return os.path.join(self.path, name)

    def damaged(self, name: str, what: str) -> GraphDamagedError:
        return GraphDamagedError(f"{self.where(name)} is damaged: {what}")

    def is_vacant(self) -> bool:
        """Whether it holds nothing, or only what a creation that was killed at its very start leaves."""
        return set(os.listdir(self._handle)) <= {DRAFT}

    def segments(self) -> list[int]:
        return sorted(int(match[1]) for match in map(_SEGMENT.fullmatch, os.listdir(self._handle)) if match)

    def size(self, name: str) -> int | None:
        try:
            status = os.stat(name, dir_fd=self._handle)
        except FileNotFoundError:
            return None
        if not stat.S_ISREG(status.st_mode):
            raise self.damaged(name, "it is not a plain file")
        return status.st_size

    def expect_size(self, name: str, size: int) -> None:
        found = self.size(name)
        if found is None:
            raise self.damaged(name, "it is missing")
        if found != size:
            what = "it is cut short" if found < size else "it is too long"
            raise self.damaged(name, f"{what}, {found:,} bytes in place of {size:,}")

    @contextmanager
    def opened(self, name: str, flags: int) -> Iterator[int]:
        try:
            with self._needing_room():
                handle = os.open(name, flags, 0o666, dir_fd=self._handle)
                try:
                    yield handle
                finally:
                    os.close(handle)
        except OSError as error:
            error.filename = self.where(name)
            raise

    def reserve(self, name: str, size: int) -> None:
        """Grow a file to `size` with real disk blocks, so that writing to its mapping cannot be a bus error."""
        with self.opened(name, os.O_RDWR | os.O_CREAT) as handle:
            have = os.fstat(handle).st_size
            if have < size:
                try:
                    _allocate(handle, have, size)
                except OSError:
                    os.ftruncate(handle, have)
                    raise

    def fill_holes(self, name: str) -> None:
        """Give disk blocks back to a file that was copied as a sparse one."""
        with self.opened(name, os.O_RDWR) as handle:
            status = os.fstat(handle)
            if status.st_blocks * 512 < status.st_size and hasattr(os, "posix_fallocate"):
                _allocate(handle, 0, status.st_size, or_write=False)

    def cut(self, name: str, size: int) -> None:
        with self.opened(name, os.O_RDWR) as handle:
            os.ftruncate(handle, size)

    def remove(self, name: str) -> None:
        with suppress(FileNotFoundError):
            os.unlink(name, dir_fd=self._handle)

    def sync(self, name: str = ".") -> None:
        with self.opened(name, os.O_RDONLY) as handle:
            os.fsync(handle)

    def read_descriptor(self) -> Descriptor:
        if self.size(DESCRIPTOR) is None:
            if self.segments():
                raise self.damaged(DESCRIPTOR, "it is missing")
            what = "the folder is empty" if self.is_vacant() else "the folder holds something else"
            raise NotAGraphError(f"there is no graph at {self.path}: {what}")
        with self.opened(DESCRIPTOR, os.O_RDONLY) as handle:
            data = os.pread(handle, MAX_BYTES + 1, 0)
            while (again := os.pread(handle, MAX_BYTES + 1, 0)) != data:  # a writer is at work
                data = again
                time.sleep(0.001)
        return Descriptor.unpack(data, self.where(DESCRIPTOR))

    def create_descriptor(self, descriptor: Descriptor) -> None:
        self.remove(DRAFT)
        with self.opened(DRAFT, os.O_WRONLY | os.O_CREAT | os.O_EXCL) as handle:
            data = descriptor.pack()
            while data:
                data = data[os.write(handle, data) :]
            os.fsync(handle)
        os.rename(DRAFT, DESCRIPTOR, src_dir_fd=self._handle, dst_dir_fd=self._handle)
        self.sync()

    def update_descriptor(self, descriptor: Descriptor, *, sync: bool) -> None:
        """In place, which needs no room on the disk."""
        with self.opened(DESCRIPTOR, os.O_WRONLY) as handle:
            os.pwrite(handle, descriptor.pack()[:HEAD_BYTES], 0)
            if sync:
                os.fsync(handle)

    @contextmanager
    def _needing_room(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno not in _NO_ROOM:
                raise
            raise DiskFullError(
                f"the graph at {self.path} cannot grow: {error.strerror}. Nothing is lost: make room, and run it again"
            ) from None


def _allocate(handle: int, start: int, end: int, *, or_write: bool = True) -> None:
    if hasattr(os, "posix_fallocate"):
        try:
            return os.posix_fallocate(handle, start, end - start)
        except OSError as error:
            if error.errno not in (errno.EOPNOTSUPP, errno.EINVAL):
                raise
    while or_write and start < end:
        start += os.pwrite(handle, bytes(min(end - start, 1 << 20)), start)
