"""What counts as the old text, which is the same for office-replace and `write --instead-of`."""

import io

import pptx
import pytest

from tests.files.test_finding_text import TWINS, pdf
from tests.office_replace.files import NEW, OLD, excel, leftovers, paragraphs, replace, run, word
from tests.support import saved, unzipped, zipped


def in_word(workspace, text, old, new, *options):
    ran, copy = replace(workspace, "a.docx", word(text), "--copy-all", *options, old=old, new=new)
    return ran, paragraphs(copy)[0]


def in_a_note(workspace, text, old, new, *options):
    workspace.make({"a.txt": text})
    ran = workspace.sayso("write", "a.txt", new, f"--instead-of={old}", *options)
    return ran, workspace.tree()["a.txt"]


each_tool = pytest.mark.parametrize("tool", [in_word, in_a_note])


@each_tool
@pytest.mark.parametrize(
    ("text", "old", "new", "expected", "longer"),
    [
        ("Ann's Annual, Joanna Ann", "Ann", "Kim", "Kim's Annual, Joanna Kim", "Annual"),
        ("Ren and Renée", "Ren", "Kim", "Kim and Renée", "Renée"),
        ("10개 100 10,000", "10", "12", "12개 100 10,000", "100, 10,000"),
        ("3.10 10.5 A10 10", "10", "12", "3.10 10.5 A10 12", "3.10, 10.5, A10"),
        ("10, 10kg (10). 10,5", "10", "12", "12, 12kg (12). 12,5", ""),
        ("2024.03.01 1.3.2024년", "2024.03", "2025.04", "2025.04.01 1.3.2024년", ""),
        ("2024.3.1 01.03.2024", "2024", "2025", "2025.3.1 01.03.2025", ""),
        ("LG전자 LG", "LG", "SK", "SK전자 SK", ""),
    ],
)  # fmt: skip
def test_words_and_numbers_match_whole(workspace, tool, text, old, new, expected, longer):
    ran, result = tool(workspace, text, old, new)
    assert (ran.code, result) == (0, expected)
    passed = [f["actual"] for f in ran.findings if f["rule_id"] == "replace.inside_word"]
    assert passed == ([longer] if longer else [])


@each_tool
def test_inside_words_on_request(workspace, tool):
    assert tool(workspace, "Ann Annual", "Ann", "Kim", "--inside-words")[1] == "Kim Kimual"


@each_tool
@pytest.mark.parametrize(("typed", "written"), TWINS)
def test_a_twin_is_replaced(workspace, tool, typed, written):
    ran, result = tool(workspace, f"“{written}” … {written}", typed, "새것")
    assert (ran.code, result, len(ran.data["hits"])) == (0, "“새것” … 새것", 2)


@each_tool
@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("it’s it's", "’", "'", "it's it's"),
        ("a-b a–b", "-", "/", "a/b a–b"),
        ("㈜가 (주)나", "㈜", "(주)", "(주)가 (주)나"),
        ("a,\xa0b", ", ", "/", "a/b"),
        ("a  b a b", "a  b", "a b", "a b a b"),
    ],
)
def test_a_rule_about_signs_means_those_very_signs(workspace, tool, text, old, new, expected):
    ran, result = tool(workspace, text, old, new)
    assert (ran.rules, result, len(ran.data["hits"])) == ([], expected, 1)


@each_tool
@pytest.mark.parametrize(
    ("text", "old", "new", "expected", "is_doubted"),
    [
        (f"{OLD}는", OLD, NEW, f"{NEW}은", False),
        (f"{OLD}와", OLD, "IBM", "IBM과", False),
        (f"{NEW}을", NEW, "LG", "LG를", False),
        (f"{OLD}는", OLD, "Saerom", "Saerom는", True),
        ("종로2가", "2", "3", "종로3가", True),
        ("2는", "2", "3", "3은", False),
    ],
)
def test_particles_are_fitted_or_doubted(workspace, tool, text, old, new, expected, is_doubted):
    ran, result = tool(workspace, text, old, new)
    assert (result, ran.rules) == (expected, ["replace.particle"] if is_doubted else [])


def test_write_shows_each_line_that_it_would_change(workspace):
    before = workspace.make({"a.txt": "to Ann\nand\nAnn came\n"}).tree()
    ran = workspace.sayso("write", "a.txt", "Kim", "--instead-of", "Ann", "--dry-run")
    assert ran.output.splitlines()[:2] == [
        "a.txt: line 1: to Ann → to Kim",
        "a.txt: line 3: Ann came → Kim came",
    ]
    assert workspace.tree() == before


@pytest.mark.parametrize(
    ("name", "text", "old", "new", "expected"),
    [
        ("a.txt", "a\r\nb\r\nc\r\n", "a\nb", "x\ny\nz", "x\r\ny\r\nz\r\nc\r\n"),
        ("a.txt", "a\r\nb\r\n", "a", "x\ny", "x\r\ny\r\nb\r\n"),
        ("a.json", '{"a": 1}', '"a": 1', '"b": 2', '{"b": 2}'),
        ("a.csv", "a,b\n1,2\n", "1,2", "3,4", "a,b\n3,4\n"),
        ("a.csv", "a,b\n1,2\n", "1", "x, y", 'a,b\n"x, y",2\n'),
    ],
)
def test_write_keeps_the_shape_of_the_file(workspace, name, text, old, new, expected):
    workspace.make({name: text}).sayso("write", name, new, "--instead-of", old)
    assert workspace.tree() == {name: expected}


def test_several_pairs_make_one_pass(workspace):
    more = ("--from", "Ann", "--to", "Lee", "--from", "Lee", "--to", "Ann")
    ran, result = in_word(workspace, "Ann Lee, Ann Leeds, Lee", "Ann Lee", "Kim", *more)
    assert (result, leftovers(ran)) == ("Kim, Lee Leeds, Ann", [])
    assert [rule["replaced"] for rule in ran.data["rules"]] == [1, 1, 1]
    assert workspace.sayso("office-replace", "a.docx", *more[:6]).code == 2


@pytest.mark.parametrize(("old", "expected"), [("2-14 days", "in X."), ("-14", "in 2X days.")])
def test_a_hyphen_that_word_stores_as_an_element(workspace, old, expected):
    text = run("in 2") + "<w:r><w:noBreakHyphen/></w:r>" + run("14 days.")
    ran, result = in_word(workspace, text, old, "X")
    assert (ran.code, result) == (0, expected)


def hwpx(text):
    space = 'xmlns:hp="http://www.hancom.co.kr/hwpml/2011/paragraph"'
    body = f"<sec {space}><hp:p><hp:run><hp:t>{text}</hp:t></hp:run></hp:p></sec>"
    return zipped({"Contents/section0.xml": body})


def test_a_space_that_hangul_stores_as_an_element(workspace):
    file = hwpx("주 한빛<hp:nbSpace/>전자 귀중")
    ran, copy = replace(workspace, "a.hwpx", file, old="한빛 전자", new="새롬\n물산")
    assert ran.code == 0
    assert (
        "<hp:t>주 새롬<hp:lineBreak/>물산 귀중</hp:t>"
        in unzipped(copy)["Contents/section0.xml"].decode()
    )


def test_a_line_end_in_the_new_text_starts_a_line(workspace):
    _, copy = replace(workspace, "a.docx", word(f"앞 {OLD} 뒤"), new="가\n나")
    assert b"<w:br/>" in unzipped(copy)["word/document.xml"]
    assert paragraphs(copy) == ["앞 가\n나 뒤"]
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = f"앞 {OLD} 뒤"
    _, copy = replace(workspace, "a.pptx", saved(deck), new="가\n나")
    assert pptx.Presentation(io.BytesIO(copy)).slides[0].shapes.title.text == "앞 가\v나 뒤"


@pytest.mark.parametrize(
    ("name", "data", "old"),
    [
        ("a.pdf", pdf(["상대방은 한빛"], ["전자이다"]), OLD),
        ("a.rtf", r"{\rtf1 Baker\rquote s Yard}", "Baker's Yard"),
        ("a.eml", "Subject: =?utf-8?q?Baker=E2=80=99s?=\n\nHi", "Baker's"),
        ("a.docx", word("㈜한빛"), "주"),
    ],
    ids=range(4),
)
def test_what_cannot_be_replaced_is_left_over(workspace, name, data, old):
    ran, _ = replace(workspace, name, data, old=old)
    assert (ran.code, len(leftovers(ran))) == (1, 1)


def test_a_name_typed_as_two_paragraphs_is_pointed_out(workspace):
    assert "replace.similar" in replace(workspace, "a.docx", word("한빛", "전자"))[0].rules


def test_a_dollar_group_is_not_written_into_documents(workspace):
    ran, copy = replace(workspace, "a.txt", "No 7", "--regex", old=r"No (\d)", new="#$1")
    assert (ran.code, copy) == (2, None)
    assert replace(workspace, "a.txt", "No 7", "--regex", old=r"No (\d)", new=r"$\1")[1] == b"$7"


def test_excel_is_told_to_recalculate(workspace):
    parts = unzipped(excel(lambda book: book.add_worksheet().write_row(0, 0, [OLD, "=LEN(A1)"])))
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b' fullCalcOnLoad="1"', b"")
    _, copy = replace(workspace, "a.xlsx", zipped(parts | {"xl/calcChain.xml": "<calcChain/>"}))
    assert unzipped(copy)["xl/workbook.xml"].count(b'fullCalcOnLoad="1"') == 1


def test_a_signature_that_no_longer_holds_is_said(workspace):
    signed = word(OLD, parts={"_xmlsignatures/sig1.xml": "<Signature/>"})
    assert replace(workspace, "a.docx", signed)[0].rules == ["replace.signature"]
