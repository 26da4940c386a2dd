"""The records of Tygem (GIB) and WBaduk (NGF), which pysgf reads."""

import re

from goext._errors import LimitError
from goext.sgf._encoding import detect
from goext.sgf._errors import SgfError, located
from goext.sgf._information import parse_winner
from goext.sgf._limits import MAX_GAME_NODES
from goext.sgf._tree import Tree

_NGF_HEADER_LINES = 12
_NGF_RESULT, _NGF_MOVE_COUNT = 10, 11  # lines of the header, from 0
_NGF_NUMBERS = (1, 5, _NGF_MOVE_COUNT)  # the size, the handicap and the count


def server_format(head: bytes) -> str | None:
    """The extension of the format in which a file starts so, or None."""
    if head.startswith(b"(;"):
        return None
    if head[:4096].lstrip().startswith(b"\\HS"):
        return "gib"
    lines = head[:4096].splitlines()
    is_ngf = len(lines) >= _NGF_HEADER_LINES and all(lines[number].strip().isdigit() for number in _NGF_NUMBERS)
    return "ngf" if is_ngf and not re.search(rb"\(\s*;\s*[A-Z]+\[", head[:4096]) else None


def server_tree(data: bytes, kind: str, source: str | None, codec: str | None) -> Tree:
    """The one game of a file. Its nodes have no lines, since pysgf keeps none."""
    try:
        import pysgf
    except ImportError:
        raise SgfError(f"reading {kind.upper()} needs pysgf: install it, or goext's extra '.[gib]'", source) from None
    codec, warning = detect(data) if codec is None else (codec, None)
    lines = [line.decode(codec, "replace").strip() for line in data.splitlines()]
    if len(lines) > MAX_GAME_NODES:
        raise LimitError(located(f"the game is past the limit of {MAX_GAME_NODES:,} nodes", source, None))
    try:
        # pysgf would skip an empty title, and find the rest of the header one line too early.
        node = pysgf.GoGame.from_string("\n".join([lines[0] or "-", *lines[1:]]), kind).root
    except (pysgf.ParseError, ValueError, LookupError) as error:
        raise SgfError(f"this {kind.upper()} record is damaged: {error!s:.100}", source) from None
    nodes = []
    while node is not None:
        nodes.append({name: list(map(str, values)) for name, values in node.sgf_properties().items() if values})
        node = next(iter(node.children), None)
    root = nodes[0] = {"GM": ["1"], "FF": ["4"], "SZ": ["19"]} | nodes[0]
    warnings = [warning]
    if kind == "gib":
        warnings.append(None if "\\GE" in lines else "the record is cut short")
    else:
        if lines[_NGF_MOVE_COUNT] != str(len(nodes) - 1):
            warnings.append(f"the header counts {lines[_NGF_MOVE_COUNT]:.10} moves, and {len(nodes) - 1} were found")
        if "RE" not in root and (winner := parse_winner(lines[_NGF_RESULT])):  # pysgf knows only English
            root["RE"] = [f"{winner.name[0]}+"]
    notes = [(0, warning) for warning in warnings if warning]
    return Tree(nodes, list(range(-1, len(nodes) - 1)), [0] * len(nodes), len(nodes), notes, source)
