"""What is particular to a workbook: names that other things refer to, formulas, page headers."""

import re
from functools import partial

from sayso.contract.language import tr
from sayso.documents.package import Element, Package, name_of
from sayso.tools.office_replace.marks import CLOSE, OPEN, unmarked
from sayso.tools.office_replace.places import Places
from sayso.tools.office_replace.replacing.editor import Editor, Where, uncounted
from sayso.tools.office_replace.replacing.formulas import Renames
from sayso.tools.office_replace.replacing.markup import Locate
from sayso.workspace.names import folded

_FORMULAS = (
    "f", "formula", "formula1", "formula2", "definedName", "calculatedColumnFormula",
    "totalsRowFormula", "FmlaLink", "FmlaRange", "FmlaTxbx",
)  # fmt: skip
_REFERRING = {
    "hyperlink": ("location",), "sp": ("textlink",), "cfvo": ("val",), "Relationship": ("Target",),
    "formControlPr": ("fmlaLink", "fmlaRange"), "controlPr": ("linkedCell", "listFillRange"),
}  # fmt: skip
_NAMING_A_SHEET = {"sheet": "name", "worksheetSource": "sheet", "dataRef": "sheet"}
_MARGINS = [page + edge for page in ("odd", "even", "first") for edge in ("Header", "Footer")]
_OTHERS = ("tableColumn", "cfRule")
_TAGS = ["{*}" + name for name in (*_FORMULAS, *_REFERRING, *_NAMING_A_SHEET, *_MARGINS, *_OTHERS)]
_MARGIN_CODE = re.compile(r'(&&|&"[^"]*"|&K[0-9A-Fa-f+-]{6}|&\d+|&.)')
_MARGIN_FIELDS = "LCRPNDTZFAG"  # sections and inserted values; other codes only set the font
_SHEET_NAME = re.compile(r"(?!')[^\\/?*:\[\]\n\t]{1,31}(?<!')")
_LONGEST_TEXT = 255  # in a formula, a page header or the name of a column
_LINE_END = re.compile("_x000([aAdD])_")  # as the name of a column holds it, but not a formula


class Workbook:
    def __init__(
        self, package: Package, places: Places, editor: Editor, *, rename_sheets: bool
    ) -> None:
        self.renames = Renames()
        self._editor = editor
        if rename_sheets:
            self._rename_sheets(list(places.pages.values()))
        for sheet in places.pages:
            for table in package.related(sheet, "table"):
                self._rename_columns(package.xml(table), places.of_part(table))

    @property
    def has_renames(self) -> bool:
        return bool(self.renames.sheets or self.renames.columns)

    def _rename_sheets(self, old: list[str]) -> None:
        new = [self._editor.text(name, lambda: ["sheet name"], "sheet") for name in old]
        self.renames.sheets = {folded(a): b for a, b in zip(old, new, strict=True) if a != b}
        names = [unmarked(name) for name in new]
        for name in map(unmarked, self.renames.sheets.values()):
            if not _SHEET_NAME.fullmatch(name) or _repeats(name, names):
                raise self._editor.refusal(
                    tr(
                        f"A sheet cannot be named '{name}'.",
                        f"쓸 수 없는 시트 이름입니다: '{name}'",
                    ),
                    tr(
                        "Excel needs a unique name of 1 to 31 characters, without \\ / ? * : [ ]",
                        "시트 이름은 겹치지 않는 1~31자여야 하고 \\ / ? * : [ ]는 쓸 수 없습니다.",
                    ),
                    "sheet name",
                )

    def _rename_columns(self, table: Element, place: str) -> None:
        """Excel calls a file damaged if a table's column is not named as its header cell is."""
        old = [_column_name(column) for column in table.iter("{*}tableColumn")]
        new = [self._editor.text(name, uncounted) for name in old]
        for before, after in zip(old, new, strict=True):
            self._editor.check_length(before, after, _LONGEST_TEXT, lambda: [place])
        changed = {folded(a): b for a, b in zip(old, new, strict=True) if a != b}
        self.renames.columns |= changed
        names = [unmarked(name) for name in new]
        for name in map(unmarked, changed.values()):
            if not name or _repeats(name, names):
                raise self._editor.refusal(
                    tr(
                        f"A table would get an empty or repeated column name: '{name}'",
                        f"표의 열 이름이 비거나 겹치게 됩니다: '{name}'",
                    ),
                    tr(
                        "Rename that column in Excel first.",
                        "Excel에서 그 열 이름을 먼저 바꾸세요.",
                    ),
                    place,
                )

    def _edit_column(self, column: Element) -> None:
        old = _column_name(column)
        if (new := self._editor.text(old, uncounted)) != old:
            column.set("name", new.replace("\n", "_x000a_").replace("\r", "_x000d_"))

    def follow_titles(self, root: Element) -> set[Element]:
        """The properties list the sheets and their print areas, which are not text to replace."""
        titles = {t for parts in root.iter("{*}TitlesOfParts") for t in parts.iter("{*}lpstr")}
        for title in titles:
            text = title.text or ""
            title.text = self.renames.sheets.get(folded(text)) or self.renames.formula(text)
        return titles

    def edit(self, root: Element, locate: Locate) -> None:
        for element in root.iter(*_TAGS):
            name, where = name_of(element), partial(locate, element)
            if name in _FORMULAS and element.text:
                self._edit_formula(element, element.text, where)
            elif name in _MARGINS and element.text:
                element.text = self._margin(element.text, where)
            elif name == "tableColumn":
                self._edit_column(element)
            elif name == "cfRule" and (text := element.get("text")):
                element.set("text", self._editor.text(text, uncounted, "formula"))
            elif name in _NAMING_A_SHEET and (sheet := element.get(_NAMING_A_SHEET[name])):
                element.set(_NAMING_A_SHEET[name], self.renames.sheet(sheet))
            for key in _REFERRING.get(name, ()):
                if (value := element.get(key)) and (key != "Target" or value.startswith("#")):
                    element.set(key, self.renames.formula(value))
        for result in root.iterfind("*/*/{*}c[@t='str']/{*}v"):
            self._edit_result(result, partial(locate, result))

    def _edit_formula(self, element: Element, formula: str, where: Where) -> None:
        holder = next(element.iterancestors("{*}dataValidation"), None)
        is_list = holder is not None and holder.get("type") == "list" and formula[0] == '"'

        def edit_text(text: str) -> str:
            if is_list:
                new = ",".join(self._choice(choice, where) for choice in text.split(","))
            else:
                new = self._editor.text(text, where, "formula")
            self._editor.check_length(text, new, _LONGEST_TEXT, where)
            return new

        element.text = self.renames.formula(formula, edit_text)

    def _choice(self, text: str, where: Where) -> str:
        """A drop-down's choices must stay equal to the cells that hold them."""
        new = self._editor.text(text, where)
        if "," in new:
            raise self._editor.refusal(
                tr(
                    "A drop-down's choice would have a comma in it.",
                    "드롭다운 항목에 쉼표가 들어갑니다.",
                ),
                tr("Move the choices into cells first.", "항목을 먼저 셀로 옮겨 참조하게 하세요."),
                where()[0],
            )
        return new

    def _edit_result(self, value: Element, where: Where) -> None:
        """A stored result follows its cells, unless the formula itself still says the old text."""
        formula = next(value.itersiblings("{*}f", preceding=True), None)
        code = "" if formula is None else re.sub(f"{OPEN}.*?{CLOSE}", OPEN, formula.text or "")
        if not any(map(self._editor.matchers["text"].changes, code.split('"')[1::2])):
            value.text = self._editor.text(
                value.text or "", where if formula is None else uncounted
            )

    def _margin(self, text: str, where: Where) -> str:
        pieces = _MARGIN_CODE.split(text)
        codes = {at: pieces[at] for at in range(1, len(pieces), 2) if pieces[at] != "&&"}
        shown = [
            _shown(piece) if at in codes else piece.replace("&&", "&")
            for at, piece in enumerate(pieces)
        ]
        new = self._editor.pieces(shown, where, fixed=codes)
        for at, code in codes.items():
            if code[1].isdigit() and unmarked(new[at + 1])[:1].isdigit():
                codes[at] += " "  # or the digit would join the font size
        coded = "".join(codes.get(at) or piece.replace("&", "&&") for at, piece in enumerate(new))
        self._editor.check_length(text, coded, _LONGEST_TEXT, where)
        return coded


def _shown(code: str) -> str:
    return "\n" if code[1] in _MARGIN_FIELDS else ""


def _column_name(column: Element) -> str:
    return _LINE_END.sub(lambda code: chr(int(code[1], 16)), column.get("name", ""))


def _repeats(name: str, names: list[str]) -> bool:
    return [folded(other) for other in names].count(folded(name)) > 1
