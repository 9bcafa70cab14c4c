"""The one template language: text with facts in braces: `{taken:%Y-%m}_{n:03}_{공급가액:,}`."""

import re
from collections.abc import Mapping
from datetime import date
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import NamedTuple

from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.documents.facts.model import Value, printed
from sayso.workspace.names import legal_name, nfc

_TOKEN = re.compile(r"\{\{|\}\}|\{([^{}:]*)(?::([^{}]*))?\}|[^{}]+|.")
_NUMBER_FORMAT = re.compile(r"(0?\d{1,2})?,?(\.\d{1,2}f)?")
_DATE_FORMAT = re.compile(r"(?:[^%]|%-?[mdH]|%[YyMSbBaAj])+")
_LONGEST_NAME = 230  # bytes, which leaves room for a number and an extension
_KOREAN = {
    "name": "파일 이름", "ext": "확장자", "folder": "폴더", "size": "크기",
    "modified": "수정한 날짜",
    "n": "번호", "today": "오늘 날짜", "taken": "찍은 날짜", "downloaded": "받은 날짜",
    "received": "받은 날짜", "pages": "쪽수", "title": "문서 제목", "author": "만든 이",
}  # fmt: skip


class Field(NamedTuple):
    name: str
    format: str = ""


class Unfit(ValueError):
    """The value of the fact `name` is not the date or number that its format is for."""

    def __init__(self, name: str, value: Value) -> None:
        super().__init__(
            tr(
                f"{name} does not fit its format: {printed(value)}",
                f"{name} 값이 형식에 맞지 않습니다: {printed(value)}",
            )
        )
        self.name = name


class Template:
    """Raises `UsageError` for a mistake in `text`. `{{` and `}}` are the braces themselves."""

    def __init__(self, text: str) -> None:
        self.text = nfc(text)
        self.parts = [_part(token, text) for token in _TOKEN.finditer(self.text)]
        self.names = list(dict.fromkeys(p.name for p in self.parts if isinstance(p, Field)))

    def name(self, values: Mapping[str, Value]) -> str:
        """One legal name, without an extension. `values` has each of `names`. Raises `Unfit`."""
        return "_".join(self.folders(values))

    def folders(self, values: Mapping[str, Value]) -> list[str]:
        """Legal names, parted at each `/` of the template. A value never parts or climbs."""
        texts = (part if isinstance(part, str) else _filled(part, values) for part in self.parts)
        return [_legal(name) for name in "".join(texts).split("/") if name.strip()] or ["_"]

    def swapped(self, old: str, new: str) -> str:
        """The text, with the fact `new` in place of `old`."""
        return re.sub(rf"(?<=\{{) *{re.escape(old)} *(?=[:}}])", lambda _: new, self.text)

    def in_words(self) -> str:
        """For a person, who never sees braces: `[작성일자]_[거래처]`."""
        return shown(self.text)


def shown(text: str) -> str:
    """A template in words, for an explanation, which is given before the template is checked."""
    return re.sub(r"\{([^{}:]+)[^{}]*\}", lambda field: f"[{in_words(field[1])}]", text)


def in_words(name: str) -> str:
    """A fact's name for a person."""
    return tr(name, _KOREAN.get(name, name))


def _part(token: re.Match[str], text: str) -> str | Field:
    if token[0] in ("{{", "}}"):
        return token[0][0]
    if token[0][0] not in "{}":
        return token[0]
    name, spec = (token[1] or "").strip(), token[2] or ""
    if not name or not (
        _NUMBER_FORMAT.fullmatch(spec) or ("%" in spec and _DATE_FORMAT.fullmatch(spec))
    ):
        raise UsageError(
            tr(f"Cannot read {token[0]} in {text}", f"{text}에서 읽을 수 없는 부분: {token[0]}"),
            tr("Write it like: ", "예: ") + "{name}_{taken:%Y-%m}_{n:03}_{Total:,}",
            rule_id="template.invalid",
        )
    return Field(name, spec)


def _filled(field: Field, values: Mapping[str, Value]) -> str:
    value = values[field.name]
    return formatted(field, value) if field.format else printed(value).replace("/", "_")


def formatted(field: Field, value: Value) -> str:
    """Raises `Unfit`."""
    if not field.format:
        return printed(value)
    from sayso.documents.facts.values import values_of

    is_dated = "%" in field.format
    if (
        isinstance(value, str)
        and len(read := values_of(value, "date" if is_dated else "amount")) == 1
    ):
        value = read[0]
    if is_dated and isinstance(value, date):
        day = value  # one code at a time, as Windows has no %-m and may refuse Korean in a format
        return re.sub(r"%(-?)(.)", lambda code: _date_part(day, *code.groups()), field.format)
    if not is_dated and isinstance(value, int | Decimal):
        with localcontext(rounding=ROUND_HALF_UP):  # as a spreadsheet rounds
            return format(value, field.format).strip()
    raise Unfit(field.name, value)


def _date_part(day: date, unpadded: str, code: str) -> str:
    text = day.strftime(f"%{code}")
    return str(int(text)) if unpadded else text


def _legal(name: str) -> str:
    """Neither hidden nor too long, and without marks that would reorder what is shown."""
    name = " ".join(
        re.sub("[\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]", "", nfc(name)).split()
    )
    name = name.encode(errors="replace")[:_LONGEST_NAME].decode(errors="ignore")
    return legal_name(name.strip(". ") or "_")
