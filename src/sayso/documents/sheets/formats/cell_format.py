"""A whole format code: which section a value takes, and the two views of that value."""

import math
import operator
import re
from functools import cached_property
from typing import Literal

from sayso.documents.sheets.formats.codes import Section, sections_of
from sayso.documents.sheets.formats.dates import LAST_DAY, date_writer, iso_writer
from sayso.documents.sheets.formats.numbers import Writer, exact, general, number_writer

# `shown` is what Excel displays. `stored` is the value in one spelling: 1234.5, 2024-01-05.
View = Literal["shown", "stored"]

_COMPARISONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "=": operator.eq, "<>": operator.ne,
}  # fmt: skip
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
            return "-" * (value < 0) + general(size) if value else ""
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


def _leaves_only_negatives(sections: list[Section]) -> bool:
    return any(section.condition in ((">=", 0), (">", 0)) for section in sections)
