"""Which encoding a game is in: the one that it declares, where that holds, or else the likeliest."""

import codecs
import re

from goext._errors import ArgumentError

_SAMPLE_BYTES = 1 << 16
_DECLARATION = re.compile(rb"(?<![A-Z])CA\s*\[\s*([\w .:-]{1,40}?)\s*\]")
_FOREIGN_RUN = re.compile(rb"[A-Za-z]?(?:[\x80-\xff][\x30-\x7e]?)+")

# Programs name the narrow standard, and then write its Windows superset.
_SUPERSETS = {
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
    "iso8859-1": "cp1252",
}
_ALIASES = {"windows-31j": "cp932", "windows-936": "gbk", "windows-949": "cp949", "windows-950": "cp950"}
_NOT_FOR_TEXT = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")
_STEPS = {
    **dict.fromkeys(["cp932", "shift_jis_2004", "shift_jisx0213"], "shift_jis"),
    **dict.fromkeys(["gb18030", "cp950", "big5hkscs", "johab"], "pair"),
}

# Characters that are frequent in players' names and in talk of Go. Records often hold no more than two names, which
# is too little for a general detector.
_SHARED_HAN = (
    "一二三四五六七八九十初段年月日第局手白目半子先中大小山田本林王李江河石井高木村川原藤加武正治光秀明和平文天元名人"
    "棋碁杯盃番的是不了在有我你好上下分秒金朴崔周古力柯常昊世昌廷俊永志成哲清源海峰"
)
_FREQUENT = {
    "gb18030": _SHARED_HAN + "黑胜负贴围赛届战国级这个们对时间来为说谢张刘陈杨黄赵吴孙马罗聂卫洁业轮决联韩胡朱何郭唐",
    "cp950": _SHARED_HAN + "黑勝負貼圍賽屆戰國級這個們對時間來為說謝張劉陳楊黃趙吳孫馬羅聶衛潔業輪決聯韓胡朱何郭唐勳許",
    "cp932": _SHARED_HAN + "黒勝負期戦級対時間因坊聖依羽根裕太郎雄夫男策道佐伊坂栄趙勲張宮竹英野島橋表能押",
    "cp949": (
        "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민진지엄채원천방공현변"
        "세돌창호훈환철영석동준승상재수희태용혁기국흑단급초불계집반덤바둑대회제결선전년월일시간분"
        "가나다라마사아자은는을를의에도로와과해합니습있없그것요어면만게좋네인리스"
    ),
}
_FREQUENT["euc_jp"] = _FREQUENT["cp932"]
# The part of each code that its standard gives to everyday characters.
_EVERYDAY = {
    "cp949": (b"\xb0\xa1", b"\xc8\xfe"),
    "gb18030": (b"\xb0\xa1", b"\xd7\xfe"),
    "cp950": (b"\xa4\x40", b"\xc6\x7e"),
    "cp932": (b"\x88\x9f", b"\x98\x72"),
    "euc_jp": (b"\xb0\xa1", b"\xcf\xd3"),
}


def codec_named(name: str) -> str | None:
    """Python's name for an encoding in which SGF's punctuation is ASCII, or None."""
    name = name.strip().lower().removeprefix("x-")
    try:
        codec = codecs.lookup(_ALIASES.get(name, name)).name
        if codec in _NOT_FOR_TEXT or b"(;B[]+)".decode(codec) != "(;B[]+)":
            return None
    except (LookupError, ValueError):
        return None
    return _SUPERSETS.get(codec, codec)


def wide_codec(head: bytes) -> str | None:
    """The UTF-16 or UTF-32 codec of a file that starts with `head`, or None if it is in neither."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in head[:8]:
        for codec in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
            text = head[:8].decode(codec, "replace")
            if text.isascii() and "\0" not in text:
                return codec
    return None


def chosen_codec(name: str | None) -> str | None:
    """Check the encoding that a caller asked for. UTF-16 and UTF-32 give None, since they are told by their bytes."""
    if name is None:
        return None
    if not isinstance(name, str):
        raise TypeError(f"encoding must be a str or None, not {type(name).__name__}")
    codec = codec_named(name)
    if codec is None and not re.fullmatch(r"utf[-_]?(16|32)([-_]?[lb]e)?", name.lower()):
        raise ArgumentError(f"{name!r} is not an encoding that SGF can be in")
    return codec


def step_of(codec: str) -> str:
    """How the scanner must step over this encoding's characters."""
    return "iso2022" if codec.startswith("iso2022") else _STEPS.get(codec, "byte")


def detect(data: bytes) -> tuple[str, str | None]:
    """The codec of one game's bytes, and a warning if it is a guess."""
    match = _DECLARATION.search(data)
    name = match[1].decode() if match else None
    declared = codec_named(name) if name else None
    if data.isascii():
        codec = "iso2022_jp" if b"\x1b$B" in data or b"\x1b$@" in data else declared or "utf-8"
    else:
        codec = _likeliest(data, declared)
    if codec == declared or (codec == "utf-8" and name is None):
        return codec, None
    return codec, f"{f'CA[{name}] does not fit' if name else 'no encoding is declared'}: the text was read as {codec}"


def _likeliest(data: bytes, declared: str | None) -> str:
    text = data.decode("utf-8", "replace")
    bad = text.count("\ufffd") - data.count("\ufffd".encode())
    long_characters = len(re.findall("[\u0800-\ufffc\U00010000-\U0010ffff]", text[:_SAMPLE_BYTES]))
    fits = declared is not None and _decoded(data, declared) is not None
    if not bad:
        # A few double-byte characters can be valid UTF-8 by chance, but hardly as its longer characters.
        if declared in _EVERYDAY and fits and not long_characters:
            return declared
        return "utf-8"
    if declared is not None and fits and declared != "cp1252":
        return declared
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    if long_characters > bad or (declared == "utf-8" and good > bad):
        return "utf-8"  # cut in the middle of a character, as some servers do
    if declared in _EVERYDAY:
        text = data.decode(declared, "replace")
        if 8 * text.count("\ufffd") < len(text) - len(text.encode("ascii", "ignore")):
            return declared
    return _guess(b" ".join(_FOREIGN_RUN.findall(data)[:2000])[:_SAMPLE_BYTES], data, fits)


def _decoded(data: bytes, codec: str) -> str | None:
    try:
        return data.decode(codec)
    except UnicodeError:
        return None


def _guess(sample: bytes, data: bytes, declared_western: bool) -> str:
    foreign = len(sample) - len(sample.decode("ascii", "ignore"))
    # Western text has its accented letters one or two at a time, beside plain ones.
    if not re.search(rb"[\x80-\xff]{3}|[\x81-\x9f][\x40-\x7e][\x80-\xff]", sample) and (
        foreign <= 2 * len(re.findall(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][a-z]", sample))
    ):
        threshold = 2.0
    else:
        threshold = 1.5 if declared_western else 0.6
    scores = {codec: _familiarity(sample, codec) for codec in _EVERYDAY}
    best = max(scores, key=scores.__getitem__)
    if scores[best] >= threshold:
        return best
    if declared_western or threshold == 2.0:
        return "cp1252"
    words = re.findall(rb"[\xc0-\xff]{3,}", sample)
    if 10 * sum(map(len, words)) > 7 * foreign and sum(word[-1] >= 0xE0 for word in words) * 10 > 7 * len(words):
        return "cp1251"
    from charset_normalizer import from_bytes

    match = from_bytes(data[:_SAMPLE_BYTES]).best() if foreign > 40 else None
    return (match and codec_named(match.encoding)) or (best if scores[best] > 0 else "cp1252")


def _familiarity(sample: bytes, codec: str) -> float:
    """The mean of 3 for a frequent character, 1 for an everyday one, 0 for a rare one and -4 for none at all."""
    low, high = _EVERYDAY[codec]
    marks = []
    for character in sample.decode(codec, "replace"):
        if character.isascii():
            continue
        code = character.encode(codec, "ignore")
        if character == "\ufffd" or "\ue000" <= character <= "\uf8ff":
            marks.append(-4)
        elif character in _FREQUENT[codec] or (codec in ("cp932", "euc_jp") and "ぁ" <= character <= "ヶ"):
            marks.append(3)
        elif low <= code <= high and len(code) == 2:
            marks.append(int(code[1] > 0xA0 or codec in ("cp932", "cp950")))
        else:
            marks.append(int(character in "、。，：！？（）「」\u3000ー・"))
    return sum(marks) / max(len(marks), 1)
