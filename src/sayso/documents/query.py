"""What a search looks for: its patterns, and a quick way to rule out most text files."""

import re
import unicodedata
from functools import cached_property

from sayso.documents.clues import Clues, literal_words
from sayso.documents.marks import has_scripts
from sayso.documents.matching import expression, is_only_signs, plain, twins_with
from sayso.documents.pdf_lines import HYPHENATION
from sayso.documents.text import Decoded, is_sure, is_wide, typed
from sayso.workspace.names import nfc

_PROSE = {"space": r"(?:[^\S\n]*\n[^\S\n]*|[^\S\n]+)"}
_RECORDS = {"space": r"[^\S\n]+", "wrap": ""}
# In UTF-8, twins and combining marks start with these bytes. Hangul does not. They become NUL.
_ODD = bytes([*range(0xC2, 0xE4), 0xEF])
_BEYOND_BASIC_PLANE = 0xF0
_LOWERED = bytes(0 if byte in _ODD else byte for byte in bytes(range(256)).lower())


class Query:
    def __init__(self, text: str, *, regex: bool, ignore_case: bool) -> None:
        text = nfc(typed(text))
        self.is_regex = regex
        self.has_scripts = has_scripts(text)
        self._folds = not (regex or is_only_signs(text))
        self._text = plain(text) if self._folds else text
        # Ignoring case makes a pattern several times slower, even one for Hangul.
        has_case = regex or self._text.lower() != self._text.upper()
        self._flags = re.MULTILINE | (re.IGNORECASE if ignore_case and has_case else 0)
        # `in_prose` may run on into the next line. `in_records` may not.
        self.in_prose = self._compiled(**_PROSE)
        self.in_records = self._compiled(**_RECORDS)
        self.is_one_word = not regex and self._text.isalpha()
        self._lowers = bool(self._flags & re.IGNORECASE)
        self._is_simple = self._folds and _is_simple(self._text)
        self._simple_lines: dict[bool, re.Pattern[str]] = {}

    @cached_property
    def clues(self) -> Clues:
        if self.has_scripts:  # then documents are read with other characters for raised digits
            return Clues([])
        return Clues(literal_words(self._text) if self.is_regex else [self._text.split()])

    @cached_property
    def in_pdf_lines(self) -> re.Pattern[str]:
        return self._compiled(hyphen=HYPHENATION)

    def _compiled(self, **layout: str) -> re.Pattern[str]:
        text = self._text
        return re.compile(text if self.is_regex else expression(text, **layout), self._flags)

    def readings(self, text: str) -> list[str]:
        """The forms of `text` to match. An expression may name a twin, or what it stands for."""
        if self.is_regex:
            return list(dict.fromkeys((nfc(text), plain(text))))
        return [plain(text) if self._folds else nfc(text)]

    def may_be_in(self, data: bytes) -> bool:
        """False only if `data` cannot hold a match, which spares decoding it."""
        if not self._folds or is_wide(data):
            return True
        if self._syllables:
            return all(any(map(data.__contains__, spellings)) for spellings in self._syllables)
        lowered = data.translate(_LOWERED)
        return self._word in lowered or 0 in lowered or not (data.isascii() or _is_utf8(data))

    def simple_reading(self, data: bytes) -> str:
        """`data` as `simple_lines` reads it: letter for letter, and lowered if case is ignored.

        Empty unless it is UTF-8 that `plain` would leave as it is. Most is, and is matched several
        times faster so.
        """
        lowered = data.translate(_LOWERED)
        if not self._is_simple or 0 in lowered or _BEYOND_BASIC_PLANE in lowered:
            return ""
        try:
            return (lowered if self._lowers else data).decode()
        except UnicodeDecodeError:
            return ""

    def simple_lines(self, is_records: bool) -> re.Pattern[str]:
        """Takes the rest of the line in which a match starts. Group 1 ends where the match does."""
        if is_records not in self._simple_lines:
            text = (self._text.lower() if self._lowers else self._text).strip()
            whole = expression(text, **(_RECORDS if is_records else _PROSE))
            # What cannot run into the next line stays outside the lookahead, where it is faster.
            start = whole if whole == re.escape(text) else re.escape(text[0])
            self._simple_lines[is_records] = re.compile(f"{start}(?=({whole[len(start) :]})).*")
        return self._simple_lines[is_records]

    def may_be_misread(self, data: bytes, decoded: Decoded) -> bool:
        """A file may join two encodings, and a word or two of CP949 can pass for another one."""
        is_garbled = "\ufffd" in decoded.text and "\ufffd".encode() not in data
        if self._text.isascii() or (is_sure(decoded.encoding) and not is_garbled):
            return False
        return is_garbled or (
            bool(self._syllables) and self._text.encode("cp949", "replace") in data
        )

    @cached_property
    def _word(self) -> bytes:
        words = re.findall("[a-z0-9]+", self._text.lower())
        return str(max(words, key=len, default="")).encode()

    @cached_property
    def _syllables(self) -> list[list[bytes]]:
        """For each of its first Hangul syllables, the bytes that a file may spell it with."""
        syllables = [one for one in self._text if "가" <= one <= "힣"][:8]
        return [
            [one.encode(), unicodedata.normalize("NFD", one).encode(), one.encode("cp949")]
            for one in syllables
            if not twins_with(one)
        ]


def _is_simple(text: str) -> bool:
    """Whether its only letters with a case are those of ASCII."""
    return all(one.isascii() or one.lower() == one.upper() for one in text)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
