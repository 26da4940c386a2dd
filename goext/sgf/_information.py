"""What a record says of its game: the rules, the komi and the result, as each program writes them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from goext._types import Color, Rules
from goext.sgf._errors import quoted

# The properties that FF[4] allows in any one node of a line.
GAME_INFORMATION = frozenset("AN BR BT CP DT EV GC GN HA KM ON OT PB PC PW RE RO RU SO TM US WR WT".split())  # noqa: SIM905

_RULE_NAMES = ("Japanese", "Chinese", "AGA", "NZ", "Ing", "Tromp-Taylor")  # as they are written
_RULE_WORDS = {  # how the name of each starts
    "japanese": r"jap|(jpn?|ja)\b|nihon|territory|日|일본",
    "korean": r"kor|(kr|ko)\b|한국|韩|韓",
    "chinese": r"chin|(cn|zh|chn)\b|area|中|중국",
    "aga": r"[ab]ga|usa?\b|american|british|french",
    "new-zealand": r"nz|new.?zealand",
    "ing": r"goe|(simplified )?ing|sst\b|应|應|응씨",
    "tromp-taylor": r"tromp|tt\b",
}
_KATAGO_RULES = re.compile(
    r"ko(simple|positional|situational)score(area|territory)(?:tax(none|seki|all))?sui([01])"
    r"(?:button[01])?(?:whb(0|n-1|n))?"
)
_GROUP_TAX = re.compile(r"stone.?scoring|ancient|tax.?all")

_KOMI = re.compile(r"([^\d+-]*?)([+-]?)(\d{1,6}(?:[.,]\d*)?|[.,]\d+)(\D*?)(?:([13])/([24])(\D*))?", re.ASCII)
_KOMI_IN_STONES = ("2.25", "2.75", "3.25", "3.75")  # those that Chinese records use; a stone is two points
_KOMI_IN_HUNDREDTHS = ("275", "325", "375", "550", "650", "750")

_SIDES = "[黑黒흑白백]|先番"
_NO_WINNER = re.compile("无胜负|無勝負|무승부|和棋|持碁|ジゴ|빅|[黑黒白]和")
_WINS = r"[胜勝승赢贏]|\bw[io]ns?\b"
_LOSES = r"[负負败敗패输輸]|投了|超时|超時|時間切|기권|\b(los[et]|resign|forfeit|timed? ?out)"


@lru_cache(maxsize=32)
def parse_rules(value: str) -> tuple[Rules, str | None]:
    """The rules that RU names, and a warning if they are unknown or goext cannot count by them."""
    text = value.strip().lower().replace("_", " ")
    if match := _KATAGO_RULES.match(text):
        ko, scoring, tax, suicide, bonus = match.groups()
        rules = Rules(ko, suicide == "1", scoring, compensation={"n": "n", "n-1": "n-1"}.get(bonus, "none"))
        if (scoring, tax) in (("area", "seki"), ("territory", "none")):
            return rules, f"{quoted('RU', value)}: eyes in a seki are counted as is usual in {scoring} scoring"
    elif _GROUP_TAX.match(text):
        rules = Rules(scoring="territory" if "territory" in text else "area", compensation="none")
    elif name := next((name for name, words in _RULE_WORDS.items() if re.match(words, text)), None):
        rules = Rules.named(name)
    else:
        return Rules.named("japanese"), f"{quoted('RU', value)} is not known: Japanese rules are used" if text else None
    if _GROUP_TAX.search(text):
        return rules, f"{quoted('RU', value)}: the tax on groups is not counted"
    return rules, f"{quoted('RU', value)}: the button is not counted" if re.search("button(?!0)", text) else None


def rules_name(rules: Rules) -> str:
    """The name of the nearest rule set that other programs know."""

    def likeness(name: str) -> list[bool]:
        named = Rules.named(name)
        return [getattr(named, part) == getattr(rules, part) for part in ("scoring", "suicide", "ko", "compensation")]

    return max(_RULE_NAMES, key=likeness)


def parse_komi(value: str, programs: Iterable[str], rules: Rules | None) -> tuple[float | None, str | None]:
    """Komi in points, and a warning if it is a guess. `programs` are the values of AP.

    Under Chinese rules it may be in stones, and Fox writes hundredths of a stone or of a point.
    """
    text = value[:80].replace("½", " 1/2").replace("¼", " 1/4").replace("¾", " 3/4")
    text = unicodedata.normalize("NFKC", text).replace("−", "-").strip()
    if not text:
        return None, None
    match = _KOMI.fullmatch(text)
    if match is None:
        return None, f"{quoted('KM', value)} is not a number, and was ignored"
    _, sign, number, unit, numerator, denominator, _ = match.groups()
    number = number.replace(",", ".")
    komi = float(number)
    komi += int(numerator) / int(denominator) if numerator else 0.5 if "半" in unit or "반" in unit else 0
    programs = [program.lower() for program in programs]
    fox = any("fox" in program for program in programs)
    chinese = rules == Rules.named("chinese") and not any(program.startswith("goext") for program in programs)
    if number.isdigit() and komi % 25 == 0 and (fox or (chinese and number in _KOMI_IN_HUNDREDTHS)):
        komi /= 100
        in_stones = komi == 3.5 or (komi % 0.5 == 0.25 and komi < 5)
    else:
        in_stones = (fox or chinese) and (str(komi) if numerator else number) in _KOMI_IN_STONES
    komi *= (-1 if sign == "-" else 1) * (2 if in_stones or "子" in text else 1)
    if not (re.fullmatch(r"[+-]?[\d.]+", text) and float(text) == komi):
        return komi, f"{quoted('KM', value)} was read as {komi:g}"
    if number in _KOMI_IN_HUNDREDTHS or (rules is None and number in _KOMI_IN_STONES):
        return komi, f"{quoted('KM', value)} was read as points, since no rules or program call for another unit"
    return komi, None


def komi_text(komi: float) -> str:
    """Komi in points, spelled so that `parse_komi` never takes it for another unit."""
    text = f"{komi:.6f}".rstrip("0")
    return text + "0" if text.endswith(".") or text.lstrip("-") in _KOMI_IN_STONES else text


def parse_winner(value: str) -> Color | None:
    text = value[:200].strip().lower()
    if match := re.match(r"(b|black|w|white)\s*(\+|$)", text):
        return _side(match[1])
    if _NO_WINNER.search(text):
        return None
    # The side that is named last before the verb. A win comes first: "黑超时胜" is Black's win on time.
    sides = rf"{_SIDES}|\b(?:b|black|w|white)\b"
    for verb in (_WINS, _LOSES):
        if match := re.search(rf"({sides})(?:(?!{sides}).)*?(?:{verb})", text):
            return _side(match[1]) if verb is _WINS else _side(match[1]).opponent
    return _side(text) if re.match(_SIDES, text) else None


def _side(word: str) -> Color:
    return Color.WHITE if word[0] in "w白백" else Color.BLACK
