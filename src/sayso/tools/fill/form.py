"""A document with `{{marks}}`, from which copies are made with values in their places."""

import re
from collections.abc import Mapping
from html import escape, unescape
from typing import IO, NamedTuple

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.documents.formats import identify
from sayso.documents.model import Source
from sayso.documents.package import Package
from sayso.documents.xlsx_sheet import LONGEST_TEXT
from sayso.tools.fill.cells import CELL, Cell, Workbook
from sayso.tools.fill.particles import fitted_after
from sayso.tools.office_replace.marks import CLOSE, OPEN, unmarked
from sayso.tools.office_replace.places import Places
from sayso.tools.office_replace.replacing.editor import Editor
from sayso.tools.office_replace.replacing.package import Draft
from sayso.tools.office_replace.rules import Rule, Rules
from sayso.tools.office_replace.zips import repack
from sayso.workspace.names import nfc

FORMATS = ("docx", "xlsx", "pptx", "hwpx")

_MARK = r"\{\{\s*([^{}\s][^{}\n]*?)\s*\}\}"
_LINE = "\ufdd2"  # a noncharacter, between a mark and the number of one of its value's lines
_SLOT = re.compile(f"{OPEN}([^{CLOSE}]*){CLOSE}|{CELL}(\\d+){CELL}")
_LINE_SLOT = re.compile(f"{OPEN}?(\\d+){_LINE}(\\d+){_LINE}{CLOSE}?")
_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\ufdd0-\ufdef\ufffe\uffff]")
_IN_MARGIN = re.compile(r"(?:Header|Footer)>[^<]*$")


class Value(NamedTuple):
    """As its sheet shows it. A number or a date also has what a cell stores, and its format."""

    shown: str
    serial: str = ""
    form: str = ""


class _Slot(NamedTuple):
    mark: str
    line: int
    in_margin: bool  # of an Excel page, where `&` starts a code


Pieces = list[str | _Slot | Cell]


class Form:
    """`marks` are the texts between the braces. Close its `package`."""

    def __init__(self, source: Source) -> None:
        self.format = identify(source)
        if self.format not in FORMATS:
            raise InputError(
                tr(
                    "A form is a DOCX, HWPX, XLSX, PPTX, TXT or MD file.",
                    "양식은 DOCX, HWPX, XLSX, PPTX, TXT, MD만 됩니다.",
                ),
                tr("Save it as one of those.", "그중 하나로 다시 저장하세요."),
                location=source.name,
                rule_id="input.unsupported",
            )
        self.package = Package(source)
        self._forms: set[str] = set()
        self._cut: dict[tuple[int, ...], tuple[dict[str, bytes], dict[str, Pieces]]] = {}
        draft, self.findings = self._draft([(_MARK, r"\1")])
        texts = _texts(draft)
        found = (slot[1] for text in texts.values() for slot in _SLOT.finditer(text))
        self.marks = list(dict.fromkeys(nfc(unescape(mark)) for mark in found))
        self.findings += self._out_of_reach(texts)

    def expect(self, forms: set[str]) -> None:
        """The number formats that values may have, which a workbook must know of in advance."""
        self._forms = forms

    def write(self, values: Mapping[str, Value], out: IO[bytes]) -> None:
        """`values` has each of `marks`."""
        lines = {mark: _lines(values[mark].shown) for mark in self.marks}
        shape = tuple(map(len, lines.values()))
        if shape not in self._cut:
            self._cut[shape] = self._cut_open(shape)
        fixed, parts = self._cut[shape]
        filled = {part: self._filled(pieces, values, lines) for part, pieces in parts.items()}
        repack(self.package, fixed | filled, out)

    def _draft(self, pairs: list[tuple[str, str]]) -> tuple[Draft, list[Finding]]:
        items = tuple(Rule(old, new, False, frozenset({"text"}), "") for old, new in pairs)
        editor = Editor(Rules(items, regex=True, fix_particles=False), self.package.source, 1)
        draft = Draft(self.package, editor, keep_previews=False)
        return draft, [one for one in editor.findings if one.rule_id == "replace.signature"]

    def _cut_open(self, shape: tuple[int, ...]) -> tuple[dict[str, bytes], dict[str, Pieces]]:
        """Each format breaks a line in its own way, so the engine lays out those of `shape`."""
        pairs = [
            (
                rf"\{{\{{\s*{re.escape(mark)}\s*\}}\}}",
                "\n".join(f"{number}{_LINE}{line}{_LINE}" for line in range(lines)),
            )
            for number, (mark, lines) in enumerate(zip(self.marks, shape, strict=True))
        ]
        draft, _ = self._draft(pairs)
        texts = _texts(draft)
        fixed = {part: data for part, data in draft.parts.items() if _is_preview_picture(part)}
        cells: list[Cell] = []
        if self.format == "xlsx":
            cells = Workbook(self.package, texts).cut_cells(self._sole_mark, self._forms)
        return fixed, {part: self._pieces(text, cells) for part, text in texts.items()}

    def _sole_mark(self, text: str) -> str | None:
        found = _LINE_SLOT.fullmatch(text.strip())
        return self.marks[int(found[1])] if found else None

    def _pieces(self, text: str, cells: list[Cell]) -> Pieces:
        pieces: Pieces = []
        for at, stretch in enumerate(text.split(CELL)):
            if at % 2:
                pieces.append(cells[int(stretch)])
                continue
            start, in_margin = 0, False
            for slot in _LINE_SLOT.finditer(stretch):
                pieces.append(before := unmarked(stretch[start : slot.start()]))
                if "<" in before:
                    in_margin = self.format == "xlsx" and bool(_IN_MARGIN.search(before[-300:]))
                pieces.append(_Slot(self.marks[int(slot[1])], int(slot[2]), in_margin))
                start = slot.end()
            pieces.append(unmarked(stretch[start:]))
        return pieces

    def _filled(
        self, pieces: Pieces, values: Mapping[str, Value], lines: Mapping[str, list[str]]
    ) -> bytes:
        out, last = [], ""
        for piece in pieces:
            if isinstance(piece, Cell):
                _, serial, form = values[piece.mark]
                out.append(piece.xml(self._escaped(lines[piece.mark][0]), serial, form))
            elif isinstance(piece, _Slot):
                last = lines[piece.mark][piece.line]
                out.append(self._escaped(last.replace("&", "&&") if piece.in_margin else last))
            else:
                out.append(fitted_after(last, piece) if last else piece)
            last = last if isinstance(piece, _Slot) else ""
        return "".join(out).encode(errors="surrogateescape")

    def _escaped(self, text: str) -> str:
        if self.format != "xlsx":
            return escape(text)
        if len(text) > LONGEST_TEXT:
            raise InputError(
                tr(
                    "A value is too long for an Excel cell.",
                    "엑셀 칸에 넣기에 너무 긴 값이 있습니다.",
                ),
                tr("Shorten it.", "그 값을 줄이세요."),
            )
        return re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", escape(text))

    def _out_of_reach(self, texts: dict[str, str]) -> list[Finding]:
        """A mark that is not closed, or that stands in a formula, a link or a sheet's name."""
        findings, places = [], Places(self.package)
        for part in (part for part in self.package.parts if part.endswith((".xml", ".rels"))):
            text = texts.get(part) or self.package.read(part).decode(errors="replace")
            text = re.sub(r"<[^>{]*>", "", text) if "{" in text or "}}" in text else ""
            if left := listed(re.findall(r"\{\{[^{}<>]{0,20}\}*|[^{}<>\s]{1,20}\}\}", text), 5):
                message = tr(
                    f"This cannot be filled in: {left}", f"채울 수 없는 표시입니다: {left}"
                )
                remedy = tr(
                    "Write it like {{Name}}, in ordinary text.", "본문에 {{성명}}처럼 적으세요."
                )
                place = self.package.source.at(places.of_part(part))
                findings.append(
                    Finding(
                        "fill.unreached", "warning", unmarked(message), place, suggestion=remedy
                    )
                )
        return findings


def _texts(draft: Draft) -> dict[str, str]:
    """The changed parts that are text, with their new text bracketed."""
    return {
        part: data.decode(errors="surrogateescape")
        for part, data in draft.marked.items()
        if not (_is_preview_picture(part) or data.startswith(b"PK"))
    }


def _is_preview_picture(part: str) -> bool:
    return part.lower().startswith(("docprops/thumbnail.", "preview/prvimage."))


def _lines(text: str) -> list[str]:
    return _NOT_TEXT.sub("", re.sub(r"\r\n?", "\n", text)).split("\n")
