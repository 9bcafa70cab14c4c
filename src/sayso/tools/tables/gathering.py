"""The tables of many files as one: which of them belong, and their records under one header."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sayso.contract.errors import Cancelled, SaysoError, UsageError, explained
from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.contract.report import Finding, Severity
from sayso.documents.choices import listed
from sayso.documents.model import Source
from sayso.documents.tables.model import fold
from sayso.documents.tables.values import DateOrder, DecimalMark
from sayso.tools.tables.headers import (
    Name,
    aliases,
    doubts,
    key_of,
    names_of,
    told_apart,
    without_currencies,
)
from sayso.tools.tables.own_sheets import is_own
from sayso.tools.tables.parts import Part, check_size, no_table, parts_of
from sayso.tools.tables.stack import Stack

LEFT_OUT = "table.left_out"

_NOT_DATA = re.compile(r"(?i)예시|예제|견본|샘플|작성\s*(?:요령|방법)|example|sample|instruction")


class Wishes(NamedTuple):
    sheets: Sequence[str] = ()
    same: Sequence[str] = ()  # as in 사용액=금액
    all_tables: bool = False
    columns: Sequence[str] = ()  # that the job needs, by which its tables are known
    decimal: DecimalMark | None = None  # for the numbers that can mean two things
    date_order: DateOrder | None = None  # likewise for the dates


def gather(sources: Sequence[Source], wishes: Wishes) -> Stack:
    """A file that cannot be read is a finding, unless no other can be read either."""
    return _Gathering(wishes).of(sources)


class _Gathering:
    def __init__(self, wishes: Wishes) -> None:
        self._wishes, self._same = wishes, aliases(wishes.same)
        self._errors: list[SaysoError] = []
        self._findings: list[Finding] = []
        self._names: dict[Part, list[Name]] = {}
        self._cells = 0

    def of(self, sources: Sequence[Source]) -> Stack:
        reading = track(sources, tr("Reading", "읽는 중"), len(sources))
        files = [parts for source in reading if (parts := self._read(source))]
        if not files:
            raise self._errors[0]
        usual = self._usual(files)
        taken = [part for parts in files for part in self._chosen(parts, usual)]
        if not taken:
            taken = max(files, key=len)[:1]
        names = without_currencies(told_apart([usual, *(self._names[part] for part in taken)]))
        for part in taken:
            self._findings += [*part.findings, *_rows_beneath(part, files)]
        findings = [error.finding() for error in self._errors] + self._findings
        return Stack(taken, names[1:], names[0], findings, self._wishes.date_order)

    def _read(self, source: Source, wanted: Sequence[str] = ()) -> list[Part]:
        try:
            parts = parts_of(source, self._wishes.sheets, wanted)
            if not self._wishes.sheets:
                parts = [part for part in parts if not is_own(part.table)] or parts
            if not parts:
                raise self._no_table(source)
            for part in parts:
                part.read(self._wishes.decimal)
                self._names[part] = names_of(part.table, self._same)
        except Cancelled:
            raise
        except (SaysoError, OSError) as caught:
            error = explained(caught, source.name)
            error.location = error.location if source.name in error.location else source.name
            self._errors += [] if wanted else [error]
            return []
        self._cells += sum(part.records.height * part.records.width for part in parts)
        check_size(self._cells)
        return parts

    def _no_table(self, source: Source) -> SaysoError:
        if sheets := listed(self._wishes.sheets):
            known = listed(dict.fromkeys(part.table.name for part in parts_of(source)))
            return UsageError(
                tr(
                    f"It has no table on a sheet called {sheets}.",
                    f"{sheets} 시트에 표가 없습니다.",
                ),
                tr(f"Its sheets: {known}", f"있는 시트: {known}") if known else "",
                rule_id="table.missing",
            )
        return no_table()

    def _usual(self, files: list[list[Part]]) -> list[Name]:
        """The header with the needed columns, that most files share, and has the most records."""
        needed = {key_of(name) for name in self._wishes.columns}
        votes = Counter(key for parts in files for key in set().union(*map(self._keys, parts)))
        shapes: dict[tuple[str, ...], list[Part]] = {}
        for part in (part for parts in files for part in parts):
            shapes.setdefault(tuple(name.key for name in self._names[part]), []).append(part)

        def rank(keys: tuple[str, ...]) -> tuple[int, ...]:
            parts = [part for part in shapes[keys] if not _is_aside(part)]
            cells = sum(part.records.height for part in parts) * len(keys)
            shared = sum(votes[key] for key in keys if 2 * votes[key] > len(files))
            return (
                bool(parts),
                len(needed.intersection(keys)),
                shared if len(files) > 1 else 0,
                len({part.source for part in parts}),
                cells,
            )

        return self._names[shapes[max(shapes, key=rank)][0]]

    def _keys(self, part: Part) -> set[str]:
        return {name.key for name in self._names[part]}

    def _fit(self, part: Part, usual: list[Name]) -> int:
        """How many of the usual columns it has, or may have. 0 if it is another sort of table."""
        own = self._names[part]
        whole = {key_of(f"{name.group} {name.text}") for name in own} | self._keys(part)
        shared = sum(n.key in whole or key_of(f"{n.group} {n.text}") in whole for n in usual)
        if shared < len(usual):
            shared = min(len(usual), shared + len(list(doubts(own, usual))))
        is_alike = 2 * shared > len(usual) or (shared > 1 and 2 * shared > len(own))
        return shared if is_alike else 0

    def _chosen(self, parts: list[Part], usual: list[Name]) -> list[Part]:
        """A file's summary, code lists and examples have other columns, or say what they are."""
        if self._wishes.all_tables:
            return parts
        if not any(self._fit(part, usual) for part in parts):  # its header may have been missed
            again = self._read(parts[0].source, [name.text for name in usual])
            parts[:] = again if any(self._fit(part, usual) for part in again) else parts
        fits = {part: self._fit(part, usual) for part in parts}
        has_plain = any(fit and not _is_aside(part) for part, fit in fits.items())
        best = max(fit for part, fit in fits.items() if not (has_plain and _is_aside(part)))
        chosen = [
            part
            for part, fit in fits.items()
            if fit and 4 * fit > 3 * best and not (has_plain and _is_aside(part))
        ]
        repeats = [part for part in chosen if _is_all_the_others(part, chosen)][:1]
        for part in parts:
            if part in repeats or part not in chosen:
                self._findings.append(_left_out(part, fits[part], part in repeats, bool(chosen)))
        return [part for part in chosen if part not in repeats]


def _is_aside(part: Part) -> bool:
    return part.table.hidden or bool(_NOT_DATA.search(part.table.name))


def _is_all_the_others(part: Part, parts: list[Part]) -> bool:
    """As a sheet for the year is, beside one for each month."""
    others = [other for other in parts if other is not part and other.records.height]
    if len(others) < 2 or part.records.height != sum(other.records.height for other in others):
        return False
    hashes = [sorted(h for one in some for h in one.fingerprints()) for some in ([part], others)]
    return hashes[0] == hashes[1]


def _left_out(part: Part, fit: int, is_repeat: bool, has_others: bool) -> Finding:
    table, names = part.table, listed(filter(None, part.table.header), 8)
    why = tr(f"its columns are others ({names})", f"열이 다릅니다 ({names})")
    if is_repeat:
        why = tr("it repeats the other sheets", "다른 시트의 행을 모아 놓은 것입니다")
    elif table.hidden:
        why = tr("the sheet is hidden", "숨긴 시트입니다")
    elif _NOT_DATA.search(table.name) and has_others:
        why = tr("it is an example or a guide", "예시나 안내입니다")
    severity: Severity = "error"
    if has_others:
        severity = "warning" if fit or part.records.height > 1 else "info"
    return Finding(
        LEFT_OUT,
        severity,
        tr(f"Left out, as {why}.", f"뺐습니다: {why}"),
        part.location(table.header_row, 0),
        suggestion=tr(
            "If it belongs, name its columns as the others do, or take every table.",
            "넣어야 할 표라면 열 이름을 다른 표와 맞추거나, 모든 표를 넣도록 하세요.",
        ),
    )


def _rows_beneath(part: Part, files: list[list[Part]]) -> Iterator[Finding]:
    """Rows under the table that hold several cells, and are of no table."""
    if not part.table.below:
        return
    table, asides = part.table, {aside.row for aside in part.asides}
    siblings = next(parts for parts in files if part in parts)
    tops = [
        other.table.header_row
        for other in siblings
        if fold(other.table.name) == fold(table.name) and other.table.header_row > table.header_row
    ]
    stop = min(tops, default=float("inf"))
    rows = [n for n, cells in table.below if n < stop and n not in asides and any(cells[1:])]
    if rows:
        numbers = listed(map(str, rows), 10)
        message = tr(
            f"Rows beneath the table were not taken as records: {numbers}",
            f"표 아래에 떨어져 있어 넣지 않은 행: {numbers}",
        )
        remedy = tr("If they are records, remove the gap.", "같은 표라면 사이의 빈 행을 지우세요.")
        place = part.location(rows[0], 0)
        yield Finding("table.rows_skipped", "warning", message, place, suggestion=remedy)
