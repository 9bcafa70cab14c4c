"""What is inside a paragraph: text, links, fields, tracked changes, notes and drawings."""

import re
from collections.abc import Iterable, Iterator
from typing import Protocol

from msgspec import Struct, structs

from sayso.documents.docx.properties import attribute, child, is_on, settings
from sayso.documents.docx.reading import Reading
from sayso.documents.drawing.omml import latex
from sayso.documents.looks import Look, mark_raised
from sayso.documents.model import AsideKind, Block, Run, RunKind
from sayso.documents.package import Element, Relationship, integer, is_true, name_of, reference
from sayso.documents.symbols.fonts import in_font, symbol_font

CHANGES: dict[str, RunKind] = {
    "ins": "inserted", "moveTo": "inserted", "cellIns": "inserted",
    "del": "deleted", "moveFrom": "deleted", "cellDel": "deleted",
}  # fmt: skip
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTE_MARKS: dict[str, AsideKind] = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_DRAWINGS = ("drawing", "pict", "object", "subDoc")
_ATTACHED = (*_DRAWINGS, *_NOTE_MARKS)
_HYPERLINK = re.compile(r'\s*HYPERLINK\s+(?:"([^"]+)"|([^\s\\"]+))(?:.*\\l\s+"([^"]*)")?')


class Field(Struct):
    """An open field. Its result, which is what Word shows, may run over several paragraphs."""

    code: str = ""
    link: str = ""
    result_start: int | None = None  # among the runs of its paragraph


class Surroundings(Protocol):
    """What a paragraph needs of the story that it is in."""

    fields: list[Field]

    def link(self, link_id: str) -> Relationship | None: ...
    def comment(self, comment_id: str, place: str) -> list[Block]: ...
    def blocks(self, element: Element, place: str) -> list[Block]: ...
    def flow(self, elements: Iterable[Element], place: str = "") -> Iterator[Block]: ...


class Line:
    """Gathers one paragraph's `runs`, and in `anchored` the blocks that hang from it."""

    def __init__(self, reading: Reading, story: Surroundings, place: str) -> None:
        self.runs: list[Run] = []
        self.anchored: list[Block] = []
        self.look = reading.styles.plain
        self._reading, self._story = reading, story
        self._looks: list[tuple[Run, Look]] = []
        self._has_raised = False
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

    def finish(self) -> None:
        if self._has_raised:
            mark_raised(self._looks)

    def _add_all(self, parent: Element) -> None:
        for element in parent:
            self.add(element, name_of(element))

    def _add_change(self, element: Element, change: RunKind) -> None:
        if self._reading.drops(change, element, self._place):
            return
        outer = self._change
        if self._reading.options.track_changes == "show":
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
                look = structs.replace(look)
                self._reading.styles.restyle(look, part)

    def _add_text(self, text: str | None, look: Look) -> None:
        if not text or (look.kind == "hidden" and self._skips_hidden()):
            return
        fields = self._story.fields
        run = look.run(text, (fields and fields[-1].link) or self._link)
        if self._change != "text":
            run.kind = self._change
        self.runs.append(run)
        self._looks.append((run, look))
        if look.rise:
            self._has_raised = True

    def _skips_hidden(self) -> bool:
        if self._reading.options.skip_hidden:
            self._reading.note_left_out("hidden", self._place)
        return self._reading.options.skip_hidden

    def _add_content(self, element: Element, name: str, look: Look) -> None:
        if name in _CHARACTERS:
            self._add_text(_CHARACTERS[name], look)
        elif name in ("fldChar", "instrText", "delInstrText"):
            self._add_field_part(element, look)
        elif look.kind == "hidden" and name in _ATTACHED and self._skips_hidden():
            self._reading.forget_notes(element)
        elif name in _NOTE_MARKS:
            is_typed = is_true(attribute(element, "customMarkFollows"))
            label = self._reading.cite(
                _NOTE_MARKS[name], attribute(element, "id"), is_typed=is_typed
            )
            self.runs += [Run(label, kind="note")] if label else []
        elif name == "commentReference":
            self.anchored += self._story.comment(attribute(element, "id"), self._place)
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
            if self._reading.drops(CHANGES[name_of(change)], change, self._place):
                change.clear()
        self.runs.append(Run(latex(equation), kind="math"))

    def _add_unknown(self, element: Element, name: str, look: Look) -> None:
        if name in ("t", "delText") or (element.text or "").strip():
            self._add_text(element.text, look)
        if len(element):
            outer, self.look = self.look, look
            self._add_all(element)
            self.look = outer

    def _add_best_form(self, forms: Element, look: Look) -> None:
        before = len(self.runs), len(self.anchored)
        for form in forms:
            if (len(self.runs), len(self.anchored)) == before:
                self._add_unknown(form, "", look)

    def _add_ruby(self, ruby: Element, look: Look) -> None:
        for base in ruby.iterchildren("{*}rubyBase"):
            self._add_all(base)
        reading = "".join(text.text or "" for text in ruby.iterfind("{*}rt//{*}t"))
        self._add_text(f"({reading})" if reading else "", look)

    def _add_symbol(self, element: Element, look: Look) -> None:
        """A symbol has a font of its own, whatever that of its run."""
        self._add_text(symbol_of(element), structs.replace(look, font="", private_font=""))

    def _add_field_part(self, element: Element, look: Look) -> None:
        fields, step = self._story.fields, attribute(element, "fldCharType")
        if step == "begin":
            self._add_text(_form_value(child(element, "ffData")), look)
            fields.append(Field(link=fields[-1].link if fields else ""))
        elif fields and step == "separate":
            fields[-1].link = _field_link(fields[-1].code) or fields[-1].link
            fields[-1].result_start = len(self.runs)
        elif fields and step == "end":
            field = fields.pop()
            if field.result_start in (None, len(self.runs)):
                self._add_text(_typed_in_code(field.code), look)
        elif fields:
            fields[-1].code += element.text or ""


def symbol_of(element: Element) -> str:
    """One that cannot be told is a private-use character, and so is named as lost."""
    code = attribute(element, "char")
    number = int(code, 16) if re.fullmatch("[0-9A-Fa-f]{2,4}", code) else 0
    sign = chr(number) if number >= 0x20 and not 0xD800 <= number < 0xE000 else "\uf000"
    return in_font(sign, symbol_font(attribute(element, "font")))


def _field_link(code: str) -> str:
    found = _HYPERLINK.match(code)
    return "#".join(filter(None, found.groups())) if found else ""


def _typed_in_code(code: str) -> str:
    """The fields that have no result, and show a part of their code."""
    if button := re.match(r"\s*MACROBUTTON\s+\S+\s+(.*)", code):
        return button[1].strip()
    if sign := re.match(r'\s*SYMBOL\s+(\d{2,5})\b(?:.*\\f\s+"([^"]*)")?', code):
        number = int(sign[1])
        return in_font(chr(number), symbol_font(sign[2] or "")) if 0x20 <= number < 0xD800 else ""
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
