"""The pieces of a table or of a workbook, each written as a workbook."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import polars as pl

from sayso.contract.errors import InputError, UsageError
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.choices import one_of
from sayso.documents.formats import identify
from sayso.documents.model import Source
from sayso.documents.package import Package
from sayso.documents.sheets.workbook import open_workbook
from sayso.documents.tables.cells import Cells
from sayso.documents.tables.model import fold
from sayso.documents.xlsx_writer import sheet_names, write_xlsx
from sayso.tools.tables.converting import hidden_sheets, uncalculated
from sayso.tools.tables.extracting import Entangled, extract
from sayso.tools.tables.groups import positions
from sayso.tools.tables.sheets import whole_sheet
from sayso.tools.tables.stack import Stack

MAX_PIECES = 2_000


class Group(NamedTuple):
    name: str
    columns: list[Cells]


def groups_of(stack: Stack, key: Cells, rows: pl.Series) -> list[Group]:
    """Those of `rows` for each value of `key`, with all their columns."""
    groups = positions([key], rows)
    if len(groups) > MAX_PIECES:
        raise InputError(
            tr(
                f"{key.name} has {len(groups):,} values, and at most {MAX_PIECES:,} are split.",
                f"{key.name} 열의 값이 {len(groups):,}가지입니다 (한도: {MAX_PIECES:,}가지).",
            ),
            tr("Split by a column whose values repeat.", "값이 반복되는 열로 나누세요."),
            rule_id="output.too_large",
        )
    columns = [*stack.origins()[1:], *map(stack.cells, stack.names)]
    names = key.texts.gather(groups.list.first()).fill_null(tr("(blank)", "(빈칸)"))
    return [
        Group(name, [cells.take(own) for cells in columns])
        for name, own in zip(names, groups, strict=True)
    ]


def write_sheets(
    source: Source, only: list[str], scratch: str, findings: list[Finding]
) -> Iterator[tuple[str, str]]:
    """The name and the new file of each sheet that is named, or else is visible and not empty."""
    if (format := identify(source)) not in ("xlsx", "xls"):
        raise UsageError(
            tr(f"{source.name} has no sheets.", f"시트가 없는 파일입니다: {source.name}"),
            tr("Split it by a column.", "열을 기준으로 나누세요."),
        )
    with open_workbook(source) as book:
        names = [sheet.name for sheet in book.sheets]
        for name in (name for name in only if fold(name) not in map(fold, names)):
            message = tr(f"There is no sheet {name}.", f"{name} 시트가 없습니다.")
            raise UsageError(message, one_of(name, names), rule_id="table.missing")
        if not only:
            findings += hidden_sheets((one.name for one in book.sheets if one.hidden), source)
        for number, sheet in enumerate(book.sheets):
            if fold(sheet.name) not in map(fold, only) if only else sheet.hidden:
                continue
            if not (any(sheet.lines("stored")) or any(sheet.surroundings([]))):
                continue
            path, place = f"{scratch}.{number}", source.at(sheet.name)
            frozen = _extracted(source, number, path) if format == "xlsx" else None
            if frozen is None:
                whole = whole_sheet(sheet)
                with open(path, "wb") as out:
                    write_xlsx({sheet_names([sheet.name])[0]: whole.records}, out)
                findings += [_only_values(place), *uncalculated(whole, source)]
            elif frozen:
                message = tr(
                    f"{frozen:,} formulas that need other sheets became their values.",
                    f"다른 시트를 참조하는 수식 {frozen:,}개를 값으로 바꿨습니다.",
                )
                findings.append(Finding("split.values", "info", message, place))
            yield sheet.name, path


def _extracted(source: Source, number: int, path: str) -> int | None:
    # A sheet that is too large to hold as a tree can still be streamed.
    with suppress(Entangled, InputError), Package(source) as package, open(path, "wb") as out:
        return extract(package, number, out)
    return None


def _only_values(place: str) -> Finding:
    message = tr(
        "Only its values and number formats were kept: no formulas, colours, pictures or charts.",
        "값과 표시 형식만 옮겼습니다. 수식, 색, 그림, 차트는 빠졌습니다.",
    )
    remedy = tr(
        "For the rest, copy the sheet in Excel.", "그대로 옮기려면 엑셀에서 시트를 복사하세요."
    )
    return Finding("split.values", "warning", message, place, suggestion=remedy)
