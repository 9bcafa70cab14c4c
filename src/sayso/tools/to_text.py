"""A document as plain text: a line for each paragraph, and tabs between a row's cells."""

from collections.abc import Iterable, Iterator

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.marks import marked_text
from sayso.documents.model import (
    Aside,
    Block,
    Cell,
    Paragraph,
    Picture,
    Section,
    Source,
    Table,
)
from sayso.documents.read import open_document
from sayso.documents.refusals import only_pictures
from sayso.tools.made import Made, MadeFile


def write_text(source: Source, path: str) -> Made:
    """In UTF-8 with a byte order mark, without which Korean Windows' older programs garble it."""
    has_text, pictures = False, list[Picture]()
    with (
        open_document(source) as document,
        open(path, "w", encoding="utf-8-sig", errors="replace") as file,
    ):
        for line in _lines(document.blocks, pictures):
            has_text = has_text or bool(line.strip())
            if has_text:
                file.write(line + "\n")
    findings = list(document.losses)
    if pictures and not has_text:
        raise only_pictures(source)
    if pictures:
        message = tr(
            f"Pictures are left out: {len(pictures):,}", f"그림 {len(pictures):,}개는 뺐습니다."
        )
        findings.append(Finding("loss.picture", "info", message, source.name))
    return Made([MadeFile(path, ".txt")], findings)


def _lines(blocks: Iterable[Block], pictures: list[Picture]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Paragraph():
                marker = f"{'  ' * block.depth}{block.marker} " if block.marker else ""
                yield marker + marked_text(block.runs)
            case Table():
                for row in block.rows:
                    yield "\t".join(_cell(cell, pictures) for cell in row.cells).rstrip("\t")
            case Picture():
                pictures.append(block)
            case Section():
                yield ""
                if block.title:
                    yield block.title
            case Aside():
                yield f"[{block.kind} {block.label}".rstrip() + "]"
                yield from _lines(block.blocks, pictures)
            case _:
                yield block.text


def _cell(cell: str | Cell, pictures: list[Picture]) -> str:
    text = cell if isinstance(cell, str) else " ".join(_lines(cell.blocks, pictures))
    return " ".join(text.split())
