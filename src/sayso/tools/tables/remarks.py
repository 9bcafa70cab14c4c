"""What a person should know of a stack before trusting it: each of these may make a sum wrong."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

import polars as pl

from sayso.contract.language import josa, tr
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.documents.tables.cells import Cells
from sayso.documents.tables.values import read_number
from sayso.tools.fieldcheck.conversion import shown
from sayso.tools.fieldcheck.decimal_marks import Mark
from sayso.tools.tables.cell_types import ColumnKind, are_days
from sayso.tools.tables.durations import read_seconds
from sayso.tools.tables.headers import Doubt, doubts
from sayso.tools.tables.parts import Part
from sayso.tools.tables.stack import Stack
from sayso.tools.tables.unit_checks import is_other_unit, other_unit_finding, other_units

_MOST_CELLS = 20  # that are named, of one column
_FEWEST_REPEATS = 2


def doubtful_columns(stack: Stack) -> dict[Doubt, list[Part]]:
    """Those that may be one. Columns in different units are not."""
    alike = _alike_columns(stack).items()
    return {doubt: parts for doubt, parts in alike if not is_other_unit(doubt, parts, stack)}


def _alike_columns(stack: Stack) -> dict[Doubt, list[Part]]:
    found: dict[Doubt, list[Part]] = {}
    for part, names in zip(stack.parts, stack.headers, strict=True):
        for doubt in doubts(names, stack.usual):
            found.setdefault(doubt, []).append(part)
    return found


def doubt_finding(doubt: Doubt, parts: list[Part]) -> Finding:
    own, usual = doubt
    return Finding(
        "column.doubtful",
        "warning",
        tr(
            f"Is {own} the column that the others call {usual}? They were kept apart.",
            f"{own} 열이 다른 표의 {josa(usual, '과/와')} 같은 열인가요? 일단 따로 두었습니다.",
        ),
        listed((part.label for part in parts), 5),
        own,
        usual,
        suggestion=f'--same "{own}={usual}"',
    )


def unreadable_cells(
    stack: Stack, names: Iterable[str], rows: pl.Series | None = None
) -> Iterator[Finding]:
    """What is no number among numbers, or no date among dates. A dash is a way to say nothing."""
    for name in names:
        yield from uncertain_cells(stack, [name], rows)
        if (kind := stack.kind(name)) == "text":
            continue
        cells = stack.cells(name)
        texts, fits = cells.texts, _fits(cells, kind)
        loose = (~fits & texts.is_not_null()).arg_true()
        loose = loose.filter(texts.gather(loose).str.contains(r"[^-–—\s]"))
        loose = _among(loose, rows)
        for row in loose.head(_MOST_CELLS):
            text, place = texts[row][:80], stack.location(row, name)
            message, remedy = _unreadable(text, kind)
            yield Finding(f"cell.not_{kind}", "warning", message, place, name, "", text, remedy)
        if (more := len(loose) - _MOST_CELLS) > 0:
            message = tr(
                f"{more:,} more cells of {name} could not be read either.",
                f"{name} 열에 읽지 못한 칸이 {more:,}개 더 있습니다.",
            )
            place = stack.location(loose[_MOST_CELLS], name)
            yield Finding(f"cell.not_{kind}", "warning", message, place, name)


def doubtful_mark(name: str, mark: Mark, place: str) -> Finding:
    text = mark.doubtful
    taken, other = (shown(Decimal(read_number(text, one) or 0)) for one in (".", ","))
    taken, other = (other, taken) if mark.mark == "," else (taken, other)
    return Finding(
        "column.ambiguous_dots",
        "warning",
        tr(
            f"The dots in {name} may mark decimals or thousands, and the table does not settle it. "
            f"{text} was read as {taken}, not {other}.",
            f"{name} 열의 점이 소수점인지 천 단위 구분인지 표만으로는 알 수 없습니다. "
            f"{text} → {taken} (다른 뜻: {other})",
        ),
        place,
        name,
        actual=text,
        suggestion="--decimal point" if mark.mark == "," else "--decimal comma",
    )


def uncertain_cells(
    stack: Stack, names: Iterable[str], rows: pl.Series | None = None
) -> Iterator[Finding]:
    """Formulas whose result is unknown, and numbers whose dots or dashes can mean two things."""
    for name in names:
        yield from _minus_last(stack, name, rows)
        for number, at in stack.places[name].items():
            if (part := stack.parts[number]).marks[at].doubtful and stack.kind(name) == "number":
                yield doubtful_mark(name, part.marks[at], part.location(part.table.header_row, at))
        if len(unknown := _among(stack.uncalculated(name), rows)):
            yield stack.no_results(name, unknown).finding()


def _minus_last(stack: Stack, name: str, rows: pl.Series | None) -> Iterator[Finding]:
    texts = stack.written(name).texts
    dashed = texts.str.strip_chars_end().str.ends_with("-").arg_true()
    if dashed.is_empty() or stack.kind(name) != "number":
        return
    if len(read := _among(dashed.filter(stack.cells(name).take(dashed).are_numbers), rows)):
        text = texts[read[0]]
        message = tr(
            f"In {name}, a dash after an amount was read as a minus sign, as in {text}",
            f"{name} 열에서 숫자 뒤의 -는 음수로 읽었습니다: {text}",
        )
        yield Finding("value.sign", "info", message, stack.location(read[0], name), name)


def _among(found: pl.Series, rows: pl.Series | None) -> pl.Series:
    if rows is None or found.is_empty():
        return found
    return found.filter(found.is_in(rows.cast(found.dtype).implode()))


def _fits(cells: Cells, kind: ColumnKind) -> pl.Series:
    if kind == "duration":
        return read_seconds(cells).is_not_null()
    return cells.are_numbers if kind == "number" else are_days(cells)


def _unreadable(text: str, kind: ColumnKind) -> tuple[str, str]:
    if text.startswith("="):
        return (
            tr(f"The formula has no saved result: {text}", f"계산 결과가 없는 수식입니다: {text}"),
            tr("Open the file in Excel and save it.", "엑셀에서 파일을 열어 다시 저장하세요."),
        )
    if kind == "duration":
        return (
            tr(
                f"Not one certain length of time, so it is in no sum: {text}",
                f"시간으로 읽을 수 없어 합계에 넣지 않았습니다: {text}",
            ),
            tr("Write it like 8:30, or 0:45:10.", "8:30이나 0:45:10처럼 쓰세요."),
        )
    if kind == "date":
        return (
            tr(f"Not one certain date: {text}", f"날짜가 아니거나 여러 날로 읽힙니다: {text}"),
            tr("Write it like 2025-03-04.", "2025-03-04처럼 쓰세요."),
        )
    if not any(map(str.isdigit, text)):  # a word such as `absent` is no slip to correct
        return tr(
            f"Not a number, so it is neither added nor compared: {text}",
            f"숫자가 아니라서 더하거나 비교하지 않았습니다: {text}",
        ), ""
    return (
        tr(
            f"Not one certain number, so it is in no sum: {text}",
            f"숫자로 읽을 수 없어 합계에 넣지 않았습니다: {text}",
        ),
        tr("Write it like 1234.5.", "1234.5처럼 숫자만 쓰세요."),
    )


def about_tables(stack: Stack) -> Iterator[Finding]:
    yield from _repeated(stack)
    yield from other_units(stack)
    for doubt, parts in _alike_columns(stack).items():
        if is_other_unit(doubt, parts, stack):
            yield other_unit_finding(doubt, parts)
    for part in stack.parts:
        place = part.location(part.table.header_row, 0)
        if not part.has_header:
            names = listed(part.table.header, 6)
            message = tr(
                f"The row that was read as the header looks like a record: {names}",
                f"머리글로 읽은 행이 데이터처럼 보입니다: {names}",
            )
            remedy = tr("Add a row of column names.", "맨 위에 열 이름을 적은 행을 넣으세요.")
            yield Finding("table.no_header", "error", message, place, suggestion=remedy)
        elif not part.records.height:
            message = tr(
                "There are no rows under the header.", "머리글 아래에 데이터 행이 없습니다."
            )
            yield Finding("table.empty", "warning", message, place)


def _repeated(stack: Stack) -> Iterator[Finding]:
    """A table that mostly repeats another, as a second version of one file does."""
    if len(stack.parts) < 2:
        return
    shared = [name for name, places in stack.places.items() if len(places) > 1]
    if len(shared) < 2:
        return
    frame = pl.DataFrame({str(at): stack.cells(name).texts for at, name in enumerate(shared)})
    hashes = frame.hash_rows()
    if hashes.n_unique() == len(hashes):
        return
    numbers = stack.of_each_part([str(n) for n in range(len(stack.parts))]).cast(pl.Int32)
    rows = pl.DataFrame({"row": hashes, "part": numbers})
    first = pl.col("part").min().over("row").alias("first")
    pairs = rows.select("part", first).filter(pl.col("part") != pl.col("first"))
    for later, earlier, count in pairs.group_by("part", "first").len().sort("part", "first").rows():
        part, other = stack.parts[later], stack.parts[earlier]
        if count >= _FEWEST_REPEATS and 2 * count > min(part.records.height, other.records.height):
            yield Finding(
                "table.repeated",
                "error" if count == part.records.height else "warning",
                tr(
                    f"{count:,} of its rows are in {other.label} too, and count twice.",
                    f"{count:,}행이 {other.label}에도 있어 두 번 들어갔습니다.",
                ),
                part.label,
                expected=other.source.name,
                actual=part.source.name,
                suggestion=tr("If one is an older version, leave it out.", "예전 판이면 빼세요."),
            )


def lacking_columns(stack: Stack, names: Iterable[str]) -> Iterator[Finding]:
    """The tables that have records, but not a column that the answer depends on."""
    for name in names:
        for number, part in enumerate(stack.parts):
            if number not in stack.places[name] and (rows := part.records.height):
                message = tr(
                    f"It has no column {name}, so that is blank in its {rows:,} rows.",
                    f"{name} 열이 없어 {rows:,}행을 빈칸으로 보았습니다.",
                )
                yield Finding("column.missing", "error", message, part.label, name)
