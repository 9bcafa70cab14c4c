"""A whole format code: which section a value takes, and the views of that value."""

import math
import operator
import re
from functools import cached_property
from typing import Literal

from sayso.documents.sheets.formats.codes import Section, sections_of
from sayso.documents.sheets.formats.dates import LAST_DAY, date_writer, iso_writer
from sayso.documents.sheets.formats.numbers import Writer, exact, general, number_writer
from sayso.documents.typed import GENERAL, typed_as

# `shown` is what Excel displays. `stored` is the value in one spelling: 1234.5, 2024-01-05.
# `typed` is that value as a `Typed`, where its spelling does not say all.
# `kept` is the stored value, where every number and date is a `Typed` with its format's code.
View = Literal["shown", "stored", "typed", "kept"]

_COMPARISONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "=": operator.eq, "<>": operator.ne,
}  # fmt: skip
_SIGNS = re.compile("[-+−()△▲▽▼%]")
_SCALE = re.compile(
    r"^\s*(?:[십백천만억조十百千万億]+|(?:[kKMB]|[mb]n|(?:thousand|[mb]illion)s?)\b)"
)
_CODE_DIGITS = re.compile(r"00+|[0#()]+(?:[- ]+[0#]+)+")


class CellFormat:
    """`day_offset` is how many days after 1900 the workbook's calendar starts."""

    def __init__(self, code: str, day_offset: int = 0) -> None:
        sections = sections_of(code)
        last = sections[-1]
        self._text = last if len(sections) > 3 or last.has("@") else None
        self._sections = (sections[:-1] if self._text else sections)[:3] or sections_of("")
        self._day_offset = day_offset
        first = self._sections[0]
        self.is_general = [token.kind for token in first.tokens] == ["general"] and not (
            first.numerals or self._sections[1:]
        )
        self._dated = [section.has("date") for section in self._sections]
        # A postcode or a phone number is its digits as shown, leading zeros and all.
        self.is_code = bool(_CODE_DIGITS.fullmatch("".join(text for _, text in first.tokens)))
        self.is_quantity = not (self._dated[0] or self.is_code)
        says_more = (
            self.is_quantity and not self.is_general and not (self._text and len(sections) == 1)
        )
        self.typed: type[str] = typed_as(code) if says_more else str
        self._kept = GENERAL if self.is_general or (self._text and len(sections) == 1) else code

    def maker(self, view: View) -> type[str]:
        """The class of a number's text in `view`."""
        if view == "kept":
            return str if self.is_code else typed_as(self._kept)
        return self.typed if view == "typed" else str

    @cached_property
    def _writers(self) -> list[Writer]:
        return [
            date_writer(section, self._day_offset)
            if section.has("date")
            else number_writer(section)
            for section in self._sections
        ]

    @cached_property
    def _iso(self) -> Writer:
        return iso_writer(self._sections[0], self._day_offset)

    @cached_property
    def unit(self) -> tuple[str, str]:
        """The currency or unit before a number and after it, as in `$` and ` kg`."""
        units = dict.fromkeys(filter(any, map(_unit, self._sections)))
        before, after = (
            "/".join(dict.fromkeys(filter(None, side)))
            for side in zip(("", ""), *units, strict=True)
        )
        return before, after

    @property
    def decorates_text(self) -> bool:
        return self.text("x") != "x"

    def text(self, value: str) -> str:
        if not (self._text and self._text.has("@") and value):
            return value
        return "".join(value if kind == "@" else text for kind, text in self._text.tokens).strip()

    def stored(self, value: float) -> str:
        if self._dated[0] and 0 <= value <= LAST_DAY:
            return self._iso(value)
        if self.is_code and value >= 0 and value.is_integer():
            return self.shown(value)
        text = f"{value + 0.0:.15g}"
        return f"{exact(value):f}" if "e" in text else text

    def shown(self, value: float) -> str:
        """Where Excel shows only `####`, or hides the value by its format, this is the number."""
        if not math.isfinite(value):
            return "#NUM!"
        at, signed = self._choose(value)
        size, write = abs(value), self._writers[at]
        is_no_day = self._dated[at] and (size > LAST_DAY or (value < 0 and not self._day_offset))
        text = "" if is_no_day else write(size).strip()
        if not text:
            return ("-" if value < 0 else "") + general(size) if value else ""
        return "-" + text if signed and value < 0 and text != write(0).strip() else text

    def _choose(self, value: float) -> tuple[int, bool]:
        """The section for `value`, and whether it needs a minus sign of its own."""
        sections = self._sections
        if len(sections) == 1:
            return 0, True
        if not (sections[0].condition or sections[1].condition):
            return (1 if value < 0 else 2 if value == 0 and len(sections) > 2 else 0), False
        for at, section in enumerate(sections[:-1]):
            sign, bound = section.condition or ("<" if at else ">", 0)
            if _COMPARISONS[sign](value, bound):
                return at, not (sign[0] == "<" and bound <= 0)
        return len(sections) - 1, not _leaves_only_negatives(sections[:-1])


def _unit(section: Section) -> tuple[str, str]:
    """Its words, without a number's own signs, or the name of a scale that it divides by."""
    kinds = [token.kind for token in section.tokens]
    places = [at for at, kind in enumerate(kinds) if kind in ("digit", "general")]
    if not places:
        return "", ""
    before, after = (
        _SIGNS.sub("", "".join(text for kind, text in side if kind == "text"))
        for side in (section.tokens[: places[0]], section.tokens[places[-1] :])
    )
    whole = kinds[: kinds.index(".")] if "." in kinds else []
    if "," in (kinds[places[-1] :] + whole[-1:]):
        after = _SCALE.sub("", after)
    return before.strip(), after.rstrip()


def _leaves_only_negatives(sections: list[Section]) -> bool:
    return any(section.condition in ((">=", 0), (">", 0)) for section in sections)
