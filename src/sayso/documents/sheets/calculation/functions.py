"""What the signs and the common functions give. Whatever depends on a locale is `Unknown`."""

import math
import operator
from collections.abc import Callable
from decimal import ROUND_DOWN, ROUND_FLOOR, ROUND_HALF_UP, ROUND_UP, Decimal
from functools import partial

from sayso.documents.sheets.calculation.syntax import Unknown
from sayso.documents.typed import is_stored_number
from sayso.documents.xlsx_sheet import LONGEST_TEXT

Value = float | str | bool | None  # the last is an empty cell


class ErrorValue(Exception):
    """Such as `#DIV/0!`, which is its text."""


def number(value: Value) -> float:
    if value == "":
        raise ErrorValue("#VALUE!")
    if isinstance(value, str) and not is_stored_number(value):
        raise Unknown
    return float(value or 0)


def truth(value: Value) -> bool:
    if isinstance(value, str):
        raise Unknown
    return bool(value)


def _decimal(value: Value) -> Decimal:
    """A spreadsheet keeps 15 digits, so that 2.675 is no 2.67499…"""
    return Decimal(f"{number(value):.15g}")


def _text(value: Value) -> str:
    if isinstance(value, float):
        if not is_stored_number(digits := f"{value + 0.0:.15g}"):
            raise Unknown
        return digits
    return str(value).upper() if isinstance(value, bool) else value or ""


def _joined(*values: Value) -> str:
    if len(text := "".join(map(_text, values))) > LONGEST_TEXT:
        raise Unknown
    return text


def _rounded(way: str, value: Value, places: Value = 0.0) -> float:
    shift = int(number(places))
    return float(_decimal(value).scaleb(shift).to_integral_value(way).scaleb(-shift))


def _divided(above: Value, below: Value) -> float:
    if not number(below):
        raise ErrorValue("#DIV/0!")
    return number(above) / number(below)


def _added(left: Value, right: Value, sign: int = 1) -> float:
    """A spreadsheet makes 0 of what rounding leaves of 0.3 - 0.1 - 0.2."""
    total = number(left) + sign * number(right)
    return 0.0 if abs(total) < abs(number(left)) * 1e-15 else total


def _compared(sign: str, left: Value, right: Value) -> bool:
    """Any number is less than any text, and that less than TRUE and FALSE."""

    def key(value: Value, other: Value) -> tuple[int, Decimal | str]:
        if value is None:
            value = 0.0 if other is None else type(other)()
        if isinstance(value, str):
            return 1, value.lower()
        return 2 if isinstance(value, bool) else 0, _decimal(value)

    first, second = key(left, right), key(right, left)
    if first[0] == second[0] == 1 and sign not in ("=", "<>"):
        raise Unknown
    return bool(_COMPARISONS[sign](first, second))


_COMPARISONS = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
OF_VALUES: dict[str, Callable[..., Value]] = {
    **{sign: partial(_compared, sign) for sign in _COMPARISONS},
    "+": _added,
    "-": partial(_added, sign=-1),
    "*": lambda left, right: number(left) * number(right),
    "/": _divided,
    "^": lambda left, right: math.pow(number(left), number(right)),
    "&": _joined,
    "CONCATENATE": _joined,
    "T": lambda value: value if isinstance(value, str) else "",
    "ABS": lambda value: abs(number(value)),
    "INT": lambda value: _rounded(ROUND_FLOOR, value),
    "ROUND": partial(_rounded, ROUND_HALF_UP),
    "ROUNDUP": partial(_rounded, ROUND_UP),
    "ROUNDDOWN": partial(_rounded, ROUND_DOWN),
    "TRUNC": partial(_rounded, ROUND_DOWN),
    "NOT": lambda value: not truth(value),
    "AND": lambda *values: all([*map(_given_truth, values)]),
    "OR": lambda *values: any([*map(_given_truth, values)]),
}
# These take ranges, of which only the numbers count.
OF_NUMBERS: dict[str, Callable[[list[float]], float]] = {
    "SUM": math.fsum,
    "AVERAGE": lambda numbers: _divided(math.fsum(numbers), float(len(numbers))),
    "MIN": lambda numbers: min(numbers, default=0.0),
    "MAX": lambda numbers: max(numbers, default=0.0),
    "PRODUCT": lambda numbers: math.prod(numbers) if numbers else 0.0,
}


def _given_truth(value: Value) -> bool:
    if value is None:
        raise Unknown
    return truth(value)
