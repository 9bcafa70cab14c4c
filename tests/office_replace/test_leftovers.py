import ast
import io
from base64 import b64encode
from pathlib import Path
from urllib.parse import quote

import docx
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfdoc import PDFString
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from sayso.tools.office_replace import leftovers as search_package
from sayso.tools.office_replace.replacing.matcher import Matcher
from tests.doc2md.files import compound
from tests.office_replace.files import OLD, W, leftovers, relationships, replace, run, word
from tests.support import saved, zipped

LINK = f'Type="x/image" Target="file:///{quote(OLD)}.png" TargetMode="External"'
MAIL = b"Content-Transfer-Encoding: base64\n\n" + b64encode(f"{OLD} 귀중입니다".encode())


def deleted(text):
    return f"<w:del><w:r><w:delText>{text}</w:delText></w:r></w:del>"


def macro(code):
    """Compressed as Office does it, in which a flag byte follows every eight."""
    chunk = b"".join(b"\0" + code[at : at + 8] for at in range(0, len(code), 8))
    return b"\1" + (0xB000 | len(chunk) - 1).to_bytes(2, "little") + chunk


def picture():
    file = io.BytesIO()
    Image.new("L", (600, 800), 200).save(file, "PNG")
    file.seek(0)
    return file


def pdf(draw):
    canvas = Canvas(file := io.BytesIO())
    draw(canvas)
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize(
    ("paragraph", "parts", "kind"),
    [
        (deleted(OLD), {}, "deleted"),
        (run("한빛") + deleted("전자"), {}, "deleted"),
        (run("한빛") + "<w:r><w:br/></w:r>" + run("전자"), {}, "text"),
        ("한빛\n전자", {}, "text"),
        (f'<w:bookmarkStart w:name="{OLD}"/>', {}, "name"),
        ("글", {"word/styles.xml": f'<w:style {W}><w:name w:val="{OLD}"/></w:style>'}, "name"),
        ("글", {"word/_rels/document.xml.rels": relationships(LINK)}, "link"),
        ("글", {"word/new.xml": f"<a><b>{OLD}</b></a>".encode("utf-16")}, "text"),
        ("글", {"word/new.xml": f"<a><!-- {OLD} --></a>"}, "text"),
        ("글", {"word/chunk.html": "<p>계약 상대방 한빛<b>전자</b></p>"}, "binary"),
        ("글", {"word/chunk.mht": MAIL}, "binary"),
        ("글", {"word/media/image1.emf": b"\1\0" + OLD.encode("utf-16-le")}, "binary"),
        ("글", {"word/embeddings/oleObject1.bin": compound({"Package": word(OLD)})}, "text"),
        (
            "글",
            {"word/vbaProject.bin": compound({"M": macro(f'Attribute x="{OLD}"'.encode("cp949"))})},
            "macro",
        ),
    ],
    ids=range(14),
)
def test_old_text_that_is_not_replaced_is_an_error(workspace, paragraph, parts, kind):
    ran, _ = replace(workspace, "a.docx", word(paragraph, parts=parts))
    assert (ran.code, [found for _, found in leftovers(ran)]) == (1, [kind])
    assert ran.findings[0]["suggestion"]


@pytest.mark.parametrize("old", [OLD, "Acme Corp"])
def test_the_search_catches_a_replacer_that_misses(workspace, monkeypatch, old):
    monkeypatch.setattr(Matcher, "changes", lambda self, text: [])
    cuts = [run(old[:at]) + run(old[at:]) for at in range(len(old))]
    for cut in cuts:
        ran, _ = replace(workspace, "a.docx", word(cut), old=old)
        assert leftovers(ran) == [("paragraph 1", "text")]


def test_the_search_imports_nothing_that_replaces():
    for path in Path(search_package.__file__).parent.glob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        assert not [n for n in nodes if isinstance(n, ast.ImportFrom) and "replacing" in n.module]


@pytest.mark.parametrize("old", ["table", "Heading", "Normal", "Calibri", "main", "auto", "2006"])
def test_the_formats_own_words_are_no_leftovers(workspace, old):
    document = docx.Document()
    document.add_heading(old)
    document.add_table(1, 1)
    ran, _ = replace(workspace, "x.docx", saved(document), old=old)
    assert (ran.code, leftovers(ran)) == (0, [])


def test_a_part_that_two_files_share_is_reported_in_both(workspace):
    data = word("글", parts={"word/new.xml": f"<a>{OLD}</a>"})
    workspace.make({"in/a.docx": data, "in/b.docx": data})
    ran = workspace.sayso("office-replace", "in", "--from", OLD, "--to", "x")
    assert ran.report["meta"]["leftovers"] == 2


def test_what_only_looks_like_an_escape_hides_nothing(workspace):
    ran, _ = replace(workspace, "x.docx", word(deleted("50%ACME")), old="ACME")
    assert leftovers(ran) == [("paragraph 1", "deleted")]


@pytest.mark.parametrize(("old", "similar"), [("Acme", "ACME"), (OLD, "한빛 전자")])
def test_other_case_or_spacing_is_a_warning(workspace, old, similar):
    ran, _ = replace(workspace, "x.docx", word(old, similar), old=old)
    assert (ran.code, ran.rules) == (0, ["replace.similar"])


def test_zips_written_as_base64_are_searched(workspace):
    inner = zipped({"Formulas/Section1.m": f'let 거래처 = "{OLD}" in 거래처'})
    queries = b64encode(bytes(4) + len(inner).to_bytes(4, "little") + inner + bytes(9)).decode()
    parts = {"customXml/item1.xml": f"<DataMashup>{queries}</DataMashup>".encode("utf-16")}
    shape = f'<shape gfxdata="{b64encode(inner).decode()}"/>'
    ran, _ = replace(workspace, "a.docx", word(shape, parts=parts))
    assert len(leftovers(ran)) == 2


def test_other_formats_are_skipped_and_searched(workspace):
    workspace.make(
        {
            "in/a.pdf": pdf(lambda canvas: canvas.drawString(72, 700, "Sold to Acme")),
            "in/b.pdf": pdf(lambda canvas: canvas.drawString(72, 700, "Sold to others")),
            "in/c.zip": zipped({"inner.docx": word("Acme")}),
            "in/d.txt": "Sold to Acme\n",
        }
    )
    ran = workspace.sayso("office-replace", "in", "--from", "Acme", "--to", "Zen")
    assert leftovers(ran) == [("page 1", "format"), ("inner.docx, paragraph 1", "text")]
    assert (ran.code, ran.report["meta"]["skipped"], ran.report["meta"]["changed"]) == (1, 3, 1)


def test_a_name_that_a_pdf_wraps_is_a_leftover(workspace):
    def draw(canvas):
        registerFont(UnicodeCIDFont("HYSMyeongJo-Medium"))
        canvas.setFont("HYSMyeongJo-Medium", 10)
        canvas.drawString(72, 700, "이 계약의 당사자는 다음과 같으며 물품을 받는 쪽은 한빛")
        canvas.drawString(72, 688, "전자 본사로 한다.")

    ran, _ = replace(workspace, "a.pdf", pdf(draw))
    assert leftovers(ran) == [("page 1", "format")]


def scanned_docx():
    document = docx.Document()
    document.add_picture(picture())
    return saved(document)


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("locked.docx", lambda: compound({"EncryptedPackage": b"x"})),
        ("drm.xlsx", lambda: b"\x9b DRMONE" + bytes(99)),
        ("half.docx", lambda: word(OLD)[:300]),
        ("broken.docx", lambda: word(f"<w:r>{OLD}")),
        ("scan.docx", scanned_docx),
        ("scan.pdf", lambda: pdf(lambda c: c.drawImage(ImageReader(picture()), 0, 0, 595, 842))),
        ("object.docx", lambda: word("글", parts={"word/embeddings/x.bin": b"%PDF-1.7"})),
        ("old.7z", lambda: b"7z\xbc\xaf\x27\x1c" + bytes(99)),
    ],
)
def test_what_cannot_be_searched_is_an_error_and_the_rest_go_on(workspace, name, make):
    workspace.make({f"in/{name}": make(), "in/good.docx": word(OLD)})
    ran = workspace.sayso("office-replace", "in", "--from", OLD, "--to", "x", "-o", "out")
    assert (ran.code, ran.rules[0]) == (1, "replace.unchecked")
    assert ran.findings[0]["location"].startswith(f"in/{name}")
    assert [path.name for path in (workspace.root / "out").iterdir()] == ["good.docx"]


@pytest.mark.parametrize(
    ("old", "draw"),
    [
        ("(a) Acme", lambda page: page.drawString(72, 600, "(a) Acme")),
        ("acme", lambda page: page.linkURL("https://acme.example", (70, 690, 200, 715))),
        ("Acme", lambda page: page.textAnnotation("Fine", T=PDFString("Acme"))),
    ],
    ids=["number", "link", "author"],
)
def test_what_stands_beside_a_pdfs_text_is_searched(workspace, old, draw):
    data = pdf(lambda page: (page.drawString(72, 700, "Our site"), draw(page)))
    assert leftovers(replace(workspace, "a.pdf", data, old=old)[0]) == [("page 1", "format")]
