import io
import shutil
import subprocess
import unicodedata

import docx
import pptx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from tests.office_replace.files import (
    NEW,
    OLD,
    W,
    leftovers,
    paragraphs,
    relationships,
    replace,
    run,
    word,
)
from tests.readers.hangul import holding, hwpx, p
from tests.support import saved, unzipped


def contract():
    document = docx.Document()
    document.core_properties.title = OLD
    document.add_comment(document.add_paragraph(OLD).runs, OLD, author=OLD)
    document.add_table(1, 2).cell(0, 1).add_table(1, 1).cell(0, 0).text = OLD
    document.sections[0].header.paragraphs[0].text = OLD
    return saved(document)


def deck():
    presentation = pptx.Presentation()
    slide = presentation.slides.add_slide(presentation.slide_layouts[5])
    slide.shapes.title.text = slide.notes_slide.notes_text_frame.text = OLD
    presentation.slide_master.shapes[0].text_frame.text = OLD
    data = CategoryChartData()
    data.categories = [OLD, "기타"]
    data.add_series(f"{OLD} 매출", (1, 2))
    slide.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 9999, 9999, data)
    return saved(presentation)


def test_every_place_of_a_word_file_is_replaced_and_named(workspace):
    ran, copy = replace(workspace, "a.docx", contract())
    assert ran.code == 0
    assert {hit["place"] for hit in ran.data["hits"]} == {
        "properties", "paragraph 1", "comments", "header",
        "table 1, row 1, column 2, table 1, row 1, column 1",
    }  # fmt: skip
    assert not any(OLD.encode() in part for part in unzipped(copy).values())


def test_other_parts_and_their_order_stay(workspace):
    document = docx.Document()
    document.add_paragraph(OLD)
    original = saved(document)
    _, copy = replace(workspace, "a.docx", original, "--keep-previews")
    old, new = unzipped(original), unzipped(copy)
    assert list(old) == list(new)
    assert [name for name in old if old[name] != new[name]] == ["word/document.xml"]
    assert (workspace.root / "a.docx").read_bytes() == original


def test_new_text_looks_like_the_first_letter_and_marks_stay(workspace):
    note = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    link = f'<w:hyperlink w:anchor="top">{run("자 뒤", "<w:i/>")}</w:hyperlink>'
    _, copy = replace(
        workspace, "a.docx", word(run("앞 ") + run("한빛", "<w:b/>") + note + run("전") + link)
    )
    (paragraph,) = docx.Document(io.BytesIO(copy)).paragraphs
    assert [(r.text, r.bold) for r in paragraph.runs if r.text] == [("앞 ", None), (NEW, True)]
    assert [(r.text, r.italic) for r in paragraph.hyperlinks[0].runs] == [(" 뒤", True)]
    assert b"footnoteReference" in unzipped(copy)["word/document.xml"]


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.text("ab한 ", min_size=1, max_size=4), min_size=1),
    st.text("ab한", min_size=1, max_size=3),
)
def test_however_runs_are_cut_it_is_str_replace(workspace, runs, old):
    shutil.rmtree(workspace.root / "out", ignore_errors=True)
    file, options = word("".join(map(run, runs))), ("--copy-all", "--inside-words")
    ran, copy = replace(workspace, "x.docx", file, *options, old=old, new=old + "!")
    assert paragraphs(copy) == ["".join(runs).replace(old, old + "!")]
    assert not leftovers(ran)


@pytest.mark.parametrize(
    ("text", "old", "new", "options", "expected"),
    [
        ("a?c abc a*", "a?c", "R&D <1>", (), "R&D <1> abc a*"),
        ("2*3 223", "2*3", r"\1", (), r"\1 223"),
        (
            unicodedata.normalize("NFD", "한빛전자 각"),
            OLD,
            NEW,
            (),
            NEW + unicodedata.normalize("NFD", " 각"),
        ),
        (OLD, unicodedata.normalize("NFD", OLD), NEW, (), NEW),
        ("&#xD55C;빛전자", OLD, NEW, (), NEW),
        ("Acme\xa0Corp", "Acme Corp", "Z", (), "Z"),
        ("ACME acme", "Acme", "Zen", ("-i",), "Zen Zen"),
        ("2024-01 끝", r"(\d+)-(\d+)", r"\2/\1", ("--regex",), "01/2024 끝"),
        (f"(주){OLD} 귀중", OLD, "", (), "(주) 귀중"),
    ],
)
def test_matching(workspace, text, old, new, options, expected):
    ran, copy = replace(workspace, "x.docx", word(text), *options, old=old, new=new)
    assert (ran.code, paragraphs(copy)) == (0, [expected])


def test_whole_leaves_longer_paragraphs_and_calls_them_no_leftover(workspace):
    ran, copy = replace(workspace, "a.docx", word(f" {OLD} ", f"{OLD} 본사"), "--whole")
    assert (ran.code, paragraphs(copy)) == (0, [f" {NEW} ", f"{OLD} 본사"])


def test_a_text_box_does_not_cut_its_paragraph_and_counts_once(workspace):
    box = f"<w:txbxContent><w:p>{run(OLD)}</w:p></w:txbxContent>"
    both = f'<w:r><AlternateContent xmlns="mc"><Choice>{box}</Choice><Fallback>{box}</Fallback>'
    ran, copy = replace(
        workspace, "a.docx", word(run("한빛") + both + "</AlternateContent></w:r>" + run("전자"))
    )
    assert [hit["place"] for hit in ran.data["hits"]] == ["paragraph 1", "paragraph 1, text box"]
    assert unzipped(copy)["word/document.xml"].count(NEW.encode()) == 3


def test_list_numbers_and_bound_data(workspace):
    parts = {
        "word/numbering.xml": f'<w:numbering {W}><w:lvlText w:val="1부 %1."/></w:numbering>',
        "customXml/item1.xml": "<client><name>1호점</name></client>",
    }
    _, copy = replace(workspace, "a.docx", word("글", parts=parts), old="1", new="2")
    assert '"2부 %1."' in unzipped(copy)["word/numbering.xml"].decode()
    assert "2호점" in unzipped(copy)["customXml/item1.xml"].decode()


def test_links_and_fields_are_replaced_only_as_formulas(workspace):
    link = relationships('Type="x/hyperlink" Target="http://acme.example/" TargetMode="External"')
    field = '<w:r><w:instrText>HYPERLINK "mailto:a@acme.example"</w:instrText></w:r>'
    data = word(field, parts={"word/_rels/document.xml.rels": link})
    ran, _ = replace(workspace, "x.docx", data, old="acme", new="zen")
    assert [kind for _, kind in leftovers(ran)] == ["formula", "link"]
    ran, copy = replace(workspace, "x.docx", data, "--targets", "all", old="acme", new="zen")
    assert ran.code == 0
    assert b"".join(unzipped(copy).values()).count(b"zen.example") == 2


@pytest.mark.parametrize(
    ("text", "new", "fixed"),
    [
        ("한빛전자는 간다", NEW, "새롬물산은 간다"),
        ("'한빛전자'를", NEW, "'새롬물산'을"),
        ("한빛전자와의 계약", NEW, "새롬물산과의 계약"),
        ("한빛전자로부터", NEW, "새롬물산으로부터"),
        ("한빛전자로", "새롬메탈", "새롬메탈로"),
        ("한빛전자가격", NEW, "새롬물산가격"),
        ("한빛전자는(은)", NEW, "새롬물산는(은)"),
    ],
)
def test_particles(workspace, text, new, fixed):
    ran, copy = replace(workspace, "a.docx", word(text), "--no-fix-particles", new=new)
    assert paragraphs(copy) == [text.replace(OLD, new)]
    assert ("replace.particle" in ran.rules) == (fixed != text.replace(OLD, new))
    assert all(finding["expected"] in fixed for finding in ran.findings)
    ran, copy = replace(workspace, "a.docx", word(text), new=new)
    assert (ran.rules, paragraphs(copy), ran.data["hits"][0]["after"]) == ([], [fixed], fixed)


def test_slides_notes_masters_charts_and_their_workbooks(workspace):
    ran, copy = replace(workspace, "a.pptx", deck())
    assert ran.code == 0
    shapes = pptx.Presentation(io.BytesIO(copy)).slides[0].shapes
    plot = shapes[1].chart.plots[0]
    assert (shapes.title.text, plot.categories[0], plot.series[0].name) == (NEW, NEW, f"{NEW} 매출")
    book = unzipped(shapes[1].chart.part.chart_workbook.xlsx_part.blob)
    assert book["xl/sharedStrings.xml"].count(NEW.encode()) == 2
    assert {"master", "slide 1", "slide 1, notes"} < {hit["place"] for hit in ran.data["hits"]}


def test_a_preview_picture_is_blanked_or_warned_of(workspace):
    _, copy = replace(workspace, "a.pptx", deck())
    assert Image.open(io.BytesIO(unzipped(copy)["docProps/thumbnail.jpeg"])).size == (1, 1)
    ran, _ = replace(workspace, "a.pptx", deck(), "--keep-previews")
    assert [(f["rule_id"], f["severity"]) for f in ran.findings] == [("replace.preview", "warning")]


def test_hwpx(workspace):
    body = (
        "<p><run><t>한빛<markpenBegin/>전</t></run><run><t>자<tab/>끝</t></run>"
        '<linesegarray><lineseg textpos="9"/></linesegarray></p>'
        + p(holding("footNote", OLD))
        + p(f"<t><deleteBegin/>{OLD}<deleteEnd/></t>")
    )
    ran, copy = replace(workspace, "a.hwpx", hwpx(body))
    section = unzipped(copy)["Contents/section0.xml"].decode()
    assert f"<t>{NEW}<markpenBegin/></t></run><run><t><tab/>끝</t></run></p>" in section
    assert [hit["place"] for hit in ran.data["hits"]] == ["paragraph 1", "paragraph 2, footnote"]
    assert leftovers(ran) == [("paragraph 3", "deleted")]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_opens_the_copy(workspace, tmp_path):
    replace(workspace, "a.docx", contract())
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "txt:Text (encoded):UTF8"]
    subprocess.run([*command, "out/a.docx"], check=True, capture_output=True, timeout=120)
    assert (workspace.root / "a.txt").read_text("utf-8").count(NEW) == 2
