"""The text of a document that belongs on paper, as sayso's own readers find it."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Literal, NamedTuple

from msgspec import Struct

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.model import Aside, Block, Paragraph, ReadOptions, Source, Verbatim
from sayso.documents.pieces import walk
from sayso.documents.read import open_document
from sayso.tools.to_pdf.copies import ACCEPTED_IN
from sayso.tools.to_pdf.print_areas import PrintAreas

MAX_CHARACTERS = 3_000_000
_NEVER_PRINTED = ("comment", "notes")
# A header may be for pages that there are not, and a chart holds values that it does not show.
_PERHAPS_PRINTED = ("header", "footer", "chart", "other")
_COMMAND = re.compile(r"\\(?:begin|end)\{\w+\*?\}|\\[a-zA-Z]+")
_FIELD = re.compile(r"\[(?:pages?|date|time|file|path)\]")  # in a sheet's header or footer
_LABELS_NEVER_PRINTED = ("Section", "Hidden shape")
_AT_A_CELL = re.compile(r"![A-Z]+\d+$")
_UNREAD = {
    "loss.embedded", "loss.missing_part", "loss.text", "loss.garbled_text", "loss.formula_value",
}  # fmt: skip

Sort = Literal["text", "cell", "equation", "perhaps"]


class Piece(NamedTuple):
    place: str
    text: str
    sort: Sort


class Expected(Struct):
    format: str
    pieces: list[Piece]
    findings: list[Finding]
    has_deleted_text: bool = False  # that sayso cannot take out of the copy


def expected_of(source: Source) -> Expected:
    """Raises `InputError` for a file that cannot be read, and so cannot be checked."""
    pieces, length, outside = [], 0, 0
    with open_document(source, ReadOptions(skip_hidden=True, ocr=False)) as document:
        format = document.format
        is_workbook, areas = format in ("xlsx", "xls"), PrintAreas(source, format)
        for piece in _pieces(document.blocks, "", "cell" if is_workbook else "text"):
            if areas.leaves_out(piece.place):
                outside += 1
            elif not (is_workbook and piece.text.startswith("=")):  # a formula with no result yet
                pieces.append(piece)
            if (length := length + len(piece.text)) > MAX_CHARACTERS:
                raise _too_long(source)
    rules = {finding.rule_id: finding for finding in document.losses}
    has_deleted_text = "loss.tracked_change" in rules and format not in ACCEPTED_IN
    return Expected(format, pieces, [*_remarks(source, format, rules, outside)], has_deleted_text)


def _pieces(blocks: Iterable[Block], around: str, sort: Sort) -> Iterator[Piece]:
    for place, item in walk(blocks, around):
        match item:
            case str():
                yield Piece(place, item, sort)
            case Verbatim():
                yield Piece(place, item.text, sort)
            case Paragraph():
                yield from _stretches(item, place, sort)
            case Aside():
                inside, item.blocks = item.blocks, []  # so that `walk` does not go in as well
                if _is_never_printed(item):
                    continue
                if item.kind in _PERHAPS_PRINTED or sort == "perhaps":
                    pieces = _pieces(inside, place, "perhaps")
                    yield from (p._replace(text=_FIELD.sub("", p.text)) for p in pieces)
                else:
                    yield from _pieces(inside, place, "text")


def _is_never_printed(aside: Aside) -> bool:
    if aside.kind == "form":  # at a cell, it is a message that pops up while one types there
        return bool(_AT_A_CELL.search(aside.place))
    return aside.kind in _NEVER_PRINTED or aside.label in _LABELS_NEVER_PRINTED


def _stretches(paragraph: Paragraph, place: str, sort: Sort) -> Iterator[Piece]:
    """A note's mark or an equation comes between two stretches of text."""
    for kind, runs in groupby(paragraph.runs, attrgetter("kind")):
        text = "".join(run.text for run in runs)
        if kind in ("text", "inserted"):
            yield Piece(place, text, sort)
        elif kind == "math":
            yield Piece(place, _COMMAND.sub(" ", text), "equation")


def _remarks(
    source: Source, format: str, rules: dict[str, Finding], outside: int
) -> Iterator[Finding]:
    if "loss.tracked_change" in rules and format in ACCEPTED_IN:
        message = tr(
            "The PDF shows it with its tracked changes accepted.",
            "변경 추적을 모두 적용한 모습으로 PDF를 만듭니다.",
        )
        yield Finding("loss.tracked_change", "info", message, source.name)
    if "loss.hidden" in rules:
        message = tr("What is hidden in it is not printed.", "숨겨진 내용은 PDF에 넣지 않습니다.")
        yield Finding("loss.hidden", "info", message, rules["loss.hidden"].location)
    if outside:
        message = tr(
            f"Cells outside its print area are not printed: {outside:,}",
            f"인쇄 영역 밖의 칸 {outside:,}개는 PDF에 넣지 않습니다.",
        )
        yield Finding("loss.print_area", "warning", message, source.name)
    for rule in sorted(rules.keys() & _UNREAD):
        message = tr(
            "sayso cannot read this part, so it could not check that the PDF has it.",
            "읽을 수 없는 부분이라 PDF에 들어갔는지 확인하지 못했습니다.",
        )
        remedy = tr("Look at that place in the PDF.", "PDF에서 그 위치를 확인하세요.")
        yield Finding(
            "convert.unchecked", "warning", message, rules[rule].location, suggestion=remedy
        )


def _too_long(source: Source) -> InputError:
    return InputError(
        tr(
            f"It has more than the {MAX_CHARACTERS:,} characters that sayso makes a PDF of.",
            f"PDF로 만들 수 있는 한도({MAX_CHARACTERS:,}자)보다 깁니다.",
        ),
        tr("Split it into smaller files.", "더 작은 파일로 나누세요."),
        location=source.name,
        rule_id="input.too_large",
    )
