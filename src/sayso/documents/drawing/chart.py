"""A chart as its titles and a table of the values that it last showed."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sayso.documents.drawing.text import one_line
from sayso.documents.model import Aside, Block, Paragraph, Row, Run, Table, plain
from sayso.documents.package import Element, integer
from sayso.documents.sheets.formats.cell_format import CellFormat
from sayso.documents.sheets.formats.dates import DAYS_TO_1904

Points = dict[int, str]


class _Series(NamedTuple):
    name: str
    categories: Points
    values: Points


def chart(root: Element, *, with_data: bool) -> Aside:
    """`root` is a `c:chartSpace`, or the `cx:chartSpace` of a waterfall, funnel or treemap."""
    blocks: list[Block] = [Paragraph(runs) for runs in _labels(root) if any(r.text for r in runs)]
    if with_data:
        blocks += _tables([*_classic_series(root), *_extended_series(root)])
        labels = (_points(source).values() for source in root.iter("{*}datalabelsRange"))
        blocks += [plain(", ".join(texts)) for texts in labels]
    elif names := [name for series in root.iter("{*}ser") if (name := _name(series))]:
        blocks.append(plain(", ".join(names)))
    return Aside("chart", blocks)


def is_from_own_cells(root: Element) -> bool:
    """Whether no value of a workbook's chart is typed in, or taken from another workbook."""
    is_typed = next(root.iter("{*}strLit", "{*}numLit"), None) is not None
    return not is_typed and not any("[" in (formula.text or "") for formula in root.iter("{*}f"))


def lacks_values(root: Element) -> bool:
    """Whether the values are only in the workbook behind the chart."""
    return next(root.iter("{*}pt"), None) is None and next(root.iter("{*}f"), None) is not None


def _labels(root: Element) -> Iterator[list[Run]]:
    """Titles and data labels, typed or taken from a cell, and the names of trend lines."""
    for title in root.iter("{*}title"):
        yield [Run(name)] if (name := _name(title)) else one_line(title)
    for typed in root.iter("{*}rich"):
        if next(typed.iterancestors("{*}title"), None) is None:
            yield one_line(typed)
    yield from ([Run(line.findtext("{*}name", ""))] for line in root.iter("{*}trendline"))


def _name(holder: Element) -> str:
    return " ".join(value.text or "" for value in holder.iterfind("{*}tx//{*}v"))


def _classic_series(root: Element) -> Iterator[_Series]:
    for series in root.iter("{*}ser"):
        categories = _points(next(series.iterchildren("{*}cat", "{*}xVal"), None))
        values = _points(next(series.iterchildren("{*}val", "{*}yVal"), None))
        yield _Series(_name(series), categories, values)
        if sizes := _points(series.find("{*}bubbleSize")):
            yield _Series(f"{_name(series)} (size)", categories, sizes)


def _extended_series(root: Element) -> Iterator[_Series]:
    sources = {data.get("id"): data for data in root.iter("{*}data")}
    for series in root.iter("{*}series"):
        for link in series.iterchildren("{*}dataId"):
            if (data := sources.get(link.get("val"))) is not None:
                values = _points(data.find("{*}numDim"))
                yield _Series(_name(series), _points(data.find("{*}strDim")), values)


def _points(source: Element | None) -> Points:
    """The cached values, by index. Categories on several levels come as `2024 / Q1`."""
    if source is None:
        return {}
    points: Points = {}
    calendar = source.getroottree().find("{*}date1904")
    day_offset = DAYS_TO_1904 * (calendar is not None and calendar.get("val") not in ("0", "false"))
    for level in list(source.iter("{*}lvl")) or [source]:
        code = level.findtext(".//{*}formatCode") or level.get("formatCode", "")
        for point in level.iter("{*}pt"):
            index, text = integer(point.get("idx")), point.findtext("{*}v") or point.text or ""
            shown = _shown(text.strip(), point.get("formatCode", code), day_offset)
            points[index] = f"{shown} / {points[index]}" if index in points else shown
    return points


@lru_cache(maxsize=64)
def _format(code: str, day_offset: int) -> CellFormat:
    return CellFormat(code, day_offset)


def _shown(value: str, code: str, day_offset: int) -> str:
    """Only numbers have a format code."""
    try:
        return _format(code, day_offset).shown(float(value)) if code else value
    except ValueError:
        return value


def _tables(all_series: list[_Series]) -> Iterator[Table]:
    """One table for the series that share their categories."""
    groups = defaultdict(list)
    for series in all_series:
        groups[tuple(series.categories.items())].append(series)
    for group in groups.values():
        columns = [group[0].categories, *(series.values for series in group)]
        indexes = sorted({index for column in columns for index in column})
        rows = [Row([column.get(index, "") for column in columns]) for index in indexes]
        yield Table([Row(["", *(series.name for series in group)]), *rows])
