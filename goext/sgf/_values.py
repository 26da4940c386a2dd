"""What property values mean: points, sizes, komi, rules and results."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from goext._errors import ArgumentError
from goext._types import PASS, Color, Move, Point, Rules
from goext.sgf._errors import quoted

_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
_SIZE = re.compile(r"(\d{1,9})(?:\.0*)?(?:\s*[:x×*]\s*(\d{1,9}))?\s*路?", re.ASCII | re.IGNORECASE)
_KOMI = re.compile(r"([^\d+-]*?)([+-]?)(\d{1,6}(?:[.,]\d*)?|[.,]\d+)(\D*?)(?:([13])/([24])(\D*))?", re.ASCII)
_PLAYERS = {"b": Color.BLACK, "1": Color.BLACK, "w": Color.WHITE, "2": Color.WHITE}
_RULE_WORDS = {
    "japanese": ("jap", "jp", "nihon", "territory", "日", "일본"),
    "korean": ("kor", "kr", "한국", "韩", "韓"),
    "chinese": ("chin", "cn", "area", "中", "중국"),
    "aga": ("aga", "american", "bga", "british", "french"),
    "new zealand": ("nz", "new"),
    "ing": ("goe", "ing", "应", "應"),
    "tromp-taylor": ("tromp", "tt"),
}


@lru_cache(maxsize=32)
def move_table(width: int, height: int) -> Mapping[str, Move]:
    """Every well-formed move value on a board of this size."""
    table: dict[str, Move] = {"": PASS} if max(width, height) > 19 else {"": PASS, "tt": PASS}
    for row in range(height):
        for col in range(width):
            table[point_text(Point(row, col), height)] = Point(row, col)
    return table


def point_text(move: Move, height: int) -> str:
    return "" if move is PASS else _LETTERS[move.col] + _LETTERS[height - 1 - move.row]


def parse_move(name: str, value: str, width: int, height: int) -> tuple[Move, str | None]:
    """A move, and a warning if it is a guess. Raises ArgumentError if it is no point of the board."""
    table = move_table(width, height)
    text = "".join(value.split())
    if text in table:
        return table[text], None
    text = text.lower()
    move = table.get(text)
    if text in ("pass", "tt", "zz", "``", _LETTERS[max(width, height)] * 2):
        move = table.get(text, PASS)
    elif (vertex := re.fullmatch(r"([a-hj-z])([1-9][0-9]?)", text)) is not None:
        row, col = int(vertex[2]) - 1, _COLUMNS.index(vertex[1].upper())
        move = Point(row, col) if row < height and col < width else None
    if move is None:
        raise ArgumentError(f"{quoted(name, value)} is not a point of a {width}x{height} board")
    return move, f"{quoted(name, value)} was read as {'a pass' if move is PASS else move}"


def parse_points(name: str, values: Iterable[str], width: int, height: int) -> list[Point]:
    """A list of points, rectangles included, with each point once."""
    points: dict[Point, None] = {}
    for value in dict.fromkeys(values):
        first, colon, second = value.partition(":")
        one, _ = parse_move(name, first, width, height)
        other = parse_move(name, second, width, height)[0] if colon else one
        if one is PASS or other is PASS:
            if colon:
                raise ArgumentError(f"{quoted(name, value)} is not a rectangle of a {width}x{height} board")
        elif len(points) < width * height:
            for row in range(min(one.row, other.row), max(one.row, other.row) + 1):
                for col in range(min(one.col, other.col), max(one.col, other.col) + 1):
                    points[Point(row, col)] = None
    return list(points)


def parse_player(value: str) -> Color | None:
    return _PLAYERS.get(value.strip()[:1].lower())


def parse_size(value: str) -> tuple[int, int]:
    if not value.strip():
        return 19, 19
    match = _SIZE.fullmatch(unicodedata.normalize("NFKC", value).strip())
    if match is None:
        raise ArgumentError(f"{quoted('SZ', value)} is not a board size")
    width, height = int(match[1]), int(match[2] or match[1])
    if not (1 <= width <= len(_COLUMNS) and 1 <= height <= len(_COLUMNS)):
        raise ArgumentError(f"{quoted('SZ', value)}: the sides of a board are 1 to {len(_COLUMNS)}")
    return width, height


def parse_komi(value: str, programs: Iterable[str]) -> tuple[float | None, str | None]:
    """Komi in points, and a warning if it is a guess. `programs` are the values of AP.

    Chinese records count it in stones, each worth two points, and Fox writes hundredths of either unit.
    """
    if value in ("6.5", "7.5", "5.5", "0.5", "0"):
        return float(value), None
    text = value[:80].replace("½", " 1/2").replace("¼", " 1/4").replace("¾", " 3/4")
    text = unicodedata.normalize("NFKC", text).replace("−", "-").strip()
    if not text:
        return None, None
    match = _KOMI.fullmatch(text)
    if match is None:
        return None, f"{quoted('KM', value)} is not a number, and was ignored"
    _, sign, number, unit, numerator, denominator, _ = match.groups()
    komi = float(number.replace(",", "."))
    komi += int(numerator) / int(denominator) if numerator else 0.5 if "半" in unit or "반" in unit else 0
    fox = any("fox" in program.lower() for program in programs)
    hundredths = number.isdigit() and komi % 25 == 0 and komi >= (25 if fox else 200)
    if hundredths:
        komi /= 100
    ours = any(program.startswith("goext") for program in programs)
    if (komi % 0.5 == 0.25 and komi < 5 and not ours) or "子" in text or (hundredths and komi == 3.5):
        komi *= 2
    komi = -komi if sign == "-" else komi
    if re.fullmatch(r"[+-]?[\d.]+", text) and float(text) == komi:
        return komi, None
    return komi, f"{quoted('KM', value)} was read as {komi:g}"


@lru_cache(maxsize=32)
def parse_rules(value: str) -> Rules | None:
    text = value.strip().lower()
    return next((Rules.named(name) for name, words in _RULE_WORDS.items() if text.startswith(words)), None)


def parse_winner(value: str) -> Color | None:
    text = value.strip().lower()
    if re.match(r"b\s*(\+|$)|b(lack)?\s+(wins|won)|black\s*(\+|$)|[黑黒흑]", text):
        return Color.BLACK
    if re.match(r"w\s*(\+|$)|w(hite)?\s+(wins|won)|white\s*(\+|$)|[白백]", text):
        return Color.WHITE
    return None
