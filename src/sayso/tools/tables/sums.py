"""Exact sums of a stack's columns."""

import re
from decimal import Decimal

import polars as pl

from sayso.documents.tables.cells import Cells
from sayso.documents.tables.units import NOT_ADDED
from sayso.tools.fieldcheck.conversion import CODE_NAME, NUMBER, PLACES, shown
from sayso.tools.tables.cell_types import AMOUNT_NAME
from sayso.tools.tables.durations import are_times, seconds
from sayso.tools.tables.stack import Stack

_MEASURED = 1_000
COUNTS_ROWS = re.compile(
    r"(?i)^(?:순번?|연번|[연년]도?|월|일|분기|주차?|나이|내선|#|year|month|day|age)$"
)
# Names that end so are of codes: `Cost Center`, but not `Account balance`.
_NAMES_A_CODE = re.compile(
    r"(?i)(?:\b(?:ref|reference|num|nr|account|acct|cent(?:er|re)|check|cheque|invoice|order|po"
    r"|sku|routing|voucher|(?:tax|fiscal) year|mobile|tel|fax)\.?"
    r"|\w number|#|계정|계좌|전표|센터|[연년]도)$"
)
_MONTH = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
# The amounts of a period, and the sides of a ledger.
_ALSO_AMOUNTS = re.compile(
    rf"(?i)(?:(?:fy ?)?(?:19|20)\d\d년?[-./ ]*)?"
    rf"(?:{_MONTH}|q[1-4]|h[12]|\d\d?(?:월|분기)|[상하]반기)"
    r"(?:[-' ]*\d{2,4})?|(?:fy ?)?(?:19|20)\d\d(?:년|[-./]\d\d?(?:-01)?)?"
    r"|debits?|credits?|deposits?|withdrawals?|net|gross|vat|차변|대변|수입|지출"
)


def amounts(cells: Cells) -> pl.Series:
    """Null where a cell is no number."""
    return cells.texts.set(~cells.are_numbers, None).cast(NUMBER, strict=False)


def sizes(cells: Cells) -> pl.Series:
    """What a column of amounts, or else of durations, is ranked by."""
    return seconds(cells) if are_times(cells) else amounts(cells)


def sum_form(cells: Cells, sums: pl.Series) -> str:
    """A format with separators, and with the decimals that any of `sums` or of its parts has."""
    texts = [shown(value) for value in sums.drop_nulls().head(_MEASURED)]
    first = cells.head(_MEASURED)
    texts.extend(first.texts.filter(first.are_numbers))
    places = max((len(text.partition(".")[2]) for text in texts), default=0)
    return "#,##0" + ("." + "0" * min(places, PLACES) if places else "")


def as_cells(name: str, numbers: pl.Series, form: str = "#,##0") -> Cells:
    texts = numbers.cast(pl.String).str.replace(r"\.0*$|(\.\d*[1-9])0+$", "${1}")
    return Cells(name, texts, Cells.of_texts("", texts, form).forms.set(texts.is_null(), None))


def summable_durations(stack: Stack) -> list[str]:
    """The columns that are plainly of durations, which from now on are read as such."""
    names = (name for name in stack.names if not NOT_ADDED.search(name))
    return [name for name in names if stack.read_as_durations(name, asked=False)]


def summable(stack: Stack) -> list[str]:
    """The columns whose sum means something: amounts, and not prices, rates, years or codes."""
    numbers = [
        name
        for name in stack.names
        if not (CODE_NAME.search(name) or NOT_ADDED.search(name) or COUNTS_ROWS.match(name))
        and stack.kind(name) == "number"
        and not (_NAMES_A_CODE.search(name) and _are_bare(stack.cells(name)))
    ]
    if not any(map(AMOUNT_NAME.search, numbers)):
        return numbers
    return [name for name in numbers if AMOUNT_NAME.search(name) or _ALSO_AMOUNTS.fullmatch(name)]


def _are_bare(cells: Cells) -> bool:
    """Digits alone, with no sign, decimals, separators or currency."""
    first = cells.head(_MEASURED)
    is_bare = first.texts.str.contains("^[0-9]+$") & first.forms.str.contains("^(?:General|0+)$")
    return is_bare.filter(first.are_numbers).all()


def plain(number: Decimal | None) -> int | Decimal | None:
    """Without the zeros that its column's scale gives it."""
    if number is None or number == number.to_integral_value():
        return None if number is None else int(number)
    return Decimal(f"{number:f}".rstrip("0"))
