"""The file of a LocalCache.

It is the magic bytes, the format (32 bits), the number of records (64 bits), their CRC-32, and then the records. All
is little-endian. A record's zone counts the spots of the compact board, and its key stands for a question, so a change
in how spots are numbered or in what a question means needs a new format.
"""

import os
import struct
import zlib

from goext._files import PathLike, whole_file
from goext.life.problem._errors import CacheFileError

RECORD_BYTES = 24

_HEADER = struct.Struct("<8sIQI")
_MAGIC, _FORMAT = b"goextloc", 1


def write_records(path: PathLike, records: memoryview) -> None:
    with whole_file(path) as stream:
        stream.write(_HEADER.pack(_MAGIC, _FORMAT, len(records) // RECORD_BYTES, zlib.crc32(records)))
        stream.write(records)


def read_records(path: PathLike) -> bytes:
    name = os.fspath(path)
    with open(name, "rb") as stream:
        header = stream.read(_HEADER.size)
        if not header.startswith(_MAGIC):
            raise CacheFileError(f"{name} is not a saved LocalCache")
        if len(header) < _HEADER.size:
            raise CacheFileError(f"{name} is damaged: it ends within its header")
        _, version, count, checksum = _HEADER.unpack(header)
        if version != _FORMAT:
            raise CacheFileError(f"{name} has format {version}, and this release of goext reads format {_FORMAT}")
        records = stream.read()
    if len(records) != count * RECORD_BYTES:
        raise CacheFileError(f"{name} is damaged: {count:,} entries do not take {len(records):,} bytes")
    if zlib.crc32(records) != checksum:
        raise CacheFileError(f"{name} is damaged: its checksum does not match")
    return records
