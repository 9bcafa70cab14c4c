"""What is inside a paragraph: text, links, fields, tracked changes, notes and drawings."""

import re
from typing import TYPE_CHECKING

from msgspec import Struct

from sayso.contract.language import tr
from sayso.documents.docx.properties import attribute, child, is_on, settings
from sayso.documents.docx.symbols import symbol
from sayso.documents.drawing.omml import latex
from sayso.documents.losses import loss
from sayso.documents.model import AsideKind, Block, Run, RunKind
from sayso.documents.package import Element, integer, name_of, reference

if TYPE_CHECKING:
    from sayso.documents.docx.story import Story

CHANGES: dict[str, RunKind] = {
    "ins": "inserted", "moveTo": "inserted", "cellIns": "inserted",
    "del": "deleted", "moveFrom": "deleted", "cellDel": "deleted",
}  # fmt: skip
_PLAIN = Run("")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTE_MARKS: dict[str, AsideKind] = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_DRAWINGS = ("drawing", "pict", "object", "subDoc")
_ATTACHED = (*_DRAWINGS, *_NOTE_MARKS)
_HYPERLINK = re.compile(r'\s*HYPERLINK\s+(?:"([^"]+)"|([^\s\\"]+))(?:.*\\l\s+"([^"]*)")?')


class Field(Struct):
    """An open field. Its result, which is what Word shows, may run over several paragraphs."""

    code: str = ""
    link: str = ""


class Line:
    """Gathers one paragraph's `runs`, and in `anchored` the blocks that hang from it."""

    def __init__(self, story: "Story", place: str) -> None:
        self.runs: list[Run] = []
        self.anchored: list[Block] = []
        self.look = _PLAIN
        self._story = story
        self._file = story.file
        self._place = place
        self._link = ""
        self._change: RunKind = "text"

    def add(self, element: Element, name: str) -> None:
        if name == "r":
            self._add_run(element)
        elif name in CHANGES:
            self._add_change(element, CHANGES[name])
        elif name in ("hyperlink", "fldSimple"):
            self._add_link(element)
        else:
            self._add_content(element, name, self.look)

    def _add_all(self, parent: Element) -> None:
        for element in parent:
            self.add(element, name_of(element))

    def _add_change(self, element: Element, change: RunKind) -> None:
        if self._file.drops(change, element, self._place):
            return
        outer = self._change
        if self._file.options.track_changes == "show":
            self._change = change
        self._add_all(element)
        self._change = outer

    def _add_link(self, element: Element) -> None:
        outer, target = self._link, self._story.link(reference(element))
        if target and target.external:
            self._link = "#".join(filter(None, (target.target, attribute(element, "anchor"))))
        else:
            self._link = _field_link(attribute(element, "instr")) or outer
        self._add_all(element)
        self._link = outer

    def _add_run(self, element: Element) -> None:
        look = self.look
        for part in element[:]:
            name = name_of(part)
            if name == "t":
                self._add_text(part.text, look)
            elif name != "rPr":
                self._add_content(part, name, look)
            elif len(part):
                look = Run("", look.bold, look.italic, look.struck, kind=look.kind)
                self._file.styles.restyle(look, part)

    def _add_text(self, text: str | None, look: Run) -> None:
        if not text or (look.kind == "hidden" and self._skips_hidden()):
            return
        fields = self._story.fields
        link = (fields and fields[-1].link) or self._link
        kind = look.kind if self._change == "text" else self._change
        self.runs.append(Run(text, look.bold, look.italic, look.struck, link, kind, look.script))

    def _skips_hidden(self) -> bool:
        if self._file.options.skip_hidden:
            self._file.note_left_out("hidden", self._place)
        return self._file.options.skip_hidden

    def _add_content(self, element: Element, name: str, look: Run) -> None:
        if name in _CHARACTERS:
            self._add_text(_CHARACTERS[name], look)
        elif name in ("fldChar", "instrText", "delInstrText"):
            self._add_field_part(element, look)
        elif look.kind == "hidden" and name in _ATTACHED and self._skips_hidden():
            self._file.forget_notes(element)
        elif name in _NOTE_MARKS:
            label = self._file.cite(_NOTE_MARKS[name], attribute(element, "id"))
            self.runs += [Run(label, kind="note")] if label else []
        elif name == "commentReference":
            self.anchored += self._file.comment(attribute(element, "id"), self._place)
        elif name in _DRAWINGS:
            self.anchored += self._story.blocks(element, self._place)
        elif name in ("oMath", "oMathPara"):
            self._add_equation(element)
        elif name == "sym":
            self._add_symbol(element, look)
        elif name == "ruby":
            self._add_ruby(element, look)
        elif name == "AlternateContent":
            self._add_best_form(element, look)
        elif name in ("p", "tbl"):
            self.anchored += self._story.flow([element], self._place)
        elif not (name.endswith("Pr") or name in ("", "fldData")):
            self._add_unknown(element, name, look)

    def _add_equation(self, equation: Element) -> None:
        for change in list(equation.iter("{*}ins", "{*}del")):
            if self._file.drops(CHANGES[name_of(change)], change, self._place):
                change.clear()
        self.runs.append(Run(latex(equation), kind="math"))

    def _add_unknown(self, element: Element, name: str, look: Run) -> None:
        if name in ("t", "delText") or (element.text or "").strip():
            self._add_text(element.text, look)
        if len(element):
            outer, self.look = self.look, look
            self._add_all(element)
            self.look = outer

    def _add_best_form(self, forms: Element, look: Run) -> None:
        before = len(self.runs), len(self.anchored)
        for form in forms:
            if (len(self.runs), len(self.anchored)) == before:
                self._add_unknown(form, "", look)

    def _add_ruby(self, ruby: Element, look: Run) -> None:
        for base in ruby.iterchildren("{*}rubyBase"):
            self._add_all(base)
        reading = "".join(text.text or "" for text in ruby.iterfind("{*}rt//{*}t"))
        self._add_text(f"({reading})" if reading else "", look)

    def _add_symbol(self, element: Element, look: Run) -> None:
        font, code = attribute(element, "font"), attribute(element, "char")
        self._add_text(symbol(font, code) or "\ufffd", look)
        if not symbol(font, code):
            message = tr(
                f"A symbol of the font {font} is shown as \ufffd.",
                f"{font} 글꼴의 기호를 \ufffd로 표시했습니다.",
            )
            source = self._file.package.source
            self._file.losses.append(loss("symbol", source, self._place, message))

    def _add_field_part(self, element: Element, look: Run) -> None:
        fields, step = self._story.fields, attribute(element, "fldCharType")
        if step == "begin":
            self._add_text(_form_value(child(element, "ffData")), look)
            fields.append(Field(link=fields[-1].link if fields else ""))
        elif fields and step == "separate":
            fields[-1].link = _field_link(fields[-1].code) or fields[-1].link
        elif fields and step == "end":
            self._add_text(_typed_in_code(fields.pop().code), look)
        elif fields:
            fields[-1].code += element.text or ""


def _field_link(code: str) -> str:
    found = _HYPERLINK.match(code)
    return "#".join(filter(None, found.groups())) if found else ""


def _typed_in_code(code: str) -> str:
    """The two fields that have no result, and show a part of their code."""
    if button := re.match(r"\s*MACROBUTTON\s+\S+\s+(.*)", code):
        return button[1].strip()
    if re.match(r"\s*eq\s", code, re.IGNORECASE):
        enclosed = re.search(r"\\o\\ac\(.,(.*)\)", code)  # 원 문자, such as ㊞
        return f"({enclosed[1]})" if enclosed else code.strip()
    return ""


def _form_value(form: Element | None) -> str:
    """What a check box or drop-down list shows, which is not in the text."""
    kinds = settings(form)
    if box := settings(kinds.get("checkBox")):
        return "☒" if is_on(box.get("checked", box.get("default"))) else "☐"
    if "ddList" in kinds:
        choices = dict(enumerate(kinds["ddList"].iterchildren("{*}listEntry")))
        own = settings(kinds["ddList"])
        return attribute(choices.get(integer(attribute(own.get("result", own.get("default"))))))
    return ""
