"""DOC and PPT files, which LibreOffice saves from DOCX and PPTX."""

import shutil
import subprocess
import sys

import docx
import pptx
import pytest
from docx.oxml import parse_xml

from tests.doc2md.files import compound, convert, paragraph, run, xml

CHANGE = 'w:author="가" w:date="2024-01-05T00:00:00Z"'


def contract():
    document = docx.Document()
    numbering = document.part.numbering_part.element
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (style, text) in enumerate([("decimal", "제%1조"), ("ganada", "%2.")])
    )
    definition = f'<w:abstractNum w:abstractNumId="90">{levels}</w:abstractNum>'
    numbering.insert(0, parse_xml(xml("w:numbering", definition))[0])
    key = numbering.add_num(90).numId
    items = [
        paragraph(text, f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{key}"/></w:numPr>')
        for depth, text in [(0, "목적"), (1, "범위"), (1, "기간")]
    ]
    changed = paragraph(
        f'{run("금액은 ")}<w:ins w:id="1" {CHANGE}>{run("천만")}</w:ins>'
        f'<w:del w:id="2" {CHANGE}><w:r><w:delText>백만</w:delText></w:r></w:del>'
        f'<w:ins w:id="3" {CHANGE}><w:del w:id="4" {CHANGE.replace("가", "나")}>'
        f"<w:r><w:delText>오백만</w:delText></w:r></w:del></w:ins>{run(' 원')}"
    )
    changed += paragraph(
        f'{run("기한은 내일")}<w:ins w:id="5" {CHANGE}>'
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t> 비밀</w:t></w:r></w:ins>"
    )
    document.element.body[:0] = parse_xml(xml("w:body", "".join([*items, changed])))
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(1, 0)).text = "세로"
    table.cell(0, 1).text, table.cell(1, 1).text = "서울", "부산"
    return document


def deck():
    presentation = pptx.Presentation()
    layouts = presentation.slide_layouts
    first, _, last = (presentation.slides.add_slide(layouts[n]) for n in (5, 6, 5))
    first.shapes.title.text, last.shapes.title.text = "실적", "부록"
    first.notes_slide.notes_text_frame.text = "발표 노트"
    footer = first.notes_slide.shapes._spTree.add_textbox(9, "footer", 0, 0, 2_000_000, 300_000)
    footer.txBody.p_lst[0].add_r("대외비")
    last.element.set("show", "0")
    return presentation


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    if not (soffice := shutil.which("soffice")):
        pytest.skip("needs LibreOffice")
    folder = tmp_path_factory.mktemp("legacy")
    command = [soffice, f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--convert-to"]
    for ending, document in (("doc", contract()), ("ppt", deck())):
        document.save(folder / f"a.{ending}x")
        subprocess.run([*command, ending, f"a.{ending}x"], cwd=folder, check=True)
    return {ending: (folder / f"a.{ending}").read_bytes() for ending in ("doc", "ppt")}


def test_doc_has_its_numbers_and_merges(workspace, saved):
    text, _ = convert(workspace, saved["doc"], name="a.doc")
    assert "- 제1조 목적\n  - 가. 범위\n  - 나. 기간\n" in text
    assert "| 세로 | 서울 |\n| --- | --- |\n|  | 부산 |\n" in text


@pytest.mark.parametrize(("choice", "amount"), [("accept", "천만"), ("reject", "백만")])
def test_doc_tracked_changes(workspace, saved, choice, amount):
    text, ran = convert(workspace, saved["doc"], "--track-changes", choice, name="a.doc")
    assert f"금액은 {amount} 원" in text
    assert set(ran.rules) == {"loss.tracked_change"}


def test_doc_text_that_is_both_inserted_and_hidden(workspace, saved):
    assert "비밀" in convert(workspace, saved["doc"], name="a.doc")[0]
    text, ran = convert(workspace, saved["doc"], "--skip-hidden", name="b.doc")
    assert "기한은 내일\n" in text
    assert "loss.hidden" in ran.rules


def test_ppt_has_its_slides_and_notes(workspace, saved):
    assert convert(workspace, saved["ppt"], name="a.ppt")[0].split("\n\n") == [
        "## Slide 1: 실적",
        "> **Notes:** 발표 노트\n>\n> 대외비",
        "## Slide 2",
        "## Slide 3: 부록 (hidden)\n",
    ]


def test_without_office_oxide_the_message_says_what_to_do(workspace, monkeypatch):
    monkeypatch.setitem(sys.modules, "office_oxide", None)
    ran = workspace.make({"a.doc": compound({"WordDocument": b""})}).sayso("doc2md", "a.doc")
    assert (ran.code, ran.rules) == (2, ["input.unsupported"])
    assert "DOCX" in ran.findings[0]["suggestion"]
