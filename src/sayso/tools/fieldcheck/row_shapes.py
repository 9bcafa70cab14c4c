"""Rows whose cells may not be under the right columns."""

from collections import defaultdict
from collections.abc import Iterator

import polars as pl

from sayso.contract.language import counted, tr
from sayso.documents.tables.frames import EXTRA, ROW
from sayso.tools.fieldcheck.caveats import caveat
from sayso.tools.fieldcheck.check import ACTUAL, Check, Hit, Verdict
from sayso.tools.fieldcheck.columns import Columns
from sayso.tools.fieldcheck.schema import Rule
from sayso.tools.fieldcheck.tally import Tally

_HABIT_ROWS = 3
_HABIT_SHARE = 0.2


def long_rows(columns: Columns) -> Check:
    return Check(
        rule=Rule(id="schema.extra_cells"),
        columns=columns,
        position=len(columns.table.header) - 1,
        picks=pl.col(EXTRA).is_not_null(),
        details={EXTRA: pl.col(EXTRA)},
        among_all=lambda long: long.filter(pl.col(EXTRA).str.contains(r"\S")),
        explain=_too_long,
    )


def _too_long(hit: Hit) -> Verdict:
    extra = hit[EXTRA]
    return Verdict(
        tr(
            f"The row has more cells than the header: '{extra}' comes after this last one.",
            f"머리글보다 칸이 많은 행입니다. 마지막 열 뒤에 값이 더 있습니다: '{extra}'",
        ),
        "",
        tr(
            'A separator inside a value shifts the rest. Put that value in "quotes".',
            '값 안의 구분 기호 때문에 칸이 밀렸을 수 있습니다. 그 값을 "큰따옴표"로 감싸세요.',
        ),
    )


def add_doubts(columns: Columns, tally: Tally) -> None:
    """What the reader doubted, once every row has been read."""
    table, asides = columns.table, {aside.row for aside in columns.asides}

    def of_records(doubts: dict[int, int]) -> Iterator[tuple[int, pl.DataFrame]]:
        grouped = defaultdict(list)
        for row, value in doubts.items():
            if table.first_row <= row <= columns.last_row and row not in asides:
                grouped[value].append(row)
        for value, rows in grouped.items():
            yield value, pl.DataFrame({ROW: sorted(rows), ACTUAL: ""})

    for cells, rows in of_records(table.doubts.short):
        # Some programs leave out every empty cell at the end of a row.
        if rows.height < max(_HABIT_ROWS, _HABIT_SHARE * columns.records):
            tally.add(_short_row(columns, cells), rows)
        elif any(table.header[cells:]):
            tally.add(_short_by_habit(columns, cells), rows)
    for position, rows in of_records(table.doubts.swallowing):
        tally.add(_swallowing(columns, min(position, len(table.header) - 1)), rows)
    for _, rows in of_records(dict.fromkeys(table.doubts.headers, 0)):
        tally.add(_other_header(columns), rows)


def _short_row(columns: Columns, cells: int) -> Check:
    width = len(columns.table.header)
    verdict = Verdict(
        tr(
            f"The row has {counted(cells, 'cell')}, and the header {width}.",
            f"머리글은 {width}칸인데 이 행은 {cells}칸입니다.",
        ),
        "",
        tr(
            "If a value was left out, the next ones are under the wrong columns. Add its cell.",
            "빠진 값이 있다면 그 뒤의 값이 다른 열로 밀렸습니다. 빠진 칸을 넣으세요.",
        ),
    )
    return Check(
        Rule(id="schema.missing_cells", severity="warning"), columns, cells, lambda _: verdict
    )


def _short_by_habit(columns: Columns, cells: int) -> Check:
    names = ", ".join(filter(None, columns.table.header[cells:]))
    return caveat(
        "schema.missing_cells",
        "info",
        columns,
        cells,
        pl.lit(False),
        lambda rows: tr(
            f"Many rows end early, and were read as empty in {names} (rows {rows}).",
            f"끝의 칸이 없는 행이 많아 {names} 칸을 빈칸으로 읽었습니다 ({rows}행).",
        ),
        tr(
            "If it is another column that they lack, their values are under the wrong ones.",
            "빠진 것이 다른 열이라면 값이 밀려 있으니 확인하세요.",
        ),
    )


def _swallowing(columns: Columns, position: int) -> Check:
    return caveat(
        "table.unchecked",
        "warning",
        columns,
        position,
        pl.lit(False),
        lambda rows: tr(
            f"Lines inside a cell look like rows, and were not checked as rows (in rows {rows}).",
            f"한 칸 안에 행처럼 보이는 줄이 있는데, 행으로 검사하지 않았습니다 ({rows}행).",
        ),
        tr(
            'If they are rows, remove the stray quote (") before them in a text editor.',
            '따로 된 행이라면 메모장에서 그 앞의 큰따옴표(")를 지우세요.',
        ),
    )


def _other_header(columns: Columns) -> Check:
    return caveat(
        "table.unchecked",
        "warning",
        columns,
        0,
        pl.lit(False),
        lambda rows: tr(
            f"Another table seems to begin, but was read under this one's columns (rows {rows}).",
            f"다른 표가 시작되는 것 같지만 위 표의 열 순서대로 검사했습니다 ({rows}행).",
        ),
        tr("Put it on a sheet, or in a file, of its own.", "그 표는 다른 시트나 파일로 옮기세요."),
    )
