import pytest
from openpyxl import Workbook
from pptx import Presentation

from tests.doc2md.files import docx, paragraph
from tests.support import saved


@pytest.fixture
def documents(workspace):
    deck, book = Presentation(), Workbook()
    for title in "가나다라":
        deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = title
        book.create_sheet(f"{title} Sheet").append([title * 2])
    return workspace.make({"a.pptx": saved(deck), "a.xlsx": saved(book), "a.txt": "글"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
def test_text_is_shown_as_it_is(workspace, encoding):
    workspace.make({"a.md": "# 회의록 *초안*\r\n\r\n  다음 주에 만납니다\r\n".encode(encoding)})
    assert workspace.sayso("cat", "a.md").output == "# 회의록 *초안*\n\n  다음 주에 만납니다"


def test_an_empty_text_file(workspace):
    ran = workspace.make({"a.txt": ""}).sayso("cat", "a.txt")
    assert (ran.code, ran.output) == (0, "")


def test_a_document_is_markdown_with_its_losses(workspace):
    lost = paragraph('<w:r><w:object><o:OLEObject ProgID="X"/></w:object></w:r>')
    ran = workspace.make({"a.docx": docx(paragraph("본문") + lost)}).sayso("cat", "a.docx")
    assert (ran.code, ran.output, ran.rules) == (0, "본문", ["loss.embedded"])


def test_a_window_of_lines_says_how_to_go_on(workspace):
    workspace.make({"a.txt": "".join(f"{number}\n" for number in range(10))})
    ran = workspace.sayso("cat", "a.txt", "--offset", "2", "--limit", "3")
    assert ran.output == "2\n3\n4\n… lines 3-5 of 10. For more: --offset 5, or --limit 0"
    assert (ran.data["lines"], ran.data["nextOffset"]) == (10, 5)


def test_a_huge_file_is_not_read_to_its_end(workspace):
    ran = workspace.make({"a.log": "line\n" * 100_000}).sayso("cat", "a.log", "--limit", "1")
    assert ran.data["lines"] is None
    assert "of 20,001+" in ran.output


def test_characters_are_capped_too(workspace):
    workspace.make({"a.json": "word " * 50_000})
    assert len(workspace.sayso("cat", "a.json").output) < 13_000
    assert len(workspace.sayso("cat", "a.json", "--limit", "0").output) == 250_000


@pytest.mark.parametrize(("pages", "titles"), [("2", "나"), ("1, 3~4", "가다라"), ("3-", "다라")])
def test_some_slides(documents, pages, titles):
    lines = documents.sayso("cat", "a.pptx", "--slides", pages).output.split("\n\n")
    assert "".join(line[-1] for line in lines) == titles


def test_one_sheet(documents):
    output = documents.sayso("cat", "a.xlsx", "--sheet", "나 sheet").output
    assert output == "## Sheet: 나 Sheet\n\n나나"


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (("a.pptx", "--pages", "9"), "4"),
        (("a.pptx", "--pages", "3-1"), "1,4-6"),
        (("a.xlsx", "--sheet", "마"), "라 Sheet"),
        (("a.txt", "--pages", "1"), "--offset"),
    ],
)
def test_a_part_that_is_not_there(documents, words, hint):
    ran = documents.sayso("cat", *words)
    assert ran.code == 2
    assert hint in ran.findings[0]["suggestion"]


def test_a_word_file_has_no_pages(workspace):
    ran = workspace.make({"a.docx": docx(paragraph("본문"))}).sayso("cat", "a.docx", "--pages", "1")
    assert ran.code == 2 and "has no pages" in ran.findings[0]["message"]


def test_text_that_cannot_be_decoded_is_named(workspace):
    workspace.make({"a.txt": "기록 한 줄\n".encode() * 60_000 + "계약서".encode("cp949")})
    findings = workspace.sayso("cat", "a.txt", "--offset", "59999").findings
    assert [(f["rule_id"], f["location"][-10:]) for f in findings] == [
        ("loss.garbled_text", "line 60001")
    ]


def test_a_typed_br_tag_at_the_end_of_a_paragraph_stays(workspace):
    runs = "<w:r><w:rPr><w:b/></w:rPr><w:t>a</w:t></w:r><w:r><w:t>&lt;br&gt;</w:t></w:r>"
    workspace.make({"a.docx": docx(f"<w:p>{runs}</w:p>")})
    assert workspace.sayso("cat", "a.docx").output == "**a**\\<br>"
