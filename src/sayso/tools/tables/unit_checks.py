"""Amounts that cannot be added, as they are in other currencies or at other scales."""

import re
from collections.abc import Iterable, Iterator

import polars as pl

from sayso.contract.language import Text, tr
from sayso.contract.report import Finding, Severity
from sayso.documents.choices import listed
from sayso.documents.tables.cells import format_of
from sayso.documents.tables.units import Unit, currency_of, parted, unit_above, unit_of
from sayso.tools.tables.cell_types import AMOUNT_NAME
from sayso.tools.tables.headers import Doubt, key_of
from sayso.tools.tables.parts import Part
from sayso.tools.tables.stack import Stack

_ONE_UNIT = Text("Have every table use one unit.", "모든 표의 단위를 맞추세요.")
_HOLDS_UNITS = re.compile(
    r"(?i)(.*?)[\s_]*(?:currency|\bcurr?\b\.?|\bccy|통화|화폐|\bunit|단위)[\s_]*(?:code|코드|단위|명|구분)?"
)
_IS_CONVERTED = re.compile(
    r"(?i)원화|환산|수량|시간|\b(?:base|home|local|converted|qty|quantity|hours|units|count)\b"
)
_MOST_UNITS = 200


def other_units(stack: Stack) -> Iterator[Finding]:
    """A table with `(단위: 천원)` above it or `금액(천원)` in its header, unlike the others."""
    above = list(map(_above, stack.parts))
    odd: dict[int, Unit] = {}
    stated = [unit or _in_header(part) for part, unit in zip(stack.parts, above, strict=True)]
    if _differ(stated, " ".join(stack.names)):
        odd = {number: unit for number, unit in enumerate(above) if unit}
    for name, places in stack.places.items():
        own = {n: parted(stack.parts[n].table.header[at])[1] for n, at in places.items()}
        units = {number: unit or above[number] for number, unit in own.items()}
        if any(own.values()) and _differ(units.values(), name):
            odd |= {number: unit for number, unit in units.items() if unit}
    unusual = {n: unit for n, unit in odd.items() if unit.scale > 1 or unit.currency != "₩"}
    for number, unit in sorted(unusual.items()):
        message = tr(
            f"Its amounts are in {unit.written}, unlike others. They were taken as they stand.",
            f"단위가 다른 표와 다릅니다 ({unit.written}). 적힌 숫자를 그대로 넣었습니다.",
        )
        place = stack.parts[number].label
        yield Finding("table.other_unit", "error", message, place, suggestion=str(_ONE_UNIT))


def is_other_unit(doubt: Doubt, parts: list[Part], stack: Stack) -> bool:
    """Whether two columns of like names, the first of them in `parts`, cannot be one."""
    others = [stack.parts[number] for number in stack.places.get(doubt.usual, ())]
    units = [
        parted(name)[1] or _above(part)
        for name, some in zip(doubt, (parts, others), strict=True)
        for part in some
    ]
    return any(parted(name)[1] for name in doubt) and _differ(units, " ".join(doubt))


def other_unit_finding(doubt: Doubt, parts: list[Part]) -> Finding:
    message = tr(
        f"{doubt.own} is in another unit than {doubt.usual}, so they were kept apart.",
        f"{doubt.own} 열은 {doubt.usual} 열과 단위가 달라 따로 두었습니다.",
    )
    place = listed((part.label for part in parts), 5)
    return Finding("table.other_unit", "error", message, place, *doubt, suggestion=str(_ONE_UNIT))


def _above(part: Part) -> Unit | None:
    lines = [" ".join(cells) for _, cells in part.table.above]
    lines += [text for aside in part.asides if aside.kind == "units" for text in aside.cells]
    return next(filter(None, map(unit_above, lines)), None)


def _in_header(part: Part) -> Unit | None:
    """The unit that every column of amounts states."""
    units = {parted(name)[1] for name in part.table.header if AMOUNT_NAME.search(name)}
    return units.pop() if len(units) == 1 else None


def _differ(units: Iterable[Unit | None], name: str) -> bool:
    """Under a Korean name, an amount that states no currency is in won."""
    usual = "₩" if re.search("[가-힣]", name) else ""
    known = [unit or Unit() for unit in units]
    currencies = {unit.currency or usual for unit in known} - {""}
    return len({unit.scale for unit in known}) > 1 or len(currencies) > 1


def mixed_units(
    stack: Stack, names: Iterable[str], rows: pl.Series | None = None
) -> Iterator[Finding]:
    """Dollars among won, as the cells show them, or else their table's header."""
    for name in (name for name in names if stack.kind(name) == "number"):
        forms = stack.cells(name).forms
        shown = {form: _shown_unit(form) for form in forms.drop_nulls().unique()}
        stated = [""] * len(stack.parts)
        for number, at in stack.places[name].items():
            part = stack.parts[number]
            unit = parted(part.table.header[at])[1]
            stated[number] = unit.currency if unit else ""
        if not any(shown.values()) or len({*shown.values(), *stated} - {""}) < 2:
            continue
        units = forms.replace_strict(shown, default=None, return_dtype=pl.String)
        units = units.zip_with((units != "").fill_null(True), stack.of_each_part(stated))
        if finding := _mixed(stack, name, units.replace("", None), rows, "error"):
            finding.suggestion = str(_ONE_UNIT)
            yield finding


def _shown_unit(form: str) -> str:
    unit = "".join(format_of(form).unit).strip() if format_of(form).is_quantity else ""
    return currency_of(unit) or unit


def mixed_by_column(
    stack: Stack, names: Iterable[str], rows: pl.Series | None, severity: Severity
) -> Iterator[tuple[str, Finding]]:
    """Amounts whose rows name several currencies, each with the column that names them."""
    amounts = [name for name in names if stack.kind(name) == "number"]
    for column in stack.names:
        if not (found := _HOLDS_UNITS.fullmatch(column)):
            continue
        texts = stack.written(column).texts
        known = {text: unit_of(text) for text in texts.drop_nulls().unique().head(_MOST_UNITS)}
        spelled = {
            text: unit.currency if unit.scale == 1 else unit.written
            for text, unit in known.items()
            if unit
        }
        if spelled:  # among known codes, any three capitals are one
            spelled |= {t: t for t, unit in known.items() if not unit and re.match("[A-Z]{3}$", t)}
        if len(set(spelled.values())) < 2:
            continue
        units = texts.replace_strict(spelled, default=None, return_dtype=pl.String)
        # `Total currency` is about `Total` alone.
        about = [name for name in stack.names if key_of(name) == key_of(found[1])]
        for name in amounts:
            if name in about if about else not (parted(name)[1] or _IS_CONVERTED.search(name)):
                own = units.set(~stack.cells(name).are_numbers, None)
                if finding := _mixed(stack, name, own, rows, severity):
                    finding.suggestion = tr(
                        f'Add up each on its own: total --by "{column}"',
                        f'통화별로 따로 더하세요: total --by "{column}"',
                    )
                    yield column, finding


def _mixed(
    stack: Stack, name: str, units: pl.Series, rows: pl.Series | None, severity: Severity
) -> Finding | None:
    frame = units.rename("unit").to_frame().with_row_index("row")
    firsts = (frame if rows is None else frame[rows]).drop_nulls()
    firsts = firsts.unique("unit", keep="first", maintain_order=True)
    if firsts.height < 2:
        return None
    known = listed(firsts["unit"])
    message = tr(
        f"{name} has amounts in several units: {known}",
        f"{name} 열에 단위가 다른 값이 섞여 있습니다: {known}",
    )
    place = stack.location(firsts["row"][1], name)
    return Finding("column.mixed_units", severity, message, place, name)
