"""Private-use characters, which are blank or a box without their own font."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.losses import loss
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
)
from sayso.documents.symbols.fonts import PRIVATE_USE
from sayso.documents.symbols.tables import PRIVATE, UNASSIGNED


def has_private(text: str) -> bool:
    return not (text.isascii() or text.isprintable()) and bool(PRIVATE_USE.search(text))


def with_known_symbols(text: str) -> str:
    return text.translate(PRIVATE) if has_private(text) else text


class PrivateCharacters:
    """Gives each its usual character. One that has none is named in `losses`, once for a place."""

    def __init__(self, source: Source, options: ReadOptions, losses: list[Finding]) -> None:
        self._source, self._losses = source, losses
        self._keeps_unknown = options.unknown_symbols == "keep"
        self._places: set[str] = set()

    def replaced(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """The blocks, changed in place. The rows of their tables must not stream."""
        section = ""
        for block in blocks:
            section = block.place if isinstance(block, Section) else section
            self.replace_in(block, section)
            yield block

    def replace_in(self, block: Block, around: str) -> None:
        place = block.place or around
        match block:
            case Paragraph():
                for run in block.runs:
                    if not run.text.isprintable():
                        run.text = self._text(run.text, place)
                if block.marker:
                    block.marker = self._text(block.marker, place)
            case Table():
                for row in block.rows:
                    row.cells = [self._cell(cell, place) for cell in row.cells]
            case Aside():
                block.label = self._text(block.label, place)
                for inner in block.blocks:
                    self.replace_in(inner, place)
            case Section():
                block.title = self._text(block.title, place)
            case Picture():
                block.alt = self._text(block.alt, place)
            case _:
                block.text = self._text(block.text, place)

    def _cell(self, cell: str | Cell, place: str) -> str | Cell:
        if isinstance(cell, str):
            return cell if cell.isprintable() else self._text(cell, place)
        for block in cell.blocks:
            self.replace_in(block, place)
        return cell

    def _text(self, text: str, place: str) -> str:
        text = with_known_symbols(text)
        if not has_private(text):
            return text
        if place not in self._places:
            self._places.add(place)
            self._losses.append(self._loss(PRIVATE_USE.findall(text), place))
        return text if self._keeps_unknown else PRIVATE_USE.sub(UNASSIGNED, text)

    def _loss(self, unknown: list[str], place: str) -> Finding:
        codes = " ".join(f"U+{ord(sign):04X}" for sign in list(dict.fromkeys(unknown))[:10])
        message = tr(
            f"A character that only its own font can draw is shown as \ufffd: {codes}",
            f"전용 글꼴로만 보이는 글자를 \ufffd로 표시했습니다: {codes}",
        )
        look = tr("Look at that place in the original.", "원본에서 그 위치를 확인하세요.")
        return structs.replace(loss("symbol", self._source, place, message, look), actual=codes)
