"""Cells that hold a value as a number, or work it out with a formula, become masked text."""

import re

from lxml import etree

from sayso.documents.package import Element, parse_xml
from sayso.tools.office_replace.batches import batches
from sayso.tools.personal.finding.shapes import key_of
from sayso.tools.personal.finding.sweep import whole_number
from sayso.tools.personal.finding.values import Known, known_in, with_masks
from sayso.tools.personal.kinds import Kind, masked
from sayso.tools.personal.masking.parts import Parts, written

_MAY_CHANGE = re.compile(rb"<(?:\w+:)?f\b|v>[\d.]{7}|E\+?\d+<")
_RESIDENT_TAIL = 7
# Ten digits that start with an area code may as well be a whole number of North America.
_KOREAN_WITHOUT_ZERO = re.compile(r"1[016789]\d{7,8}|2\d{7,8}|[3-6][1-5]\d{7}")


class Cells:
    def __init__(self, parts: Parts, known: Known) -> None:
        self._parts, self._known = parts, known
        # What =RIGHT(A2,7) gives.
        self._tails = {key[-_RESIDENT_TAIL:] for key, kind in known.items() if kind == "rrn"}
        self._unshared: set[str | None] = set()

    def mask_sheet(self, part: str) -> None:
        self._unshared.clear()
        pieces, is_changed = [], False
        for batch in batches(self._parts.read(part)):
            pieces.append(batch.own)
            if _MAY_CHANGE.search(batch.own):
                package = self._parts.package
                with package.reading():
                    root = parse_xml(package.allowance.visit(batch.xml))
                if sum(map(self._mask, root.iterfind("{*}sheetData/*/{*}c"))):
                    pieces[-1], is_changed = batch.own_of(written(root)), True
        if is_changed:
            self._parts.changed[part] = b"".join(pieces)

    def _mask(self, cell: Element) -> bool:
        formula, stored = cell.find("{*}f"), cell.findtext("{*}v") or ""
        text = self._masked(stored, cell.get("t", "n"), is_result=formula is not None)
        is_shared = formula is not None and formula.get("t") == "shared"
        if formula is not None and is_shared:
            if text and formula.text:  # the other cells have only its number
                self._unshared.add(formula.get("si"))
            elif not text and formula.get("si") in self._unshared:
                cell.remove(formula)
                return True
        if text:
            space = str(cell.tag).removesuffix("c")
            del cell[:]
            cell.set("t", "inlineStr")
            etree.SubElement(etree.SubElement(cell, space + "is"), space + "t").text = text
        return bool(text)

    def _masked(self, stored: str, cell_type: str, *, is_result: bool) -> str:
        """Empty where the cell stays as it is."""
        if cell_type not in ("n", "str"):
            return ""
        digits = whole_number(stored)
        if is_result and digits in self._tails:
            return masked("rrn", digits)
        if cell_type == "str":
            values = known_in(stored, self._known)
            return with_masks(stored, values) if values else ""
        kind = self._known.get(key_of(digits))
        return masked(kind, _as_written(kind, digits)) if kind else ""


def _as_written(kind: Kind, digits: str) -> str:
    """With the zeros that a number drops."""
    if kind == "rrn" and len(digits) > _RESIDENT_TAIL:
        return f"{digits[:-_RESIDENT_TAIL].zfill(6)}-{digits[-_RESIDENT_TAIL:]}"
    if kind == "ssn":
        return digits.zfill(9)
    if kind == "phone" and _KOREAN_WITHOUT_ZERO.fullmatch(digits):
        return re.sub(r"^(02|0\d\d)(\d+)(\d{4})$", r"\1-\2-\3", "0" + digits)
    return digits
