"""A workbook as a `Document`."""

from collections.abc import Iterator
from contextlib import contextmanager

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.losses import left_out, loss
from sayso.documents.model import Block, Document, ReadOptions, Section, Source
from sayso.documents.sheets.blocks import CellBlocks
from sayso.documents.sheets.sheet import Sheet, Workbook
from sayso.documents.sheets.workbook import open_workbook
from sayso.documents.symbols.private import PrivateCharacters

_ADDRESSES_NAMED = 10


@contextmanager
def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    with open_workbook(source) as book:
        document = Document(book.format, (), properties=book.properties())
        if book.has_macros:
            document.losses.append(macros_loss(source))
        private = PrivateCharacters(source, options, document.losses)
        document.blocks = _blocks(book, options.skip_hidden, private, document.losses)
        yield document


def _blocks(
    book: Workbook, skip_hidden: bool, private: PrivateCharacters, losses: list[Finding]
) -> Iterator[Block]:
    for number, sheet in enumerate(book.sheets, 1):
        if sheet.hidden and skip_hidden:
            losses.append(left_out("hidden", sheet.source, sheet.name))
            continue
        yield Section("sheet", number, sheet.name, sheet.hidden)
        cells = CellBlocks(sheet, skip_hidden, private)
        yield from cells.blocks()
        yield from private.replaced(
            block for block in sheet.surroundings(losses) if not cells.skips(block)
        )
        if cells.skipped:
            losses.append(left_out("hidden", sheet.source, sheet.name))
        if sheet.uncalculated:
            losses.append(uncalculated_loss(sheet))
    yield from book.loose_pictures(losses)


def macros_loss(source: Source) -> Finding:
    message = tr("The macros were not read.", "매크로는 읽지 않았습니다.")
    return loss("macros", source, "", message)


def uncalculated_loss(sheet: Sheet) -> Finding:
    cells = sheet.uncalculated
    named = ", ".join(cells[:_ADDRESSES_NAMED])
    if len(cells) > _ADDRESSES_NAMED:
        named += tr(f" … ({len(cells):,} in all)", f" … (모두 {len(cells):,}개)")
    return loss(
        "formula_value",
        sheet.source,
        f"{sheet.name}!{cells[0]}",
        tr(
            f"The file holds no result for a formula, which is shown instead: {named}",
            f"계산된 값이 저장되어 있지 않아 수식을 그대로 적었습니다: {named}",
        ),
        tr("Open the file in Excel and save it.", "Excel에서 열어 다시 저장하세요."),
    )
