import pytest

from tests.doc2md.files import PNG, convert
from tests.readers.hangul import holding, hwpx, p, tbl
from tests.support import unzipped, zipped

NUMBERING = """
<numbering id="1">
  <paraHead level="1" start="1" numFormat="DIGIT">제^1조</paraHead>
  <paraHead level="2" start="1" numFormat="HANGUL_SYLLABLE">^2.</paraHead>
  <paraHead level="3" start="2" numFormat="CIRCLED_DIGIT">^3</paraHead>
  <paraHead level="4" start="1" numFormat="DIGIT">^N</paraHead>
</numbering>
<paraPr id="9"><heading type="OUTLINE" idRef="0" level="0"/></paraPr>
""" + "".join(
    f'<paraPr id="{n + 1}"><heading type="NUMBER" idRef="1" level="{n}"/></paraPr>'
    for n in range(4)
)


def markdown(workspace, body, *options, header=""):
    return convert(workspace, hwpx(body, header), *options, name="a.hwpx")[0]


def test_numbers_are_as_hangul_shows_them(workspace):
    body = "".join(p("글", shape) for shape in (1, 2, 2, 3, 3, 4, 1, 2))
    lines = markdown(workspace, body, header=NUMBERING).splitlines()
    numbers = [line.split()[-2] for line in lines if line]
    assert numbers == ["제1조", "가.", "나.", "②", "③", "1.2.3.1.", "제2조", "가."]


def test_an_outline_level_is_a_heading(workspace):
    body = p('<secPr outlineShapeIDRef="1"/><t>목적</t>', 9)
    assert markdown(workspace, body, header=NUMBERING) == "# 제1조 목적\n"


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("accept", "금액은 이백만 원"),
        ("reject", "금액은 백만 원"),
        ("show", "금액은 <del>백만</del><ins>이백만</ins> 원"),
    ],
)
def test_tracked_changes(workspace, choice, expected):
    body = p("금액은 <deleteBegin/>백만<deleteEnd/><insertBegin/>이백만<insertEnd/> 원")
    assert markdown(workspace, body, "--track-changes", choice) == expected + "\n"


def test_a_deleted_paragraph_takes_no_number_and_is_named(workspace):
    body = p("<t><deleteBegin/>지운 조</t>", 1) + p("<t><deleteEnd/>남은 조</t>", 1)
    text, ran = convert(workspace, hwpx(body, NUMBERING), name="a.hwpx")
    assert text == "- 제1조 남은 조\n"
    assert [(f["rule_id"], f["location"]) for f in ran.findings] == [
        ("loss.tracked_change", "a.hwpx: paragraph 1")
    ]


def test_merged_and_nested_cells_keep_their_columns(workspace):
    table = tbl(
        (0, 0, "구분", 2, 1),
        (0, 1, "상반기", 1, 2),
        (1, 1, "매출"),
        (1, 2, "이익"),
        (2, 0, "서울", 2, 1),
        (2, 1, "10"),
        (2, 2, tbl((0, 0, "안"), (0, 1, "쪽"))),
        (3, 1, "20"),
        (3, 2, "30"),
    )
    assert markdown(workspace, p(table)).splitlines() == [
        "| 구분 | 상반기 / 매출 | 상반기 / 이익 |",
        "| --- | --- | --- |",
        "| 서울 | 10 | <table><tr><td>안</td><td>쪽</td></tr></table> |",
        "|  | 20 | 30 |",
    ]


def test_a_table_in_the_line_stands_between_its_caption_and_the_text_after_it(workspace):
    number = '<t>표 </t><autoNum num="3" numType="TABLE"/>'
    extra = '<pos treatAsChar="1"/>' + holding("caption", number, 'side="TOP"')
    body = p(f"<t>앞</t>{tbl((0, 0, '가'), (0, 1, '나'), extra=extra)}<t>뒤</t>")
    assert markdown(workspace, body).split("\n\n") == [
        "앞",
        "> **Caption:** 표 3",
        "| 가 | 나 |\n| --- | --- |",
        "뒤\n",
    ]


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        (f"<rect>{holding('drawText', '글상자')}</rect>", "**Text box:** 글상자"),
        (f"<ctrl>{holding('header', '머리말')}</ctrl>", "**Header:** 머리말"),
        (f"<t>본문</t><ctrl>{holding('footNote', '각주')}</ctrl>", "본문[^1]\n\n[^1]: 각주"),
        (holding("fieldBegin", "메모", 'type="MEMO"'), "**Comment:** 메모"),
        (holding("hiddenComment", "숨은 설명"), "**Comment:** 숨은 설명"),
        ('<checkBtn caption="동의" value="CHECKED"/>', "☑ 동의"),
        ('<textart text="글맵시"/>', "글맵시"),
        ("<dutmal><mainText>漢字</mainText><subText>한자</subText></dutmal>", "漢字(한자)"),
        (f"<future><newer>낱말</newer>{holding('box', '문단')}</future>", "낱말\n\n문단"),
        (
            '<fieldBegin type="HYPERLINK"><parameters><stringParam name="Command">'
            r"https\://example.com;1;0;0;</stringParam></parameters></fieldBegin>"
            "<t>누리집</t><fieldEnd/><t> 참고</t>",
            "[누리집](https://example.com) 참고",
        ),
    ],
)
def test_text_outside_the_main_flow_is_kept(workspace, inside, expected):
    assert expected in markdown(workspace, p(inside))


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("{-b +- sqrt {b^2 -4ac}} over {2a}", r"\frac{- b \pm \sqrt{b^{2} - 4 ac}}{2 a}"),
        ("sum from {k=1} to inf ALPHA alpha", r"\sum_{k = 1}^{\infty} \alpha \alpha"),
        ("LEFT ( root 3 of x RIGHT )", r"\left( \sqrt[3]{x} \right)"),
        ("pmatrix{a &amp; b # c &amp; d}", r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}"),
        ("a } b", "a b"),
    ],
)
def test_equations_become_latex(workspace, script, expected):
    body = p(f"<equation><script>{script}</script></equation>")
    assert markdown(workspace, body) == f"${expected}$\n"


def test_a_picture_is_saved_and_an_object_is_named(workspace):
    comment = "<shapeComment>그림입니다.\n원본 그림의 이름: a.png</shapeComment>"
    body = p(f'<pic><img binaryItemIDRef="image1"/>{comment}</pic>') + p("<ole/>")
    text, ran = convert(workspace, hwpx(body, image1=PNG), name="a.hwpx")
    assert text.startswith("![](a.assets/")
    assert PNG in workspace.tree().values()
    assert [(f["rule_id"], f["location"]) for f in ran.findings] == [
        ("loss.embedded", "a.hwpx: paragraph 2")
    ]


def test_sections_are_read_in_the_order_of_their_numbers(workspace):
    parts = unzipped(hwpx(p("0")))
    parts |= {f"Contents/section{n}.xml": f"<sec>{p(str(n))}</sec>" for n in (10, 2)}
    assert convert(workspace, zipped(parts), name="a.hwpx")[0].split() == ["0", "2", "10"]


def test_grep_names_the_cell(workspace):
    workspace.make({"a.hwpx": hwpx(p(tbl((0, 0, "가"), (0, 1, "한빛전자"))))})
    assert "table 1, row 1, column 2" in workspace.sayso("grep", "한빛전자", "a.hwpx").stdout
