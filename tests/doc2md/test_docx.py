import gc

import pytest

from sayso.documents.docx.reading import Reading
from tests.doc2md.files import PNG, convert, docx, paragraph, picture, run, xml
from tests.support import unzipped, zipped


def cell(inside, settings=""):
    inside = inside if inside.startswith("<") else paragraph(inside)
    return f"<w:tc><w:tcPr>{settings}</w:tcPr>{inside}</w:tc>"


def table(*rows):
    return "<w:tbl>" + "".join(f"<w:tr>{''.join(row)}</w:tr>" for row in rows) + "</w:tbl>"


def field(code, result="", form=""):
    def mark(kind, inside=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{inside}</w:fldChar></w:r>'

    code = f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    return mark("begin", form) + code + (result and mark("separate") + run(result)) + mark("end")


def test_headings_follow_styles_whatever_their_ids(workspace):
    styles = xml(
        "w:styles",
        '<w:style w:styleId="2"><w:name w:val="heading 2"/></w:style>'
        '<w:style w:styleId="mine"><w:name w:val="소제목"/><w:basedOn w:val="2"/></w:style>'
        '<w:style w:styleId="loop"><w:basedOn w:val="loop"/></w:style>',
    )
    body = (
        paragraph(run("개요", "<w:b/>"), '<w:pStyle w:val="mine"/>')
        + paragraph("범위", '<w:outlineLvl w:val="2"/>')
        + paragraph("본문", '<w:pStyle w:val="loop"/>')
    )
    assert convert(workspace, docx(body, styles=styles))[0] == "## 개요\n\n### 범위\n\n본문\n"


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        (run("굵", "<w:b/>") + run("게 ", "<w:b/>") + run("끝", '<w:b w:val="0"/>'), "**굵게** 끝"),
        (run("10") + run("3", '<w:vertAlign w:val="superscript"/>'), "10<sup>3</sup>"),
        (run("취소", "<w:strike/>") + run(" 숨김", "<w:vanish/>"), "~~취소~~ (hidden: 숨김)"),
        (f'<w:hyperlink r:id="hyperlink">{run("집")}</w:hyperlink>', "[집](https://a.test/x%20y)"),
        (field('HYPERLINK "https://b.test" \\l "top"', "위"), "[위](https://b.test#top)"),
        (field("DATE", "2024-01-05"), "2024-01-05"),
        (
            field(
                "FORMCHECKBOX", form="<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>"
            ),
            "☒",
        ),
        (field("eq \\o\\ac(○,인)"), "(인)"),
        (
            '<w:r><w:sym w:font="Wingdings" w:char="F0FE"/>'
            '<w:sym w:font="Symbol" w:char="F06D"/></w:r>',
            "☑μ",
        ),
        (
            f"<w:r><w:ruby><w:rt>{run('한자')}</w:rt>"
            f"<w:rubyBase>{run('漢字')}</w:rubyBase></w:ruby></w:r>",
            "漢字(한자)",
        ),
        ("<w:r><w:t>a</w:t><w:br/><w:t>b</w:t><w:noBreakHyphen/><w:t>c</w:t></w:r>", "a<br>b-c"),
        (f"<x:new>{run('감싼 글')}</x:new><x:raw> 맨 글</x:raw>", "감싼 글 맨 글"),
        (
            "<m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:sSup><m:e><m:r><m:t>x"
            "</m:t></m:r></m:e><m:sup><m:r><m:t>2</m:t></m:r></m:sup></m:sSup></m:den></m:f></m:oMath>",
            "$\\frac{1}{x^{2}}$",
        ),
    ],
)
def test_what_a_paragraph_holds(workspace, inside, expected):
    text, ran = convert(workspace, docx(paragraph(inside), {"hyperlink": "https://a.test/x y"}))
    assert (text, ran.rules) == (expected + "\n", [])


def test_text_in_unknown_wrappers_is_kept_at_every_level(workspace):
    row = f"<x:rows><w:tr><x:cells>{cell('칸')}</x:cells></w:tr></x:rows>"
    body = (
        f"<x:block>{paragraph('문단')}</x:block><w:tbl>{row}</w:tbl><x:loose>{run('글')}</x:loose>"
    )
    assert convert(workspace, docx(body))[0] == "문단\n\n| 칸 |\n| --- |\n\n글\n"


def test_merged_cells_shift_no_column_and_nested_text_is_kept(workspace):
    inner = table([cell("안1"), cell("안2")])
    body = table(
        [cell("가로", '<w:gridSpan w:val="2"/>'), cell("합계")],
        [cell("세로", '<w:vMerge w:val="restart"/>'), cell("a|b"), cell("10")],
        [cell("", "<w:vMerge/>"), cell(inner), cell("20")],
        ['<w:trPr><w:gridBefore w:val="2"/></w:trPr>', cell("30")],
    )
    assert convert(workspace, docx(body))[0].splitlines() == [
        "| 가로 |  | 합계 |",
        "| --- | --- | --- |",
        "| 세로 | a\\|b | 10 |",
        "|  | <table><tr><td>안1</td><td>안2</td></tr></table> | 20 |",
        "|  |  | 30 |",
    ]


def test_repeated_header_rows_are_joined(workspace):
    repeats = "<w:trPr><w:tblHeader/></w:trPr>"
    body = table(
        [repeats, cell("1분기", '<w:gridSpan w:val="2"/>')],
        [repeats, cell("매출"), cell("이익")],
        [cell("9"), cell("2")],
    )
    assert convert(workspace, docx(body))[0].startswith("| 1분기 / 매출 | 1분기 / 이익 |\n")


def test_a_two_row_header_is_told_by_its_merges(workspace):
    body = table(
        [cell("구분", '<w:vMerge w:val="restart"/>'), cell("1분기", '<w:gridSpan w:val="2"/>')],
        [cell("", "<w:vMerge/>"), cell("매출"), cell("이익")],
        [cell("서울"), cell("9"), cell("2")],
    )
    assert convert(workspace, docx(body))[0].startswith("| 구분 | 1분기 / 매출 | 1분기 / 이익 |\n")


TRACKED = (
    paragraph(
        run("금액은 ")
        + "<w:del><w:r><w:delText>백만</w:delText></w:r></w:del>"
        + f"<w:ins>{run('이백만')}</w:ins>",
        "<w:rPr><w:del/></w:rPr>",
    )
    + paragraph(" 원")
    + table([cell("남는 행")], ["<w:trPr><w:del/></w:trPr>", cell("지운 행")])
)


@pytest.mark.parametrize(
    ("mode", "start", "has_row", "places"),
    [
        ("accept", "금액은 이백만 원\n", False, ["a.docx: paragraph 1", "a.docx: table 1"]),
        ("reject", "금액은 백만\n\n원\n", True, ["a.docx: paragraph 1"]),
        ("show", "금액은 <del>백만</del><ins>이백만</ins>\n", True, []),
    ],
)
def test_tracked_changes(workspace, mode, start, has_row, places):
    text, ran = convert(workspace, docx(TRACKED), "--track-changes", mode, "--strict")
    assert text.startswith(start)
    assert ("지운 행" in text) == has_row
    assert [finding["location"] for finding in ran.findings] == places
    assert set(ran.rules) <= {"loss.tracked_change"}


def test_skipped_hidden_text_is_named(workspace):
    box = f"<w:pict><w:txbxContent>{paragraph('숨긴 상자')}</w:txbxContent></w:pict>"
    hidden_box = f"<w:r><w:rPr><w:vanish/></w:rPr>{box}</w:r>"
    body = paragraph(run("보임") + run("비밀", "<w:vanish/>") + hidden_box)
    text, ran = convert(workspace, docx(body), "--skip-hidden")
    assert (text, ran.rules) == ("보임\n", ["loss.hidden"])


def test_notes_comments_headers_and_text_boxes(workspace):
    box = f"<w:txbxContent>{paragraph('상자')}</w:txbxContent>"
    body = paragraph(
        run("본문")
        + '<w:r><w:footnoteReference w:id="7"/><w:commentReference w:id="0"/></w:r>'
        + '<w:del><w:r><w:footnoteReference w:id="8"/></w:r></w:del>'
        + f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
        + f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )
    notes = (
        f'<w:footnote w:id="0" w:type="separator">{paragraph("---")}</w:footnote>'
        f'<w:footnote w:id="7">{paragraph("각주")}</w:footnote>'
        f'<w:footnote w:id="8">{paragraph("지운 각주")}</w:footnote>'
    )
    comments = "".join(
        f'<w:comment w:id="{number}" w:author="검토">{paragraph(text)}</w:comment>'
        for number, text in enumerate(["메모", "떠도는 메모"])
    )
    watermark = '<w:r><w:pict><v:shape><v:textpath string="대외비"/></v:shape></w:pict></w:r>'
    file = docx(
        body,
        footnotes=xml("w:footnotes", notes),
        comments=xml("w:comments", comments),
        header1=xml("w:hdr", paragraph("머리글")),
        header2=xml("w:hdr", paragraph("머리글")),
        footer=xml("w:ftr", paragraph(watermark)),
    )
    text, ran = convert(workspace, file)
    assert text.split("\n\n") == [
        "> **Header:** 머리글",
        "본문[^1]",
        "> **Comment (검토):** 메모",
        "> **Text box:** 상자",
        "> **Footer:**\n>\n> > **Text box:** 대외비",
        "[^1]: 각주",
        "> **Comment (검토):** 떠도는 메모\n",
    ]
    assert ran.rules == ["loss.tracked_change"]


def test_smartart_is_an_outline(workspace):
    points = "".join(
        f'<dgm:pt modelId="{text}"><dgm:t><a:p><a:r><a:t>{text}</a:t></a:r></a:p></dgm:t></dgm:pt>'
        for text in ("영업", "대표", "개발")
    )
    links = '<dgm:cxn srcId="대표" destId="영업" srcOrd="1"/><dgm:cxn srcId="대표" destId="개발"/>'
    body = paragraph('<w:r><w:drawing><dgm:relIds r:dm="diagramData"/></w:drawing></w:r>')
    text, _ = convert(workspace, docx(body, diagramData=xml("dgm:dataModel", points + links)))
    assert text == "> **Diagram:**\n>\n> - 대표\n>   - 개발\n>   - 영업\n"


def test_a_linked_picture_is_a_link_and_a_repeated_one_is_stored_once(workspace):
    body = paragraph(picture("image", "로고") + picture("image") + picture("image2", "바깥"))
    text, _ = convert(workspace, docx(body, {"image2": "https://a.test/b.png"}, image=PNG))
    stored = "(a.assets/image1.png)"
    assert text.split() == [f"![로고]{stored}", f"![]{stored}", "[바깥](https://a.test/b.png)"]
    assert workspace.tree()["out/a.assets/image1.png"] == PNG


@pytest.mark.parametrize(
    ("inside", "rule"),
    [
        ('<w:r><w:object><o:OLEObject ProgID="Excel.Sheet.12"/></w:object></w:r>', "loss.embedded"),
        ('<w:r><w:drawing><c:chart r:id="gone"/></w:drawing></w:r>', "loss.missing_part"),
        ('<w:r><w:drawing><c:chart r:id="chart"/></w:drawing></w:r>', "loss.embedded"),
        ('<w:r><w:sym w:font="Marlett" w:char="F021"/></w:r>', "loss.symbol"),
    ],
)
def test_what_cannot_come_through_is_named_with_its_place(workspace, inside, rule):
    uncached = xml("c:chartSpace", "<c:ser><c:val><c:f>Sheet1!B2:B5</c:f></c:val></c:ser>")
    _, ran = convert(workspace, docx(paragraph("첫 문단") + paragraph(inside), chart=uncached))
    assert [(f["rule_id"], f["location"]) for f in ran.findings] == [(rule, "a.docx: paragraph 2")]
    assert workspace.sayso("doc2md", "a.docx", "--strict").code == 1


@pytest.mark.parametrize(
    ("chunk", "expected", "rules"),
    [
        ("<h1>제목</h1><ol><li><p>하나</p></li></ol>", "# 제목\n\n1. 하나\n", []),
        (
            "MIME-Version: 1.0\nContent-Type: text/html\n"
            "Content-Transfer-Encoding: quoted-printable\n\n<p>caf=C3=A9 au lait</p>",
            "café au lait\n",
            [],
        ),
        ('<ol><li value="5">다섯<li>여섯</ol>', "5. 다섯\n6. 여섯\n", []),
        (docx(paragraph("안의 문서")), "안의 문서\n", []),
        ("{\\rtf1 hello}", "", ["loss.embedded"]),
    ],
    ids=["html", "mht", "numbered", "docx", "rtf"],
)
def test_a_file_put_inside(workspace, chunk, expected, rules):
    text, ran = convert(workspace, docx('<w:altChunk r:id="aFChunk"/>', aFChunk=chunk))
    assert (text, ran.rules) == (expected, rules)


def test_strict_open_xml(workspace):
    parts = unzipped(docx(paragraph(run("엄격", "<w:b/>") + run("함", '<w:b w:val="0"/>'))))
    parts["word/document.xml"] = parts["word/document.xml"].replace(
        b"schemas.openxmlformats.org/wordprocessingml/2006", b"purl.oclc.org/ooxml/wordprocessingml"
    )
    assert convert(workspace, zipped(parts))[0] == "**엄격**함\n"


def test_a_document_is_freed_without_waiting_for_a_collection(workspace):
    workspace.make({"a.docx": docx(paragraph("text"))})
    gc.collect()
    gc.disable()
    try:
        assert workspace.sayso("cat", "a.docx").output == "text"
        assert not [one for one in gc.get_objects() if type(one) is Reading]
    finally:
        gc.enable()


HIDING = (
    "<html><p>kept<span hidden>secret</span><img hidden src=a.png alt=secret>"
    "<input hidden value=secret><div hidden><img src=secret.png></div>"
    "<table><tr><td>name<img style='display:none' src=secret.png></tr>"
    '<tbody style="display:none"><tr><td>secret</tbody><tbody><tr><td>kim</table></html>'
)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.docx", docx('<w:altChunk r:id="aFChunk"/>', aFChunk=HIDING)),
        ("a.eml", f"From: kim@a.example\nSubject: pay\nContent-Type: text/html\n\n{HIDING}"),
        ("a.xls", HIDING),
    ],
    ids=["docx", "mail", "page"],
)
def test_what_a_web_page_hides_is_skipped_in_any_file_that_holds_one(workspace, name, data):
    text, ran = convert(workspace, data, "--skip-hidden", name=name)
    assert text.endswith("kept\n\n| name |\n| --- |\n| kim |\n")
    assert "secret" not in text
    assert "loss.hidden" in ran.rules
