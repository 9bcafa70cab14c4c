"""Masks the values that are spread over several cells of a document's table."""

from sayso.documents.matching import plain
from sayso.documents.package import Element
from sayso.tools.personal.finding.shapes import key_of
from sayso.tools.personal.finding.split_cells import BETWEEN, splits_in
from sayso.tools.personal.finding.values import Known
from sayso.tools.personal.kinds import STAR, masked
from sayso.tools.personal.masking.parts import Parts


def mask_form_rows(parts: Parts, part: str, known: Known) -> None:
    """Word, PowerPoint and Hangul all call a row `tr`, a cell `tc` and a text `t`."""
    if b"tc>" not in parts.read(part):
        return
    with parts.editing(part) as root:
        for row in root.iter("{*}tr"):
            cells = [list(cell.iter("{*}t")) for cell in row.iterfind("{*}tc")]
            texts = ["".join(node.text or "" for node in cell).strip() for cell in cells]
            for _, columns, text in splits_in(texts):
                if kind := known.get(key_of(plain(text))):
                    nodes = [node for column in columns for node in cells[column]]
                    _write_stars(nodes, text, masked(kind, text))


def _write_stars(nodes: list[Element], value: str, shown: str) -> None:
    are_hidden = (new == STAR for old, new in zip(value, shown, strict=True) if old not in BETWEEN)
    for node in nodes:
        node.text = node.text and "".join(
            STAR if letter not in BETWEEN and next(are_hidden, False) else letter
            for letter in node.text
        )
