"""Any file as a `Version`."""

import os
import re
from collections.abc import Hashable, Iterable
from functools import partial
from importlib import import_module
from itertools import groupby
from operator import attrgetter
from typing import Literal

from sayso.contract.errors import InputError
from sayso.contract.report import Finding
from sayso.documents.formats import JSON_LINES, Format, identify
from sayso.documents.marks import marked_text
from sayso.documents.model import (
    Aside,
    Block,
    Cell,
    Paragraph,
    Picture,
    ReadOptions,
    Section,
    Source,
    Table,
    Verbatim,
)
from sayso.documents.pieces import cell_place, walk
from sayso.documents.sheets.address import address
from sayso.documents.sheets.grid import Grid
from sayso.documents.sheets.sheet import Sheet
from sayso.documents.symbols.fonts import TICK_BOXES
from sayso.documents.tables.model import DataTable, tidy
from sayso.tools.design_diff.content import Image, Line, Link, Locator, Part, Position, Version
from sayso.tools.design_diff.grids import add_grid, row_entries
from sayso.tools.design_diff.notes import about_doubts
from sayso.tools.design_diff.pictures import image_of, unplaced
from sayso.tools.design_diff.profile import Profile
from sayso.tools.design_diff.profile_search import take_named
from sayso.tools.design_diff.values import Types
from sayso.workspace.names import nfc

TABLE_ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls")  # an exported .xls is often text
_LONG_BYTES = 1024**2
_PACKAGES = ("docx", "xlsx", "pptx", "hwpx")
_MARKDOWN_HEADING = re.compile(r"#{1,6} +(.+)")


def read_version(source: Source, profile: Profile | None, *, as_table: bool) -> Version:
    """With `as_table`, a `.txt` file is what Excel saves as text."""
    reader, format, name = _Reader(source, profile), identify(source), source.name.lower()
    if format in ("xlsx", "xls"):
        return reader.workbook(format)
    if format != "text":
        return reader.document()
    if name.endswith(TABLE_ENDINGS) or (as_table and name.endswith(".txt")):
        return reader.delimited_grid() if profile else reader.records()
    if name.endswith(JSON_LINES) or _is_json_list(source):
        return reader.records("json")
    return reader.document()


def is_long_csv(source: Source) -> bool:
    is_long = os.path.getsize(source.path) > _LONG_BYTES
    return is_long and source.name.lower().endswith((".csv", ".tsv")) and identify(source) == "text"


def read_side_by_side(sources: Iterable[Source]) -> list[Version]:
    """Files that are `is_long_csv`. The readers of documents must not share a process so."""
    from sayso.documents.tables.threads import in_threads

    # Imported here, as two threads that import polars may each see half of it.
    import_module("sayso.tools.design_diff.tables.building")
    return list(in_threads(lambda source: _Reader(source, None).records(), sources))


def _is_json_list(source: Source) -> bool:
    """Other JSON is compared as text, as its tables would not hold all of it."""
    with open(source.path, "rb") as file:
        start = file.read(1024).removeprefix(b"\xef\xbb\xbf")
    return source.name.lower().endswith(".json") and bool(re.match(rb"\s*\[\s*\{", start))


def _on_sheet(sheet: str, row: int, column: int) -> str:
    return address(row + 1, column + 1, sheet)


def _in_records(table: DataTable, row: int, column: int) -> str:
    return table.location(row + 1, column - table.first_column + 1)


class _Reader:
    def __init__(self, source: Source, profile: Profile | None) -> None:
        self._source, self._profile = source, profile
        self._charts = 0
        self._images: dict[Hashable, Image] = {}
        self._unread: list[Finding] = []
        self._hidden_in: Literal["", "slide", "shape"] = ""
        self._heading = ""
        self._in_comment = False

    def _add_grid(self, part: Part, grid: Grid, locate: Locator, title: str = "") -> None:
        if self._profile and self._profile.covers(part.name):
            grid = take_named(part, grid, locate, self._profile, title or part.name)
        add_grid(part, grid, locate, title)

    def workbook(self, format: Format) -> Version:
        from sayso.documents.sheets.reader import macros_loss, uncalculated_loss
        from sayso.documents.sheets.workbook import open_workbook

        with open_workbook(self._source, format) as book:
            version = Version(self._source.name, book.format, [], types="workbook")
            version.notes += [macros_loss(self._source)] if book.has_macros else []
            for sheet in book.sheets:
                grid = sheet.grid("typed", formulas=True)
                part = Part(nfc(sheet.name), formulas=grid.formulas)
                self._add_grid(part, grid, partial(_on_sheet, part.name))
                _add_unseen(part, sheet, grid)
                if sheet.uncalculated:
                    _empty_uncalculated(part)
                    version.notes.append(uncalculated_loss(sheet))
                self._add_blocks(part, sheet.surroundings(version.notes), part.name)
                version.parts.append(part)
            loose = Part()
            self._add_blocks(loose, book.loose_pictures(version.notes), "")
            version.images = loose.images
        return self._finished(version)

    def _finished(self, version: Version) -> Version:
        version.charts = self._charts
        if version.format in _PACKAGES:
            try:
                placed = (image for part in version.parts for image in part.images)
                version.images = unplaced(self._source, placed)
            except InputError as error:
                self._note_unread(error, "")
        version.notes = [*version.notes, *self._unread]
        return version

    def _note_unread(self, error: InputError, place: str) -> None:
        location = self._source.at(place)
        self._unread.append(Finding("not_compared", "info", error.message, location, "pictures"))

    def _add_picture(self, part: Part, picture: Picture, place: str) -> None:
        try:
            image = self._images.get(picture.key) or image_of(picture, place)
        except InputError as error:
            self._note_unread(error, place)
            return
        if picture.key is not None:
            self._images[picture.key] = image
        part.images.append(image._replace(alt=picture.alt, place=place))

    def delimited_grid(self) -> Version:
        from sayso.documents.tables.delimited import records, sniff

        part = Part()
        self._add_grid(part, Grid(list(records(sniff(self._source)))), partial(_on_sheet, ""))
        return Version(self._source.name, "records", [part])

    def records(self, types: Types = "") -> Version:
        from sayso.documents.tables import read_tables
        from sayso.documents.tables.json_tables import typed_json_tables
        from sayso.tools.design_diff.tables.building import from_table

        part = Part()
        version = Version(self._source.name, "records", [part], types=types)
        for table in (typed_json_tables if types == "json" else read_tables)(self._source):
            if not table.header:
                continue
            locate = partial(_in_records, table)
            if (records := from_table(table, locate)) is None:
                return self.delimited_grid()
            part.tables.append(records)
            version.notes += about_doubts(self._source.name, table)
            for number, cells in (*table.above, *table.below):
                part.entries += row_entries(number - 1, enumerate(cells), locate)
        return version

    def document(self) -> Version:
        from sayso.documents.read import open_document

        part = Part()
        with open_document(self._source, ReadOptions(unknown_symbols="keep")) as document:
            self._add_blocks(part, document.blocks, "")
            version = Version(self._source.name, document.format, [part], document.losses)
        return self._finished(version)

    def _add_blocks(self, part: Part, blocks: Iterable[Block], around: str) -> None:
        for block in blocks:
            place = block.place or around
            match block:
                case Section():
                    around = place
                    if block.kind != "page":
                        self._heading = ""
                    self._hidden_in = "slide" if block.hidden else ""
                    self._add_line(part, block.title, place, is_heading=True)
                case Paragraph():
                    self._add_paragraph(part, block, place)
                case Verbatim():
                    self._add_verbatim(part, block.text.rstrip(), place)
                case Table():
                    self._add_table(part, block, place)
                case Picture():
                    self._add_picture(part, block, place)
                case Aside():
                    self._add_aside(part, block, place)
                case _:
                    for line in block.text.splitlines():
                        self._add_line(part, line, place)

    def _add_paragraph(self, part: Part, paragraph: Paragraph, place: str) -> None:
        text, marker = marked_text(paragraph.runs), paragraph.marker.strip("-")
        if marker in TICK_BOXES:
            text, marker = f"{marker} {text}", ""
        self._add_line(part, text, place, marker, is_heading=paragraph.heading > 0)
        _add_links(part, paragraph, place)

    def _add_aside(self, part: Part, aside: Aside, place: str) -> None:
        """Other labels are a note's number or a comment's author, which are not its text."""
        heading, hidden_in, in_comment = self._heading, self._hidden_in, self._in_comment
        self._in_comment |= aside.kind == "comment"
        if aside.kind in ("header", "footer", "footnote", "endnote"):
            self._heading = ""
        if aside.kind in ("chart", "form"):
            self._add_line(part, aside.label, place)
        if aside.label == "Hidden shape":
            self._hidden_in = hidden_in or "shape"
        self._charts += aside.kind == "chart"
        self._add_blocks(part, aside.blocks, place)
        self._heading, self._hidden_in, self._in_comment = heading, hidden_in, in_comment

    def _add_verbatim(self, part: Part, text: str, place: str) -> None:
        """Indentation is kept, as it has a meaning in many text files."""
        is_markdown = self._source.name.lower().endswith(".md")
        heading = _MARKDOWN_HEADING.fullmatch(text) if is_markdown else None
        if text:
            part.lines.append(Line(nfc(text), place, "" if heading else self._heading))
        if heading:
            self._heading = heading[1]

    def _add_line(
        self, part: Part, text: str, place: str, marker: str = "", *, is_heading: bool = False
    ) -> None:
        if text := tidy(text):
            under = "" if is_heading else self._heading
            part.lines.append(Line(text, place, under, marker, self._hidden_in, self._in_comment))
            if is_heading:
                self._heading = f"{marker} {text}".strip()

    def _add_table(self, part: Part, table: Table, place: str) -> None:
        from sayso.documents.tables.document_tables import table_grid

        table.rows = rows = list(table.rows)
        if any(isinstance(cell, Cell) for row in rows for cell in row.cells):
            for here, item in walk([table], place):
                if isinstance(item, Paragraph):
                    _add_links(part, item, here)
                elif isinstance(item, Picture):
                    self._add_picture(part, item, here)
        above = part.lines[-1].text if self._profile and part.lines else ""
        inside = Part(part.name)
        self._add_grid(
            inside, table_grid(table), partial(cell_place, place), above or self._heading
        )
        for records in inside.tables:
            records.after_lines = len(part.lines)
        part.tables += inside.tables
        for entry in inside.entries:
            entry.after_lines = len(part.lines)
            if entry.label:
                part.entries.append(entry)
            else:  # a frame around paragraphs
                for line in entry.text.splitlines():
                    self._add_line(part, line, entry.place)


def _add_links(part: Part, paragraph: Paragraph, place: str) -> None:
    for target, runs in groupby(paragraph.runs, attrgetter("link")):
        if target:
            words = tidy("".join(run.text for run in runs))
            part.links.append(Link(words, target, place, tidy(marked_text(paragraph.runs))))


def _add_unseen(part: Part, sheet: Sheet, grid: Grid) -> None:
    outline = sheet.outline()
    for (rows, columns), target in outline.links:
        words = grid.text(rows.start, columns.start)
        row = (grid.text(rows.start, at) for at in range(columns.start))
        beside = next((text for text in row if text and not text.isdecimal()), words)
        place = _on_sheet(part.name, rows.start, columns.start)
        part.links.append(Link(tidy(words), target, place, beside))
    part.is_hidden = sheet.hidden
    part.hidden_rows, part.hidden_columns = frozenset(sheet.hidden_rows), outline.hidden_columns


def _empty_uncalculated(part: Part) -> None:
    """Such a cell reads as its formula, which would pass for a value that changes when it moves."""

    def is_formula(position: Position, text: str | None) -> bool:
        return text is not None and part.formulas.get(position) == text

    for entry in part.entries:
        entry.text = "" if is_formula(entry.position, entry.text) else entry.text
    for table in part.tables:
        for column, cells in zip(table.columns, table.cells.get_columns(), strict=True):
            starts = cells.str.starts_with("=").arg_true().to_list()
            rows = [at for at in starts if is_formula((table.rows[at], column), cells[at])]
            table.cells = table.cells.with_columns(cells.clone().scatter(rows, None))
