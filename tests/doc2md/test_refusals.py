import random
import re
import struct

import pytest

from sayso.documents.package import parse_xml
from tests.doc2md.files import PNG, compound, convert, docx, paragraph
from tests.support import unzipped, zipped

GOOD = docx(paragraph("본문"))


def hwp(flags):
    header = b"HWP Document File".ljust(36, b"\0") + struct.pack("<I", flags)
    return compound({"FileHeader": header, "PrvText": "이 문서는 배포용".encode("utf-16-le")})


def with_document(xml):
    return zipped(unzipped(GOOD) | {"word/document.xml": xml})


FILES = {
    "password.docx": (compound({"EncryptedPackage": b""}), "input.encrypted"),
    "password.doc": (compound({"WordDocument": bytes(11) + b"\x01"}), "input.encrypted"),
    "password.xls": (
        compound({"Workbook": struct.pack("<4H", 0x809, 0, 0x2F, 0)}),
        "input.encrypted",
    ),
    "password.ppt": (
        compound({"Current User": struct.pack("<12xI", 0xF3D1C4DF), "PowerPoint Document": b""}),
        "input.encrypted",
    ),
    "password.hwp": (hwp(0x3), "input.encrypted"),
    "password.hwpx": (
        zipped({"Contents/section0.xml": b"\x81", "META-INF/manifest.xml": "<encryption-data/>"}),
        "input.encrypted",
    ),
    "distribution.hwp": (hwp(0x5), "input.distribution"),
    "drm.hwp": (hwp(0x11), "input.drm"),
    "drm.xlsx": (b"\x9b DRMONE  This Document is encrypted" + bytes(range(256)), "input.drm"),
    "old.hwp": (b"HWP Document File V3.00 \x1a\x01\x02\x03\x04\x05", "input.unsupported"),
    "half.docx": (GOOD[: len(GOOD) // 2], "input.damaged"),
    "half.hwp": (hwp(0x1)[:6000], "input.damaged"),
    "half.pdf": (b"%PDF-1.7\n1 0 obj\n<<>>\nendobj\n%%EOF\n2 0 obj\n<<", "input.damaged"),
    "half-inside.docx": (with_document("<document><body><p>"), "input.damaged"),
    "noise.pptx": (random.Random(1).randbytes(4096), "input.damaged"),
    "empty.docx": (b"", "input.empty"),
    "login.pdf": (b"<!DOCTYPE html><html>Please sign in</html>", "input.mislabelled"),
    "note.docx": (b"just a note", "input.mislabelled"),
    "photo.docx": (PNG, "input.unsupported"),
    "archive.docx": (zipped({"a.txt": "a"}), "input.unsupported"),
    "entity.docx": (
        with_document('<!DOCTYPE d [<!ENTITY e "x">]><d><t>&e;</t></d>'),
        "input.damaged",
    ),
    "deep.docx": (with_document("<a>" * 5_000 + "</a>" * 5_000), "input.too_large"),
    "nested.docx": (docx(paragraph("<x:a>" * 250 + "</x:a>" * 250)), "input.too_large"),
    "bomb.docx": (with_document(bytes(21 * 1024**2)), "input.too_large"),
}


@pytest.mark.parametrize("command", ["doc2md", "cat"])
@pytest.mark.parametrize("name", FILES)
def test_the_cause_is_named_and_nothing_is_written(workspace, command, name):
    data, rule = FILES[name]
    ran = workspace.make({name: data}).sayso(command, name)
    assert (ran.code, ran.rules, list(workspace.tree())) == (2, [rule], [name])
    assert ran.findings[0]["location"] == name
    assert ran.findings[0]["suggestion"]


def test_an_outside_dtd_is_not_opened(tmp_path):
    (dtd := tmp_path / "broken.dtd").write_text("<!this would fail to parse")
    assert parse_xml(f'<!DOCTYPE d SYSTEM "{dtd.as_uri()}"><d>text</d>'.encode()).text == "text"


def test_deep_nesting_inside_the_limit_is_read(workspace):
    body = paragraph("<x:a>" * 100 + "<w:t>깊은 글</w:t>" + "</x:a>" * 100)
    assert convert(workspace, docx(body))[0] == "깊은 글\n"


def test_a_document_under_another_extension_is_read_with_a_warning(workspace):
    text, ran = convert(workspace, GOOD, name="a.hwp")
    assert (text, ran.rules) == ("본문\n", ["input.mislabelled"])


def test_a_web_page_exported_as_xls_is_a_table(workspace):
    page = (
        "<table><tr><th rowspan=2>구분<th colspan=2>거래 내역서<tr><td>입금<td>출금"
        "<tr><td>급여<td>1,000<td>0</table>"
    )
    text, _ = convert(workspace, page.encode("cp949"), name="은행.xls")
    assert text.splitlines()[::2] == [
        "| 구분 | 거래 내역서 / 입금 | 거래 내역서 / 출금 |",
        "| 급여 | 1,000 | 0 |",
    ]


@pytest.mark.parametrize(
    "page",
    [
        "<table><td>one<td>two</table>",
        "<table>one<tr><td>two</table>",
        "<table><div>one</div><form><tr><td>two</form></table>",
        "<html><body>one</body></html><html><head><title>x</title></head><body>two</body></html>",
        "<html><head><x:y>one<table><tr><td>two</table>",
        "<html><center>one</center><center>two</center>",
        "<html>one<hr><input value=two><input type=hidden value=x>",
    ],
)
def test_a_loosely_written_web_page_keeps_its_words(workspace, page):
    assert re.findall(r"\w+", convert(workspace, page, name="a.xls")[0]) == ["one", "two"]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (
            "a\nb<pre>\r\n  품목  <b>수량</b>\r\n\r\n  펜<br>끝\r\n</pre>c\nd",
            "a b\n\n```\n  품목  수량\n\n  펜\n끝\n```\n\nc d\n",
        ),
        ("<pre>one\n<a href=b.html>two</a></pre>", "one<br>[two](b.html)\n"),
        ("<table><tr><td>h<tr><td><pre>one\ntwo</pre></table>", "| h |\n| --- |\n| one<br>two |\n"),
    ],
)
def test_preformatted_text_keeps_its_lines(workspace, page, expected):
    assert convert(workspace, f"<html>{page}", name="a.xls")[0] == expected
