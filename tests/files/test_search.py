import random
import unicodedata

import pytest

TEXT = "첫째 줄입니다\r\n계약의 위약금 Penalty 조항을 확인합니다\r\n마지막 줄\r\n"


def places(workspace, *words):
    ran = workspace.sayso("grep", *words)
    assert ran.code == 0, ran.findings
    return [(match["path"][1:], match["place"]) for match in ran.data["matches"]]


@pytest.mark.parametrize("form", ["utf-8", "utf-8-sig", "cp949", "utf-16", "NFD"])
@pytest.mark.parametrize("text", ["위약금", "PENALTY", "위약금  penalty"])
def test_any_encoding(workspace, form, text):
    data = unicodedata.normalize(form, TEXT) if form == "NFD" else TEXT.encode(form)
    assert workspace.make({"x/a.txt": data}).sayso("grep", text).data["matches"] == [
        {"path": "/x/a.txt", "place": "line 2", "text": "계약의 위약금 Penalty 조항을 확인합니다"}
    ]


@pytest.mark.parametrize(
    ("words", "lines"),
    [
        (["a.c"], [1]),
        (["a.c", "--regex"], [1, 2, 3]),
        (["^abc$", "-E", "--no-ignore-case"], [2]),
        (["CAFÉ"], [4]),
        (["привет"], [5]),
        (["x*", "-E", "--per-file", 0], [1, 2, 3, 4, 5]),
        (["nowhere"], []),
    ],
)
def test_what_matches(workspace, words, lines):
    workspace.make({"a": "a.c a.c\nabc\r\nABC\ncafé\nПРИВЕТ"})
    assert places(workspace, *words) == [("a", f"line {n}") for n in lines]


@pytest.mark.parametrize("encoding", ["cp949", "utf-16"])
def test_far_into_a_large_file(workspace, encoding):
    workspace.make({"a.log": (("x" * 99 + "\n") * 50_000 + TEXT).encode(encoding)})
    assert places(workspace, "위약금") == [("a.log", "line 50002")]


def test_lines_that_end_in_a_return_alone(workspace):
    assert places(workspace.make({"a": "one\rtwo\r"}), "two") == [("a", "line 2")]


def test_output_is_capped_and_totals_are_true(workspace):
    workspace.make(
        {f"{n:02}.txt": ("x" * 999 + " word " + "y" * 999 + "\n") * 9 for n in range(45)}
    )
    data = workspace.sayso("grep", "word").data
    assert (data["files"], data["total"], len(data["matches"])) == (45, 405, 200)
    assert all("word" in match["text"] and len(match["text"]) < 170 for match in data["matches"])


def test_inside_documents(workspace):
    from docx import Document
    from openpyxl import Workbook
    from pptx import Presentation
    from reportlab.pdfgen.canvas import Canvas

    word = Document()
    paragraph = word.add_paragraph("A pen")
    paragraph.add_run("alty applies").bold = True
    word.save("a.docx")
    book = Workbook()
    book.active.title, book.active["H7"] = "주문", "penalty"
    book.save("b.xlsx")
    deck = Presentation()
    for title in ("Hello", "Penalty"):
        deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = title
    deck.slides[0].notes_slide.notes_text_frame.text = "Mention the penalty"
    deck.save("c.pptx")
    pdf = Canvas("d.pdf")
    for line in ("The first page says nothing.", "The penalty is on the second."):
        pdf.drawString(72, 700, line)
        pdf.showPage()
    pdf.save()
    assert places(workspace, "penalty") == [
        ("a.docx", "paragraph 1"),
        ("b.xlsx", "주문!H7"),
        ("c.pptx", "slide 1, notes"),
        ("c.pptx", "slide 2"),
        ("d.pdf", "page 2"),
    ]
    assert workspace.sayso("find", "--lacks", "applies").data["total"] == 3


def test_what_was_not_searched_is_said_and_never_lacks_the_text(workspace):
    unread = {
        "cut.docx": b"PK\x03\x04half",
        "data.bin": random.Random(1).randbytes(3000),
        "a.png": b"\x89PNG",
    }
    ran = workspace.make(unread | {"plain.txt": "other"}).sayso("rm", "--lacks", "keep")
    assert [(f["rule_id"], f["location"]) for f in ran.findings] == [
        ("search.skipped", "/cut.docx"),
        ("search.skipped", "/data.bin"),
    ]
    assert set(workspace.tree()) == set(unread)


def test_warnings_are_short_and_name_files_as_matches_do(workspace):
    noise = random.Random(1).randbytes(3000)
    ran = workspace.make(
        {"x/a.zip": b"PK\x03\x04" + noise, "b.bin": noise, "~$c.docx": "Kim"}
    ).sayso("grep", "word")
    assert [(f["location"], f["message"], f["suggestion"]) for f in ran.findings] == [
        ("b.bin", "Not searched: not text.", ""),
        ("x/a.zip", "Not searched: an archive.", "Unpack it first."),
    ]


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (["-C", 1], "1: 2- 3- 4: 5: 6- -- 8- 9:"),
        (["-C", 2], "1: 2- 3- 4: 5: 6- 7- 8- 9:"),
        (["-C", 1, "--per-file", 1], "1: 2-"),
    ],
)
def test_context(workspace, words, shown):
    workspace.make({"a.txt": "\n".join("xabxxcdex")})
    lines = workspace.sayso("grep", "x", *words).output.replace("line ", "").splitlines()[1:-1]
    assert [line.split()[0] for line in lines if "more" not in line] == shown.split()


def test_context_in_a_document_gives_whole_paragraphs(workspace):
    from docx import Document

    word, clause = Document(), "The supplier " + "promptly " * 40 + "pays a penalty."
    for text in ("Preamble", "Article 7", clause, "Article 8", "Signatures"):
        word.add_paragraph(text)
    word.save("a.docx")
    assert workspace.sayso("grep", "penalty", "-C", 1).output.splitlines()[1:-1] == [
        "  paragraph 2- Article 7",
        f"  paragraph 3: {clause}",
        "  paragraph 4- Article 8",
    ]


def test_a_later_step_searches_what_an_earlier_one_wrote(workspace):
    workspace.ask("write a.txt needle && mv --contains needle found/")
    assert workspace.tree() == {"found/a.txt": "needle"}


@pytest.mark.parametrize("words", [[""], ["(", "--regex"]])
def test_a_bad_text(workspace, words):
    assert workspace.sayso("grep", *words).rules == ["usage"]
