"""The rows of a table that rules are held against."""

from collections.abc import Iterator, Sequence
from itertools import chain

import polars as pl

from sayso.documents.tables import DataTable
from sayso.documents.tables.asides import AsideRow, record_frames
from sayso.documents.tables.frames import ROW
from sayso.tools.fieldcheck.conversion import Spelling
from sayso.tools.fieldcheck.decimal_marks import decimal_marks
from sayso.tools.fieldcheck.derived_rows import DerivedRows, may_have_carried
from sayso.tools.fieldcheck.unnamed_totals import has_hints, hinted_totals

_MARK_SAMPLE = 200


def checked_frames(table: DataTable) -> Iterator[tuple[pl.DataFrame, list[AsideRow]]]:
    """As `record_frames`, but also without carried balances, and totals labelled such as `All`.

    Their sums need every record at hand, so a table of several batches stays as it is.
    """
    batches = record_frames(table)
    records, asides = next(batches)
    following = []
    may_have_asides = len(table.header) > 1 and not table.counted_in
    if may_have_asides and (has_hints(records) or may_have_carried(records, len(table.header))):
        for batch in batches:
            following.append(batch)
            if batch[0].height:
                break
        else:
            spellings = _spellings(table, records)
            carried = DerivedRows(records, table.header, spellings).carried
            records, asides = _without(records, carried), sorted([*asides, *carried])
            beneath = [aside for _, more in following for aside in more]
            if has_hints(records):
                totals = hinted_totals(records, [*asides, *beneath], table.header, spellings)
                records, asides = _without(records, totals), sorted([*asides, *totals])
    yield from chain([(records, asides)], following, batches)


def _without(records: pl.DataFrame, rows: Sequence[AsideRow]) -> pl.DataFrame:
    return records.filter(~pl.col(ROW).is_in([one.row for one in rows]))


def _spellings(table: DataTable, records: pl.DataFrame) -> list[Spelling]:
    first = records.head(_MARK_SAMPLE)
    samples = [first[str(at)].drop_nulls().to_list() for at in range(len(table.header))]
    return [Spelling(mark) for mark, _ in decimal_marks(samples, semicolons=table.separator == ";")]
