"""Whether two cells hold the same value, by their text and by what their files store with it."""

import json
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from typing import Literal, NamedTuple

from sayso.contract.language import Text
from sayso.documents import typed
from sayso.documents.sheets.formats.cell_format import CellFormat
from sayso.tools.design_diff.spelling import amount, canonical, currency, has_two_readings

Types = Literal["", "workbook", "json"]  # whose types a file's values have, if any

_MISSING = "\0missing"
_NAMES = {
    typed.TEXT: Text("text", "텍스트"),
    typed.NUMBER: Text("number", "숫자"),
    typed.BOOLEAN: Text("true or false", "참/거짓"),
    typed.NULL: Text("null", "null"),
    typed.LIST: Text("list", "목록"),
    typed.OBJECT: Text("object", "객체"),
    _MISSING: Text("no such key", "키 없음"),
}
_EMPTY_IN_JSON = {typed.NULL: "null", typed.LIST: "[]", typed.OBJECT: "{}"}
_WON = ("₩", "￦", "\\", "원", "KRW")


class Value(NamedTuple):
    text: str
    form: str = ""  # as `Typed` has it


class Verdict(NamedTuple):
    """Two values as they are to be shown. If not `differs`, they are only written otherwise."""

    differs: bool
    old: str
    new: str
    remark: str = ""


class Values(NamedTuple):
    old: Types = ""
    new: Types = ""

    @property
    def compares_forms(self) -> bool:
        """Only a file of the same kind can be said to have lost a type or a unit."""
        return self.old == self.new != ""

    def compare(self, was: Value, now: Value) -> Verdict | None:
        """None where nothing is to be said."""
        if was.text == now.text and (was.form == now.form or not self.compares_forms):
            return None
        was, now = _with_type(was, self.old), _with_type(now, self.new)
        if self.old == self.new == "json" and was.form != now.form:
            return Verdict(True, _as_json(was), _as_json(now), _retyped(was, now))
        if _is_number(was) and _is_number(now):
            return self._numbers(was, now)
        if not (_is_number(was) or _is_number(now)):
            return Verdict(canonical(was.text) != canonical(now.text), was.text, now.text)
        number, other = (was, now) if _is_number(was) else (now, was)
        if self.compares_forms:
            is_same = canonical(_written(number)) == canonical(other.text)
            remark = _retyped(was, now) if is_same else ""
            shown = (_written(was), _written(now)) if other.text else (was.text, now.text)
            return Verdict(not is_same, *shown, remark)
        return Verdict(not _is_export(number, other.text), was.text, now.text)

    def _numbers(self, was: Value, now: Value) -> Verdict | None:
        differs = _number(was.text) != _number(now.text)
        units = [form_key(value.form).replace(typed.NUMBER, "") for value in (was, now)]
        if self.compares_forms and units[0] != units[1]:
            # An amount with no sign is taken to be in won.
            differs |= not all(unit in ("", *_WON) for unit in units)
            return Verdict(differs, _written(was), _written(now))
        return None if was.text == now.text else Verdict(differs, was.text, now.text)


@lru_cache(256)
def form_key(form: str) -> str:
    """Equal for two forms that mean the same, such as two formats with one unit."""
    return form if form in _NAMES else "".join("".join(_unit(form)).split())


def _with_type(value: Value, types: Types) -> Value:
    if value.form or not types:
        return value
    if types == "json":
        return Value(value.text, typed.TEXT if value.text else _MISSING)
    return Value(value.text, typed.NUMBER if typed.is_stored_number(value.text) else typed.TEXT)


def _is_number(value: Value) -> bool:
    return value.form == typed.NUMBER or (value.form != "" and value.form not in _NAMES)


def _number(text: str) -> Decimal | str:
    try:
        return number if (number := Decimal(text)).is_finite() else text
    except InvalidOperation:
        return text


@lru_cache(256)
def _format(form: str) -> CellFormat:
    return CellFormat("" if form in _NAMES else form)


def _unit(form: str) -> tuple[str, str]:
    return _format(form).unit


def _written(value: Value) -> str:
    """All its digits, with its currency or unit."""
    before, after = _unit(value.form)
    return f"{before}{value.text}{after}"


@lru_cache(4096)
def _is_export(number: Value, text: str) -> bool:
    """Whether `text` is that very number: as its format shows it, or beyond doubt."""
    text, stored = " ".join(text.split()), _number(number.text)
    if isinstance(stored, str):
        return text == stored
    before, after = (side.strip() for side in _unit(number.form))
    bare = text.replace(before, "", 1).replace(after, "", 1).strip()
    if text == " ".join(_format(number.form).shown(float(stored)).split()):
        read = amount(bare)  # it may be rounded, and ▲ may be on either side of zero
        return read is not None and abs(read) == abs(stored)
    is_in_doubt = has_two_readings(bare) and bare != number.text
    if is_in_doubt or currency(bare) or (before + after not in ("", *_WON) and _has_won(bare)):
        return False
    return amount(bare) == stored


def _has_won(text: str) -> bool:
    return any(sign in text for sign in _WON)


def _as_json(value: Value) -> str:
    if value.form == typed.TEXT:
        return json.dumps(value.text, ensure_ascii=False)
    return value.text or _EMPTY_IN_JSON.get(value.form, "")


def _retyped(was: Value, now: Value) -> str:
    return " → ".join(str(_NAMES.get(value.form, _NAMES[typed.NUMBER])) for value in (was, now))
