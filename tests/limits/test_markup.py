"""Small files of very repetitive XML are refused before they become trees."""

import random

import pptx
import pytest

from tests.doc2md.files import docx, paragraph, relationships, xml
from tests.limits.test_limits import MB, TABLE, cap, claiming, workbook
from tests.support import process, saved, unzipped, zipped

OLD = paragraph("old")
OLD_ROW = '<row><c t="inlineStr"><is><t>old</t></is></c></row>'
REPLACE = ("--from", "old", "--to", "new")


def capped(*words):
    return process(*words, "-f", "json", preexec_fn=cap(700))


def many(item):
    """Just under the size from which a part's compression is limited."""
    return item * (19 * MB // len(item))


def with_parts(file, parts):
    return zipped(unzipped(file) | parts)


def deck(shapes="", repeats=1):
    presentation = pptx.Presentation()
    presentation.slides.add_slide(presentation.slide_layouts[0]).shapes.title.text = "old"
    parts = unzipped(saved(presentation))
    slide, main = parts["ppt/slides/slide1.xml"].decode(), parts["ppt/presentation.xml"].decode()
    entry = main.partition("<p:sldIdLst>")[2].partition("</p:sldIdLst>")[0]
    parts["ppt/slides/slide1.xml"] = slide.replace("</p:spTree>", f"{shapes}</p:spTree>")
    parts["ppt/presentation.xml"] = main.replace(entry, entry * repeats)
    return zipped(parts)


def strings(items):
    links = relationships({"worksheet": "s.xml", "sharedStrings": "sharedStrings.xml"})
    parts = {
        "xl/_rels/workbook.xml.rels": links,
        "xl/sharedStrings.xml": f"<sst><si><t>old</t></si>{items}</sst>",
    }
    return with_parts(workbook('<row><c t="s"><v>0</v></c></row>'), parts)


def in_utf7():
    start = '<?xml version="1.0" encoding="UTF-7"?><d>old'
    return with_parts(docx(""), {"word/document.xml": start + many("+ADw-p/+AD4-") + "</d>"})


CROWDED = {
    "paragraphs.docx": lambda: docx(OLD + many("<w:p/>")),
    "runs.docx": lambda: docx(OLD + f"<w:p>{many('<w:r><w:t>a</w:t></w:r>')}</w:p>"),
    "cells.docx": lambda: docx(OLD + f"<w:tbl><w:tr>{many('<w:tc/>')}</w:tr></w:tbl>"),
    "attributes.docx": lambda: docx(OLD + many('<w:p a="" b="" c="" d=""/>')),
    "padded.docx": lambda: docx(OLD + many("<w:p/>"), image=random.Random(1).randbytes(MB)),
    "headers.docx": lambda: docx(
        OLD, **{f"header{n}": xml("w:hdr", OLD + "<w:p/>" * 150_000) for n in range(20)}
    ),
    "encoded.docx": in_utf7,
    "shapes.pptx": lambda: deck(many("<p:sp/>")),
    "paragraphs.hwpx": lambda: zipped({"Contents/section0.xml": f"<s>old{many('<p/>')}</s>"}),
    "row.xlsx": lambda: workbook(OLD_ROW + f"<row>{many('<c/>')}</row>"),
    "rows.xlsx": lambda: workbook(OLD_ROW + many(f"<row>{'<c><v>1</v></c>' * 99}</row>")),
    "merges.xlsx": lambda: workbook(OLD_ROW, many('<mergeCell ref="A1"/>')),
    "strings.xlsx": lambda: strings(many("<si/>")),
}
ONLY_READ = {
    "repeated.pptx": lambda: deck("<p:ext/>" * 100_000, repeats=1_000),
    "inserted.docx": lambda: docx('<w:altChunk r:id="aFChunk"/>', aFChunk=many("<p>a")),
    "inner.docx": lambda: docx(
        '<w:altChunk r:id="aFChunk"/>' * 1_000, aFChunk=docx("<w:p/>" * 100_000)
    ),
    "cells.drawio": lambda: f"<mxGraphModel>{many('<a/>')}</mxGraphModel>",
}


def assert_refused(ran):
    # Running out of memory is `input.too_large` too, but with other words.
    assert "more paragraphs, cells or other items" in ran.findings[0]["message"]


@pytest.mark.parametrize("name", CROWDED | ONLY_READ)
def test_it_is_neither_read_nor_rewritten(workspace, name):
    before = workspace.make({name: (CROWDED | ONLY_READ)[name]()}).tree()
    ran = capped("doc2md", name, "-d", "out")
    assert (ran.code, ran.rules) == (2, ["input.too_large"])
    assert_refused(ran)
    if name in CROWDED:
        ran = capped("office-replace", name, *REPLACE)
        assert (ran.code, ran.rules[0]) == (1, "replace.unchecked")
        assert_refused(ran)
    assert workspace.tree() == before


@pytest.mark.parametrize("line", ["fieldcheck init a.xlsx", "design-diff t.csv a.xlsx"])
def test_nor_is_it_read_as_a_table(workspace, line):
    workspace.make({"a.xlsx": CROWDED["row.xlsx"](), "t.csv": TABLE})
    assert_refused(workspace.sayso(*line.split()))


def test_many_parts_cannot_share_out_a_compression_bomb(workspace):
    parts = {f"{number}.xml": "" for number in range(9)} | unzipped(docx(OLD))
    workspace.make({"a.docx": claiming(parts, 19 * MB, 2)})
    assert workspace.sayso("doc2md", "a.docx").rules == ["input.too_large"]


def test_a_paragraph_with_millions_of_matches_is_not_rewritten(workspace):
    workspace.make({"a.docx": docx(paragraph("o" * 9_000_000))})
    ran = capped("office-replace", "a.docx", "--from", "o", "--to", "n")
    assert "match more than 1,000,000 times" in ran.findings[0]["message"]


def test_a_sheet_with_many_formatted_empty_rows_is_read(workspace):
    empty = "".join(f'<row r="{n}" ht="15" customHeight="1"/>' for n in range(2, 400_000))
    workspace.make({"a.xlsx": workbook(OLD_ROW + empty)})
    assert "old" in capped("cat", "a.xlsx").output


@pytest.mark.parametrize(
    "make",
    [
        lambda: workbook(OLD_ROW + f"<row>{'<c><f>1</f></c>' * 99}</row>" * 20_000),
        lambda: strings("<si><t>1</t></si>" * 3_000_000),
    ],
    ids=["rows", "strings"],
)
def test_a_huge_workbook_is_rewritten_in_little_memory(workspace, make):
    parts = {
        name.replace("xl/s.xml", "xl/worksheets/s.xml"): data.replace(
            b'"s.xml', b'"worksheets/s.xml'
        )
        for name, data in unzipped(make()).items()
    }
    workspace.make({"a.xlsx": zipped(parts | {"a.ttf": random.Random(1).randbytes(2 * MB)})})
    ran = capped("office-replace", "a.xlsx", *REPLACE)
    assert (ran.code, ran.report["meta"]["replaced"]) == (0, 1)
