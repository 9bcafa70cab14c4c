import pytest

from tests.doc2md.files import convert, docx, paragraph, xml


def level(depth, style, pattern, start=1, more=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{pattern}"/>{more}</w:lvl>'
    )


def numbering(levels):
    """Lists 1 and 2 share a definition, and list 3 starts it anew."""
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    lists = "".join(
        f'<w:num w:numId="{number}"><w:abstractNumId w:val="5"/>{override}</w:num>'
        for number, override in ((1, ""), (2, ""), (3, restart))
    )
    return xml("w:numbering", f'<w:abstractNum w:abstractNumId="5">{levels}</w:abstractNum>{lists}')


def item(depth, list_id=1, text="글", more=""):
    listed = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
    return paragraph(text, listed + more)


def lines(workspace, levels, body, **parts):
    text, _ = convert(workspace, docx(body, numbering=numbering(levels), **parts))
    return [line for line in text.splitlines() if line]


def test_korean_contract_numbering(workspace):
    levels = (
        level(0, "decimal", "제%1조")
        + level(1, "ganada", "%2.")
        + level(2, "decimalEnclosedCircle", "%3")
    )
    assert lines(workspace, levels, "".join(map(item, (0, 1, 1, 2, 2, 0, 1)))) == [
        "- 제1조 글",
        "  - 가. 글",
        "  - 나. 글",
        "    - ① 글",
        "    - ② 글",
        "- 제2조 글",
        "  - 가. 글",
    ]


def test_lists_go_on_until_one_restarts(workspace):
    body = item(0) + paragraph("사이") + item(0, 2) + item(0, 3) + item(0, 3) + item(0, 0)
    expected = ["1. 글", "사이", "2. 글", "1. 글", "2. 글", "글"]
    assert lines(workspace, level(0, "decimal", "%1."), body) == expected


def test_a_deleted_item_takes_no_number_and_an_empty_one_does(workspace):
    deleted = item(0, text="", more="<w:rPr><w:del/></w:rPr>")
    body = item(0) + deleted + item(0, text="") + item(0)
    assert lines(workspace, level(0, "decimal", "%1."), body) == ["1. 글", "2.", "3. 글"]


def test_legal_numbers_and_a_level_that_never_restarts(workspace):
    rules = '<w:isLgl/><w:lvlRestart w:val="0"/>'
    levels = level(0, "upperRoman", "%1") + level(1, "decimal", "%1.%2", more=rules)
    expected = ["- I 글", "  - 1.1 글", "- II 글", "  - 2.2 글"]
    assert lines(workspace, levels, "".join(map(item, (0, 1, 0, 1)))) == expected


def test_a_heading_is_numbered_through_its_style(workspace):
    styles = xml(
        "w:styles",
        '<w:style w:styleId="h"><w:name w:val="heading 2"/>'
        '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>',
    )
    levels = level(0, "decimal", "%1") + level(1, "decimal", "%1.%2", more='<w:pStyle w:val="h"/>')
    body = paragraph("배경", '<w:pStyle w:val="h"/>')
    assert lines(workspace, levels, body, styles=styles) == ["## 1.1 배경"]


@pytest.mark.parametrize(
    ("style", "number", "expected"),
    [
        ("ganada", 15, "가"), ("chosung", 3, "ㄷ"), ("koreanCounting", 21, "이십일"),
        ("koreanDigital", 10, "일영"), ("koreanLegal", 21, "스물하나"), ("lowerRoman", 49, "xlix"),
        ("upperLetter", 28, "BB"), ("decimalEnclosedCircle", 21, "21"), ("ordinal", 112, "112th"),
        ("decimalZero", 7, "07"), ("upperRoman", 10**12, "1000000000000"),
    ],
)  # fmt: skip
def test_styles_of_number(workspace, style, number, expected):
    assert lines(workspace, level(0, style, "(%1)", number), item(0)) == [f"- ({expected}) 글"]


def test_an_unknown_style_is_digits_and_a_loss(workspace):
    file = docx(item(0), numbering=numbering(level(0, "thaiLetters", "%1.")))
    text, ran = convert(workspace, file)
    assert (text, ran.rules) == ("1. 글\n", ["loss.numbering"])
