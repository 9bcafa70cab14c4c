"""office-replace's replacer, with the known values for rules."""

from io import BytesIO

from sayso.documents.formats import claimed_format
from sayso.documents.model import Source
from sayso.documents.package import Package, read_whole
from sayso.tools.office_replace.replacing.editor import Editor
from sayso.tools.office_replace.replacing.matcher import Change, Matcher
from sayso.tools.office_replace.replacing.package import Draft
from sayso.tools.office_replace.replacing.plain import edit_text
from sayso.tools.office_replace.rules import TARGETS, Rule, Rules, Target
from sayso.tools.office_replace.zips import repack
from sayso.tools.personal.finding.values import Known, known_in, with_masks
from sayso.tools.personal.kinds import STAR, STAR_IN_NAMES
from sayso.tools.personal.masking.cells import Cells
from sayso.tools.personal.masking.form_rows import mask_form_rows
from sayso.tools.personal.masking.parts import Parts
from sayso.tools.personal.masking.stripping import strip_hangul, strip_office

_NO_RULES = Rules((), fix_particles=False)
_RULE = Rule("", "", False, frozenset(TARGETS), "mask")
_DEEPEST = 3


class _ValueMatcher(Matcher):
    def __init__(self, known: Known, target: Target) -> None:
        super().__init__(_NO_RULES, target)
        self.has_rules = bool(known)
        self._known, self._star = known, STAR_IN_NAMES if target == "sheet" else STAR

    def changes(self, text: str) -> list[Change]:
        return [
            Change(value.start, value.end, value.masked.replace(STAR, self._star), _RULE)
            for value in known_in(text, self._known)
        ]


def _editor(source: Source, known: Known) -> Editor:
    editor = Editor(_NO_RULES, source, 1)
    editor.matchers = {target: _ValueMatcher(known, target) for target in TARGETS}
    return editor


def masked_text_file(source: Source, known: Known) -> bytes:
    data = read_whole(source)
    return edit_text(source, data, _editor(source, known)).data if known else data


def masked_package(source: Source, known: Known) -> bytes:
    with Package(source) as package:
        prepared = _prepared(package, known, 0)
    with Package(source, prepared) as package:
        draft = Draft(package, _editor(source, known), keep_previews=False)
        repack(package, draft.parts, out := BytesIO())
    return out.getvalue()


def _prepared(package: Package, known: Known, depth: int) -> bytes:
    """All that is more than replacing a text, also in the documents that are embedded."""
    parts = Parts(package)
    (strip_office if package.main_part() else strip_hangul)(parts)
    cells = Cells(parts, known)
    for part in parts.names:
        if claimed_format(part) in ("xlsx", "docx", "pptx") and depth < _DEEPEST:
            with Package(package.source, parts.read(part), package.allowance) as inner:
                parts.changed[part] = _prepared(inner, known, depth + 1)
        elif known and part.startswith("xl/worksheets/") and part.endswith(".xml"):
            cells.mask_sheet(part)
        elif known and part.startswith(("word/", "Contents/", "ppt/")) and part.endswith(".xml"):
            _mask_fields(parts, part, known)
            mask_form_rows(parts, part, known)
    repack(package, parts.changed, out := BytesIO(), parts.removed)
    return out.getvalue()


def _mask_fields(parts: Parts, part: str, known: Known) -> None:
    """A link that is kept as a field."""
    if not any(mark in parts.read(part) for mark in (b"fldSimple", b"instrText", b"stringParam")):
        return
    with parts.editing(part) as root:
        for field in root.iter("{*}fldSimple", "{*}instrText", "{*}stringParam"):
            for name, code in field.items():
                field.set(name, with_masks(code, known_in(code, known)))
            field.text = field.text and with_masks(field.text, known_in(field.text, known))
