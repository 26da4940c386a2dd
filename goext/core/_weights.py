"""The file of a network's weights.

It is the magic bytes, the format's version and the header's length (little-endian, 32 bits each), the header in JSON,
and then the arrays one after another. The header gives the network's name and version, the byte order, each array's
`struct` type and shape, and the SHA-256 of the arrays.
"""

import hashlib
import json
import struct
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

_START = struct.Struct("<8sII")
_MAGIC, _FORMAT = b"goextnet", 1

Shapes = Mapping[str, tuple[str, Sequence[int]]]  # each array's type, such as "f" or "h", and its shape


def _header(network: str, shapes: Shapes, arrays: bytes) -> dict[str, object]:
    return {
        "network": network,
        "byte order": sys.byteorder,
        "shapes": [[name, kind, list(shape)] for name, (kind, shape) in shapes.items()],
        "checksum": hashlib.sha256(arrays).hexdigest(),
    }


def write_weights(path: Path, network: str, shapes: Shapes, arrays: bytes) -> None:
    """`network` is a name with a version, which changes whenever the inputs change their meaning."""
    header = json.dumps(_header(network, shapes, arrays)).encode()
    path.write_bytes(_START.pack(_MAGIC, _FORMAT, len(header)) + header + arrays)


def read_weights(path: Path, network: str, shapes: Shapes, size: int) -> bytes:
    """The `size` bytes of the arrays. Raises ImportError, with the cause, if the file holds anything else."""
    data = path.read_bytes()
    try:
        magic, version, length = _START.unpack_from(data)
        header = dict(json.loads(data[_START.size : _START.size + length]))
    except (struct.error, ValueError, TypeError):
        raise ImportError(f"{path} has no header of weights") from None
    arrays = data[_START.size + length :]
    found = {"format": (magic, version), **header, "size": len(arrays)}
    for field, value in {"format": (_MAGIC, _FORMAT), **_header(network, shapes, arrays), "size": size}.items():
        if found.get(field) != value:
            raise ImportError(f"{path} has the wrong {field}: {found.get(field)}, where {value} is expected")
    return arrays
