"""What formatting means comes through in every format: symbols, powers, struck-out text."""

import shutil
import struct
import subprocess

import docx as word
import pptx
import pytest

from tests.doc2md.files import convert, docx, paragraph, run, xml
from tests.readers import hangul
from tests.sheets.books import book, with_rows
from tests.support import saved

SYMBOL = '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>'
EXPECTED = "5 μg, 10<sup>6</sup>, ~~old~~ ☑"
PARTS = [("5 ", ""), ("m", "Symbol"), ("g, 10", ""), ("6", "sup"), (", ", "")]
PARTS += [("old", "struck"), (" ", ""), ("þ", "Wingdings")]


def as_docx():
    document = word.Document()
    document.add_heading("Dose")
    line = document.add_paragraph()
    for text, look in PARTS:
        font = line.add_run(text).font
        font.superscript, font.strike = look == "sup", look == "struck"
        font.name = look if look.istitle() else None
    return saved(document)


def as_pptx():
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    line = shapes.add_textbox(0, 0, 5_000_000, 500_000).text_frame.paragraphs[0]
    for text, look in PARTS:
        part = line.add_run()
        part.text, part.font.name = text, look if look.istitle() else None
        part.font._element.set("baseline", "30000" if look == "sup" else "0")
        part.font._element.set("strike", "sngStrike" if look == "struck" else "noStrike")
    return saved(deck)


def as_xlsx():
    def fill(workbook, sheet):
        looks = {"": {}, "sup": {"font_script": 1}, "struck": {"font_strikeout": True}}
        pieces = [
            piece
            for text, look in PARTS
            for piece in (workbook.add_format(looks.get(look, {"font_name": look})), text)
        ]
        sheet.write_rich_string("A1", *pieces)
        sheet.write_row("A3", ["item", "price"])
        sheet.write_row("A4", ["desk", 1250], workbook.add_format(looks["struck"]))
        sheet.write("A5", "ü", workbook.add_format({"font_name": "Wingdings"}))
        sheet.write("B5", 20)

    return book(fill)


def as_hwpx():
    header = """<fontface lang="LATIN"><font id="1" face="Symbol"/><font id="2" face="Wingdings"/>
        </fontface><charPr id="" height="1000"/><charPr id="Symbol" height="1000">
        <fontRef latin="1"/></charPr><charPr id="Wingdings" height="1000"><fontRef latin="2"/>
        </charPr><charPr id="sup" height="1000"><relSz latin="70"/><offset latin="-30"/></charPr>
        <charPr id="struck" height="1000"><strikeout shape="SOLID"/></charPr>"""
    runs = "".join(f'<run charPrIDRef="{look}"><t>{text}</t></run>' for text, look in PARTS)
    return hangul.hwpx(f"<p>{runs}</p>", header)


def as_hwp():
    def shape(font=0, scale=100, offset=0, bits=0):
        return hangul.record(21, struct.pack("<2xH25xB6xb5xII", font, scale, offset, 1000, bits))

    looks = {"": shape(), "Symbol": shape(1), "Wingdings": shape(2)}
    looks |= {"sup": shape(scale=70, offset=-30), "struck": shape(bits=1 << 18)}
    fonts = [hangul.record(19, b"\0" + hangul.string(n)) for n in ("바탕", "Arial", "Symbol")]
    fonts.append(hangul.record(19, b"\0" + hangul.string("Wingdings")))
    text = ""
    starts = b""
    for part, look in PARTS:
        starts += struct.pack("<II", len(text), list(looks).index(look))
        text += part
    body = hangul.stream(hangul.paragraph(text, hangul.record(68, starts)))
    return hangul.hwp(
        body, [hangul.record(17, struct.pack("<3I", 0, 1, 3)), *fonts, *looks.values()]
    )


HTML = """<html><style><!-- .font6 {font-family:"Symbol", serif} .x {text-decoration:line-through}
    --></style><table><tr><td>5 <font class=font6>m</font>g, 10<span style="vertical-align:super"
    >6</span>, <span class=x>old</span> <font face=Wingdings>&#254;</font></td></tr></table>"""
LABEL = '5 <font face="Symbol">m</font>g, 10<sup>6</sup>, <strike>old</strike> ☑'
DRAWIO = f"""<mxGraphModel><root><mxCell id="1"/><mxCell id="2" parent="1" vertex="1" style="html=1"
    value='{LABEL.replace("<", "&lt;")}'/></root></mxGraphModel>"""
RTF = rb"""{\rtf1{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}{\f2\fcharset2 Wingdings;}}
\f0 5 {\f1 m}g, 10{\up8\fs14 6}, {\strike old} {\f2\u-3842?}\par}"""
MAIL = f"From: a@example.com\nSubject: Dose\nMIME-Version: 1.0\nContent-Type: text/html\n\n{HTML}"
MAKERS = {
    "rtf": lambda: RTF, "eml": MAIL.encode,
    "docx": as_docx, "pptx": as_pptx, "xlsx": as_xlsx, "hwpx": as_hwpx, "hwp": as_hwp,
    "xls": HTML.encode, "drawio": DRAWIO.encode,
}  # fmt: skip


@pytest.mark.parametrize("ending", MAKERS)
def test_every_format_gives_symbols_powers_and_strikes(workspace, ending):
    text, ran = convert(workspace, MAKERS[ending](), name=f"a.{ending}")
    assert EXPECTED in text
    assert "loss.symbol" not in ran.rules
    for words, total in (("5 μg", 1), ("5 mg", 0), ("106", 0), ("10⁶", 1)):
        assert min(workspace.sayso("grep", words, f"a.{ending}").data["total"], 1) == total


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice makes the older formats")
@pytest.mark.parametrize("ending", ["doc", "xls", "ppt"])
def test_so_do_the_older_formats(workspace, tmp_path, ending):
    (tmp_path / f"a.{ending}x").write_bytes(MAKERS[f"{ending}x"]())
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--convert-to", ending, f"a.{ending}x"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    text, _ = convert(workspace, (tmp_path / f"a.{ending}").read_bytes(), name=f"a.{ending}")
    assert (EXPECTED.replace("~", "") if ending == "ppt" else EXPECTED) in text  # PPT has no strike
    assert ending != "xls" or "| ~~desk~~ | ~~1250~~ |\n| ✓ | 20 |" in text


def test_a_search_says_what_is_struck_out(workspace):
    workspace.make({"a.docx": as_docx(), "a.xlsx": as_xlsx()})
    assert "paragraph 2 (struck out: old)" in workspace.sayso("grep", "old", "a.docx").output
    assert "매출!B4 (struck out)" in workspace.sayso("grep", "1250", "a.xlsx").output


def test_fieldcheck_checks_what_is_live_and_says_what_is_not(workspace):
    def fill(workbook, sheet):
        struck, raised = map(workbook.add_format, ({"font_strikeout": True}, {"font_script": 1}))
        sheet.write_row("A1", ["item", "price"])
        sheet.write_row("A2", ["desk", 900], struck)
        sheet.write_column("A3", ["desk", "lamp", "rug"])
        sheet.write_rich_string("B3", struck, "900", " 400")
        sheet.write_rich_string("B4", "10", raised, "6")
        sheet.write("B5", 20, struck)

    rules = "fields:\n  item: {unique: true}\n  price: {type: number, max: 500}"
    workspace.make({"a.xlsx": book(fill), "rules.yaml": rules})
    ran = workspace.sayso("fieldcheck", "validate", "a.xlsx", "-r", "rules.yaml")
    errors = [finding for finding in ran.findings if finding["severity"] == "error"]
    assert [(f["location"][-2:], f["actual"]) for f in errors] == [("B4", "10⁶"), ("B5", "~~20~~")]
    assert "106" not in errors[0]["suggestion"]
    assert "struck out: 2" in ran.output


def test_a_cells_own_font_counts(workspace):
    text, _ = convert(workspace, as_xlsx(), name="a.xlsx")
    assert "| ~~desk~~ | ~~1250~~ |\n| ✓ | 20 |" in text


def test_a_string_written_into_its_cell_keeps_its_runs(workspace):
    runs = '<r><t>a&amp;10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>6</t></r>'
    data = with_rows(f'<row r="1"><c r="A1" t="inlineStr"><is>{runs}</is></c></row>')
    assert "a&10<sup>6</sup>" in convert(workspace, data, name="a.xlsx")[0]


def test_a_print_header_and_a_conditional_strike(workspace):
    def fill(workbook, sheet):
        sheet.write("A1", "task")
        sheet.set_header("&C&Sdraft&S 10&X6")
        style = workbook.add_format({"font_strikeout": True})
        rule = {"type": "formula", "criteria": '=$B1="done"', "format": style}
        sheet.conditional_format("A1:A9", rule)

    text, ran = convert(workspace, book(fill), name="a.xlsx")
    assert "~~draft~~ 10<sup>6</sup>" in text
    assert [(f["rule_id"], "A1:A9" in f["message"]) for f in ran.findings] == [
        ("loss.layout", True)
    ]


def at(position, size=20):
    return f'<w:position w:val="{position}"/><w:sz w:val="{size}"/>'


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        (run("10") + run("3", at(8, 14)), "10<sup>3</sup>"),
        (run("10") + run("3", at(8)), "10<sup>3</sup>"),
        (run("H") + run("2", at(-4, 14)) + run("O"), "H<sub>2</sub>O"),
        (run("10", at(8)) + run("3", at(8, 14)), "103"),
        (run("10") + run("3", at(1)), "103"),
        (run("a ") + run("raised phrase", at(8)), "a raised phrase"),
        (run("\uf06d", SYMBOL) + run("한", SYMBOL), "μ한"),
        (run("m", '<w:rStyle w:val="Greek"/>'), "μ"),
        (run("m", '<w:rStyle w:val="Greek"/><w:rFonts w:ascii="Arial"/>'), "m"),
        (run("old", '<w:strike/><w:dstrike w:val="0"/>'), "~~old~~"),
    ],
)
def test_word_runs(workspace, inside, expected):
    style = f'<w:style w:styleId="Greek"><w:rPr>{SYMBOL}</w:rPr></w:style>'
    data = docx(paragraph(inside), styles=xml("w:styles", style))
    assert convert(workspace, data)[0] == expected + "\n"


def test_a_slide_title_keeps_its_marks(workspace):
    deck = pptx.Presentation()
    line = deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text_frame.paragraphs[0]
    old, new = line.add_run(), line.add_run()
    old.text, new.text = "100", "90"
    old.font._element.set("strike", "sngStrike")
    assert convert(workspace, saved(deck), name="a.pptx")[0] == "## Slide 1: 90\n\n~~100~~90\n"


PRIVATE = {
    "docx": lambda text: docx(paragraph(text)),
    "hwpx": lambda text: hangul.hwpx(hangul.p(text)),
    "xlsx": lambda text: book(lambda _, s: (s.write_row("A1", "ab"), s.write_row("A2", [text, 1]))),
}


@pytest.mark.parametrize("ending", PRIVATE)
def test_a_private_character_is_mapped_or_named(workspace, ending):
    data = PRIVATE[ending]("\U000f02b1 \U000f0854지침\U000f0855 \ue123")
    text, ran = convert(workspace, data, name=f"a.{ending}")
    assert "① 《지침》 \ufffd" in text
    assert [(f["rule_id"], f["severity"], f["actual"]) for f in ran.findings] == [
        ("loss.symbol", "warning", "U+E123")
    ]


@pytest.mark.parametrize("ending", PRIVATE)
def test_two_unknown_characters_still_differ(workspace, ending):
    workspace.make({f"{n}.{ending}": PRIVATE[ending](f"mark {chr(0xE120 + n)}") for n in (1, 2)})
    assert workspace.sayso("design-diff", f"1.{ending}", f"2.{ending}").data["differences"] == 1


@pytest.mark.parametrize(
    ("settings", "mark", "rules"),
    [
        ('<w:numStart w:val="5"/>', "[^5]", []),
        ('<w:numFmt w:val="lowerLetter"/>', "[^footnote-a]", []),
        ('<w:numRestart w:val="eachPage"/>', "[^1]", ["loss.numbering"]),
    ],
)
def test_notes_are_numbered_as_the_document_says(workspace, settings, mark, rules):
    body = paragraph(run("a") + '<w:r><w:footnoteReference w:id="7"/></w:r>')
    body += f"<w:sectPr><w:footnotePr>{settings}</w:footnotePr></w:sectPr>"
    notes = xml("w:footnotes", f'<w:footnote w:id="7">{paragraph("note")}</w:footnote>')
    text, ran = convert(workspace, docx(body, footnotes=notes))
    assert (text, ran.rules) == (f"a{mark}\n\n{mark}: note\n", rules)
