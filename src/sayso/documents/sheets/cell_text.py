"""A cell's text where its font says something too: struck out, raised, or in symbols."""

from collections.abc import Sequence

from sayso.documents.looks import Look
from sayso.documents.marks import has_marks, marked_text, without_struck
from sayso.documents.model import Run
from sayso.documents.sheets.formats.cell_format import CellFormat, View
from sayso.documents.symbols.private import has_private, with_known_symbols

Part = tuple[str, Look | None]  # None where it has the font of its cell

PLAIN = Look()


class RichText(str):
    """Reads as `marked_text` of its `runs`, so `~~900~~` or `10⁶` never passes for a number.

    Only the `shown` view of a sheet gives one. The others give its text.
    """

    runs: list[Run]
    parts: Sequence[Part]


def cell_text(parts: Sequence[Part], font: Look = PLAIN) -> str:
    """`font` is that of the cell. A shared string keeps its parts, for cells with other fonts."""
    runs = [(font if own is None else own).run(text) for text, own in parts if text]
    for run in runs:
        run.text = with_known_symbols(run.text)
    text = marked_text(runs)
    says_more = font.font or has_marks(runs) or has_private(text)
    if all(own is None for _, own in parts) and not says_more:
        return text
    rich = RichText(text)
    rich.runs, rich.parts = runs, parts
    return rich


def in_cell_font(text: str, font: Look = PLAIN) -> str:
    if isinstance(text, RichText):
        return text if font == PLAIN else cell_text(text.parts, font)
    return cell_text([(text, None)], font) if font != PLAIN or has_private(text) else text


def flattened(text: str, view: View) -> str:
    """A value is `stored` as it now stands, without an earlier one that is struck out beside it."""
    if not isinstance(text, RichText):
        return text
    return without_struck(str(text)) if view in ("stored", "kept") else str(text)


def value_font(font: Look, view: View) -> Look:
    """A number's value is the same in any font, unless it is struck out."""
    return font if view == "shown" else Look(struck=font.struck)


def decorated(text: str, format: CellFormat) -> str:
    """With what a format such as `@" kg"` puts around it."""
    if not isinstance(text, RichText):
        return format.text(text)
    before, _, after = format.text("\0").partition("\0")
    return cell_text([(before, None), *text.parts, (after.replace("\0", ""), None)])


def runs_of(text: str) -> list[Run]:
    """Copies, as a string is shared among cells."""
    if not isinstance(text, RichText):
        return [Run(text)]
    return [Run(run.text, struck=run.struck, script=run.script) for run in text.runs]
