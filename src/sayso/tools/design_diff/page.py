"""The side-by-side page: one file, with no script and nothing to fetch."""

import os
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby

from sayso.contract.language import current_language, tr
from sayso.contract.report import Finding
from sayso.contract.screen import printable
from sayso.tools.design_diff.changes import Comparison, Pairing, Panel, Side
from sayso.tools.design_diff.reporting import Listing
from sayso.tools.design_diff.words import edits

_LISTED_OPEN = 10
_CONTEXT_ROWS = 1
_MOST_ROWS = 10_000  # of changes and their neighbours
_MOST_FOLDED_ROWS = 1_000
_LONGEST_FOLD = 200
_MOST_COLUMNS = 7  # a wider table gives each row as `name value` pairs


def page(found: Comparison, listing: Listing, old: str, new: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), "page.css"), encoding="utf-8") as file:
        style = file.read()
    title = _text(f"{old} → {new}")
    breaking = [item for item in listing.differences if item.suggestion]
    tables = _Tables(old, new)
    parts = [
        f'<!doctype html><html lang="{current_language()}"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>{title}</title><style>{style}</style><h1>{title}</h1><p>{listing.headline}</p>",
        _items(breaking, "breaking"),
        _list_of_changes(
            [item for item in listing.differences if not item.suggestion], listing.rest
        ),
        *(line for make in found.panels for line in tables.table(make())),
        _items(listing.notes, "quiet"),
        *(f'<p class="quiet">{_text(remark)}</p>' for remark in listing.remarks),
        "</html>",
    ]
    return "\n".join(filter(None, parts))


def _text(text: str) -> str:
    return escape(printable(text))


def _items(findings: Sequence[Finding], kind: str) -> str:
    items = (
        f"<li><i>{_text(item.location)}</i> {_text(item.message)}"
        + (f"<br>→ {_text(item.suggestion)}" if item.suggestion else "")
        for item in findings
    )
    return f'<ul class="{kind}">{"".join(items)}</ul>' if findings else ""


def _list_of_changes(findings: Sequence[Finding], rest: str) -> str:
    opened = " open" if len(findings) <= _LISTED_OPEN else ""
    summary = f"<summary>{tr('List of changes', '변경 목록')}</summary>"
    inside = _items(findings, "changes") + rest
    return f"<details{opened}>{summary}{inside}</details>" if inside else ""


class _Tables:
    def __init__(self, old: str, new: str) -> None:
        self._names = old, new
        self._room, self._room_in_folds = _MOST_ROWS, _MOST_FOLDED_ROWS

    def table(self, panel: Panel) -> Iterator[str]:
        header, differs = panel.header, panel.differs
        if not (any(differs) or (header and (header.changed or None in header[:2]))):
            return
        rows = _Rows(header, next(iter(panel.show([0])), None) if differs else None)
        yield f"<h2>{_text(panel.title)}</h2>" if panel.title else ""
        half = f'<col class="place"><col span="{rows.width}">'
        names = "".join(
            f'<th colspan="{rows.width + 1}">{_text(name)}</th>' for name in self._names
        )
        yield f"<table><colgroup>{half * 2}</colgroup>"
        yield f"<thead><tr>{names}</tr>{rows.header()}</thead>"

        def is_shown(at: int) -> bool:
            return any(differs[max(at - _CONTEXT_ROWS, 0) : at + _CONTEXT_ROWS + 1])

        for shown, group in groupby(range(len(differs)), is_shown):
            lines = list(group)
            if not shown:
                yield self._fold(panel, lines, rows)
                continue
            room, self._room = self._room, max(self._room - len(lines), 0)
            yield f"<tbody>{rows.body(panel.show(lines[:room]))}</tbody>"
            if len(lines) > room:
                yield rows.remark(
                    tr("The rest is too long to show.", "나머지는 너무 길어 생략합니다.")
                )
                break
        yield "</table>"

    def _fold(self, panel: Panel, lines: list[int], rows: "_Rows") -> str:
        label = tr(f"{len(lines):,} unchanged", f"바뀌지 않은 {len(lines):,}줄")
        if len(lines) > min(_LONGEST_FOLD, self._room_in_folds):
            return rows.remark(label)
        self._room_in_folds -= len(lines)
        return rows.remark(
            f'<label><input type="checkbox"> {label}</label>', rows.body(panel.show(lines))
        )


class _Rows:
    def __init__(self, header: Pairing | None, first: Pairing | None) -> None:
        self._header = header
        sample = header or first
        side = sample and (sample.old or sample.new)
        count = len(side.cells) if side else 1
        self._is_wide = count > _MOST_COLUMNS
        self.width = 1 if self._is_wide else count

    def header(self) -> str:
        return self._row(self._header, "th") if self._header else ""

    def body(self, pairings: Iterable[Pairing]) -> str:
        return "\n".join(self._row(pairing, "td") for pairing in pairings)

    def remark(self, label: str, folded: str = "") -> str:
        line = f'<tr><td colspan="{2 * self.width + 2}">{label}</td></tr>'
        return f'<tbody class="fold">{line}{folded}</tbody>'

    def _row(self, pairing: Pairing, tag: str) -> str:
        old, new = ([*map(_text, side.cells)] if side else [] for side in pairing[:2])
        if pairing.old and pairing.new:
            for at in pairing.changed:
                old[at], new[at] = _marked(pairing.old.cells[at], pairing.new.cells[at])
        whole = None in pairing[:2]
        looks = ("gone", "come") if whole else ("moved", "moved") if pairing.moved else ("", "")
        halves = map(self._half, (0, 1), pairing[:2], (old, new), looks, (tag, tag))
        return f"<tr>{''.join(halves)}</tr>"

    def _half(self, which: int, side: Side | None, cells: list[str], look: str, tag: str) -> str:
        if side is None:
            return f'<td class="at none" colspan="{self.width + 1}"></td>'
        if self._is_wide:
            named = self._header and (self._header.old, self._header.new)[which]
            names = named.cells if named and tag == "td" else [""] * len(cells)
            pairs = zip(names, cells, strict=True)
            cells = [
                "".join(f'<span class="cell"><i>{_text(n)}</i> {c}</span>' for n, c in pairs if c)
            ]
        opening = f'<{tag} class="{look}">' if look else f"<{tag}>"
        inside = "".join(f"{opening}{cell}</{tag}>" for cell in cells)
        return f'<td class="at {look}">{_text(side.place)}</td>{inside}'


def _marked(old: str, new: str) -> tuple[str, str]:
    found = edits(old, new)
    return _with(old, [edit.old for edit in found], "del"), _with(
        new, [edit.new for edit in found], "ins"
    )


def _with(text: str, spans: list[slice], tag: str) -> str:
    pieces, done = [], 0
    for span in spans:
        if text[span]:
            pieces += [_text(text[done : span.start]), f"<{tag}>{_text(text[span])}</{tag}>"]
            done = span.stop
    return "".join(pieces) + _text(text[done:])
