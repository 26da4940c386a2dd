"""What a graph needs of the operating system, where Linux, macOS and Windows differ."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    BINARY = os.O_BINARY
    _FAIL_AT_ONCE, _EXCLUSIVE, _LOCK_VIOLATION = 1, 2, 33
    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)

    class _Overlapped(ctypes.Structure):
        _fields_ = (("internal", ctypes.c_void_p * 2), ("offset", wintypes.DWORD * 2), ("event", wintypes.HANDLE))

    def _on_locked_byte(handle: int) -> tuple[wintypes.HANDLE, object]:
        """A lock here bars reading and writing too, so it is on a byte far past the end of the file."""
        return wintypes.HANDLE(msvcrt.get_osfhandle(handle)), ctypes.byref(_Overlapped(offset=(0, 1)))

    def try_lock(handle: int, *, exclusive: bool) -> bool:
        """Take the lock, in place of any that this handle has."""
        unlock(handle)
        file, place = _on_locked_byte(handle)
        if _kernel.LockFileEx(file, _FAIL_AT_ONCE | _EXCLUSIVE * exclusive, 0, 1, 0, place):
            return True
        if ctypes.get_last_error() != _LOCK_VIOLATION:
            raise ctypes.WinError(ctypes.get_last_error())
        return False

    def unlock(handle: int) -> None:
        file, place = _on_locked_byte(handle)
        _kernel.UnlockFileEx(file, 0, 1, 0, place)

    def sync(handle: int) -> None:
        os.fsync(handle)

    def machine_memory() -> int:
        status = (ctypes.c_uint64 * 8)(64)  # a MEMORYSTATUSEX, which starts with its own size
        _kernel.GlobalMemoryStatusEx(status)
        return int(status[1])

else:
    import fcntl

    BINARY = 0

    def try_lock(handle: int, *, exclusive: bool) -> bool:
        """Take the lock, in place of any that this handle has."""
        try:
            fcntl.flock(handle, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def unlock(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_UN)

    def sync(handle: int) -> None:
        """On macOS, fsync leaves the data in the drive's cache. Some file systems there can do no better."""
        if (full_sync := getattr(fcntl, "F_FULLFSYNC", None)) is not None:
            try:
                fcntl.fcntl(handle, full_sync)
                return
            except OSError as error:
                if error.errno not in (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY):
                    raise
        os.fsync(handle)

    def machine_memory() -> int:
        """In bytes; less if a control group, such as a container, limits this process."""
        limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
        with suppress(OSError, ValueError):
            for line in Path("/proc/self/cgroup").read_text(encoding="utf-8").splitlines():
                _, controllers, group = line.split(":", 2)
                if controllers in ("", "memory"):
                    name = "memory.limit_in_bytes" if controllers else "memory.max"
                    for folder in (Path(group), *Path(group).parents):
                        with suppress(OSError, ValueError):
                            limits.append(int(Path(f"/sys/fs/cgroup/{controllers}{folder}", name).read_bytes()))
        return min(limits)


def read_at(handle: int, buffer: memoryview, offset: int) -> int:
    """Fill the buffer as far as the file goes, and give the number of bytes."""
    with open(handle, "rb", closefd=False) as stream:
        stream.seek(offset)
        return stream.readinto(buffer)


def write_at(handle: int, data: bytes | memoryview, offset: int) -> None:
    os.lseek(handle, offset, os.SEEK_SET)
    while data:
        data = data[os.write(handle, data) :]


def allocate(handle: int, start: int, end: int, *, or_write: bool = True) -> None:
    """Give a range of a file its disk blocks. Where the system has no call for that, write zeros."""
    if hasattr(os, "posix_fallocate"):
        try:
            os.posix_fallocate(handle, start, end - start)
            return
        except OSError as error:
            if error.errno not in (errno.EOPNOTSUPP, errno.EINVAL):
                raise
    for at in range(start, end if or_write else start, 1 << 20):
        write_at(handle, bytes(min(end - at, 1 << 20)), at)
