"""A graph's files read and re-signed from the description in docs/graph.md alone."""

import itertools
import struct
import zlib
from pathlib import Path
from typing import NamedTuple

WORD = (1 << 64) - 1


class Record(NamedTuple):
    id: int
    kind: int
    data: bytes

    def field(self, offset, size):
        return int.from_bytes(self.data[offset : offset + size], "little")

    @property
    def state(self):
        return self.data[80 : 80 + self.field(52, 2)]

    @property
    def first_slot(self):
        return 80 + -(-self.field(52, 2) // 8) * 8

    @property
    def children(self):
        return words(self.data[self.first_slot :])


def words(data):
    return list(struct.unpack_from(f"<{len(data) // 8}Q", data))


def mix(x):
    x = (x + 0x9E3779B97F4A7C15) & WORD
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & WORD
    x = (x ^ x >> 27) * 0x94D049BB133111EB & WORD
    return x ^ x >> 31


def checksum(data):
    sums = list(itertools.accumulate(words(data), initial=0))
    return mix(mix(sums[-1] & WORD) ^ sum(sums) & WORD)


def check_of(record):
    total = mix(mix(record.id) ^ record.field(0, 4) & 0xFFFFFF13)
    if record.kind == 2:
        return mix(total ^ record.field(8, 8)) >> 32
    for word in [record.field(48, 6) | record.field(62, 2) << 48, *words(record.data[80 : record.first_slot])]:
        total = mix(total ^ word)
    return total >> 32


def read_files(folder):
    return {path.name: bytearray(path.read_bytes()) for path in sorted(Path(folder).iterdir())}


def write_files(folder, files):
    Path(folder).mkdir(exist_ok=True)
    for path in Path(folder).iterdir():
        path.unlink()
    for name, data in files.items():
        Path(folder, name).write_bytes(data)


def segment_names(files):
    return sorted(name for name in files if name.startswith("segment-"))


def records(files):
    for name in segment_names(files):
        data, at = files[name], 32
        while at + 48 <= len(data) and (kind := data[at] & 3):
            size = 48
            if kind == 1:
                head = Record(0, 1, bytes(data[at : at + 80]))
                size = head.first_slot + 8 * head.field(2, 2)
            yield Record(int(name[8:]) << 32 | at, kind, bytes(data[at : at + size]))
            at += size


def put(files, id, offset, size, value):
    start = (id & 0xFFFFFFFF) + offset
    files[f"segment-{id >> 32:05}"][start : start + size] = (value % (1 << 8 * size)).to_bytes(size, "little")


def sign_nodes(files):
    for record in list(records(files)):
        if record.kind != 3:
            put(files, record.id, 4, 4, check_of(record))


def sign_descriptor(files):
    files["descriptor"][12:16] = struct.pack("<I", zlib.crc32(files["descriptor"][16:]))


def sign_files(files):
    """Make every checksum right, so that only the deeper checks can find what was altered."""
    names, total = segment_names(files), 0
    for name in names:
        found = checksum(files[name][32 : None if name == names[-1] else -8])
        files[name][16:24] = struct.pack("<Q", found)
        total += found
    sums = total & WORD, checksum(files.get("ids", b"")), checksum(files.get("categories", b""))
    files["descriptor"][96:120] = struct.pack("<3Q", *sums)
    sign_descriptor(files)


def mark_unfinished(files, safe_end=None):
    files["descriptor"][16:17] = b"\x01"
    if safe_end is not None:
        files["descriptor"][48:56] = struct.pack("<Q", safe_end)
    sign_descriptor(files)
