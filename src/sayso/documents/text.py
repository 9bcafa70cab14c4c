"""Bytes to text. A file in Unicode says so itself; the encoding of any other is guessed."""

import codecs
import re
from typing import NamedTuple

_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# On the web and in mail, these names stand for the wider code pages of Windows.
_WIDER = {
    "euc_kr": "cp949", "shift_jis": "cp932", "gbk": "gb18030", "gb2312": "gb18030",
    "big5": "cp950", "iso8859-1": "cp1252",
}  # fmt: skip
_CONTROLS = bytes([*range(9), *range(14, 26), *range(28, 32)])
_HEAD_BYTES = 8192
_STRETCH_BYTES = 64 * 1024
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
# In CP949: ASCII, and everyday Hangul syllables. One beside a Latin letter may be two accents.
_SYLLABLE = rb"(?:[\xb0-\xc8][\xa1-\xfe])"
_ONLY_HANGUL = re.compile(
    rb"(?:[\0-\x7f]++|%b{2,}+|(?<![A-Za-z])%b(?![A-Za-z]))*+" % (_SYLLABLE, _SYLLABLE)
)
_TELLS_CHINESE = 4  # characters, of which about half pass for such syllables


class Decoded(NamedTuple):
    text: str
    encoding: str


def is_text(data: bytes) -> bool:
    """An export may hold a stray NUL. In binary data, a tenth or more are control bytes."""
    head = data[:_HEAD_BYTES]
    controls = len(head) - len(head.translate(None, _CONTROLS))
    return controls <= max(1, len(head) // 20) or head.startswith(tuple(_MARKS))


def is_wide(data: bytes) -> bool:
    return data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def encoding_of(data: bytes) -> str | None:
    """The codec that `data` was saved with, or None when it is not text."""
    if marked := _MARKS.get(data[:3]) or _MARKS.get(data[:2]):
        return marked
    if not is_text(data):
        return None
    return "utf-8" if _is_utf8(data) else _code_page(data)


def file_encoding(path: str) -> str | None:
    """Judged by the first stretch that is not plain ASCII, however far into the file it is."""
    with open(path, "rb") as file:
        while stretch := file.read(_STRETCH_BYTES) + file.readline(_STRETCH_BYTES):
            if not (stretch.isascii() and is_text(stretch)):
                return encoding_of(stretch)
    return "utf-8"


def is_sure(encoding: str) -> bool:
    """Whether text that was read so is seldom misread. The other guesses are told to the user."""
    return encoding.startswith(("utf", "cp949"))


def decode(data: bytes) -> Decoded | None:
    encoding = encoding_of(data)
    return Decoded(data.decode(encoding, "replace"), encoding) if encoding else None


def decode_as(data: bytes, charset: str) -> str:
    """By the name that a mail or an RTF file states. One that is unknown counts as not stated."""
    try:
        codec = codecs.lookup(charset).name
        return data.decode(_WIDER.get(codec, codec), "replace")
    except (LookupError, ValueError):
        return data.decode(encoding_of(data) or "utf-8", "replace")


def typed(text: str) -> str:
    """Under an ASCII locale, the command line arrives as escaped bytes of UTF-8."""
    return text.encode(errors="surrogateescape").decode(errors="surrogateescape")


def in_its_byte_order(encoding: str, data: bytes) -> str:
    """Python's `utf-16` writes this machine's order, and a mark, whatever `data` has."""
    if encoding != "utf-16":
        return encoding
    return "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"


def _is_utf8(data: bytes) -> bool:
    """chardetng takes 100 times as long to tell, and one damaged byte makes it say CP1252."""
    text = data.decode(errors="replace")
    return len(data) - len(text) >= 8 * text.count("\ufffd")


def _code_page(data: bytes) -> str:
    first = _NOT_ASCII.search(data)
    end = data.find(b"\n", (first.start() if first else 0) + _STRETCH_BYTES)
    lines = data if end < 0 else data[:end]  # it reads 5 MB a second
    guess = _detected(lines)
    if guess == "cp949" or not _ONLY_HANGUL.fullmatch(lines):
        return guess
    # A word or two are too few for the detector, but other text is seldom valid Hangul throughout.
    is_chinese = guess == "gb18030" and len(re.findall(_SYLLABLE, lines)) >= _TELLS_CHINESE
    return guess if is_chinese else "cp949"


def _detected(lines: bytes) -> str:
    try:
        from rs_chardet import detect_rs_enc_name
    except ImportError:  # it has no build for Windows on ARM
        import chardet

        return chardet.detect(lines, compat_names=False)["encoding"] or "utf-8"
    codec = codecs.lookup(detect_rs_enc_name(lines).replace("windows-", "cp")).name
    return _WIDER.get(codec, codec)
