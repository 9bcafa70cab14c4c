"""A file past a stated limit is refused with its cause, under a cap on memory and CPU time."""

import base64
import struct
import sys
import zlib

import pytest

from tests.doc2md.files import docx, paragraph, relationships
from tests.readers.hangul import hwp
from tests.support import WINDOWS, process, unzipped, zipped

MB = 1024**2
LETTER = unzipped(docx(paragraph("a")))
TABLE = "a,b\n1,2\n"


def cap(megabytes):
    """For `preexec_fn`. Only Linux enforces it; elsewhere the refusal alone is checked."""

    def limit():
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * MB, megabytes * MB))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    return limit if sys.platform == "linux" else None


def claiming(parts, size, packed):
    """A zip whose directory gives every member these sizes."""
    head, *entries = zipped(parts).split(b"PK\x01\x02")
    sizes = struct.pack("<II", packed, size)
    return b"PK\x01\x02".join([head, *(entry[:16] + sizes + entry[24:] for entry in entries)])


def crowded(count):
    return zipped(LETTER | {str(number): "" for number in range(count)})


def nested_tables(depth):
    return docx("<w:tbl><w:tr><w:tc>" * depth + paragraph("a") + "</w:tc></w:tr></w:tbl>" * depth)


def entity_bomb():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    bomb = f'<!DOCTYPE d [<!ENTITY e0 "a">{entities}]><d>&e10;</d>'
    return zipped(LETTER | {"word/document.xml": bomb})


def deflated(data):
    return zlib.compress(data, wbits=-zlib.MAX_WBITS)


def packed_diagram(size):
    return b"<mxfile><diagram>%s</diagram></mxfile>" % base64.b64encode(deflated(b" " * size))


def alias_bomb():
    lists = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(10))
    return f"a0: &a0 x\n{lists}"


def workbook(rows, after=""):
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    links = 'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
    sheets = '<sheets><sheet name="s" sheetId="1" r:id="worksheet"/></sheets>'
    return zipped(
        {
            "_rels/.rels": relationships({"officeDocument": "xl/workbook.xml"}),
            "xl/workbook.xml": f"<workbook {space} {links}>{sheets}</workbook>",
            "xl/_rels/workbook.xml.rels": relationships({"worksheet": "s.xml"}),
            "xl/s.xml": f"<worksheet {space}><sheetData>{rows}</sheetData>{after}</worksheet>",
        }
    )


def far_cells(count):
    return "".join(f'<row r="{n}"><c r="XFD{n}"><v>1</v></c></row>' for n in range(1, count + 1))


def spanning(columns, rows):
    cell = f'<w:tc><w:tcPr><w:gridSpan w:val="{columns}"/></w:tcPr>{paragraph("a")}</w:tc>'
    return docx(f"<w:tbl>{f'<w:tr>{cell}</w:tr>' * rows}</w:tbl>")


CONVERT, UNZIP = "doc2md {} -d out", "unzip {}"
CHECK, REPLACE = "fieldcheck validate t.csv -r {}", "office-replace t.csv --rules {}"
PAST = {
    "members": (CONVERT, "a.docx", lambda: crowded(50_000), "input.too_large"),
    "unpacked": (
        CONVERT,
        "a.docx",
        lambda: claiming(LETTER, 2000 * MB, 99 * MB),
        "input.too_large",
    ),
    "part": (CONVERT, "a.docx", lambda: claiming(LETTER, 513 * MB, 99 * MB), "input.too_large"),
    "ratio": (CONVERT, "a.docx", lambda: docx(" " * 21 * MB), "input.too_large"),
    "nesting": (CONVERT, "a.docx", lambda: nested_tables(5_000), "input.too_large"),
    "entities": (CONVERT, "a.docx", entity_bomb, "input.too_large"),
    "web nesting": (CONVERT, "a.doc", lambda: "<table><tr><td>a" * 20_000, "input.too_large"),
    "long text": (CONVERT, "a.docx", lambda: docx(paragraph("a" * 11 * MB)), "input.too_large"),
    "records": (CONVERT, "a.hwp", lambda: hwp(deflated(bytes(40 * MB))), "input.too_large"),
    "diagram": (CONVERT, "a.drawio", lambda: packed_diagram(129 * MB), "input.too_large"),
    "sheet": (
        "design-diff t.csv {}",
        "a.xlsx",
        lambda: workbook(far_cells(20_000)),
        "input.too_large",
    ),
    "zip members": (UNZIP, "a.zip", lambda: crowded(100_000), "input.too_large"),
    "zip levels": (UNZIP, "a.zip", lambda: zipped({"a/" * 64 + "b": ""}), "input.too_large"),
    "zip ratio": (UNZIP, "a.zip", lambda: claiming({"a": ""}, 257 * MB, 2), "input.too_large"),
    "yaml size": (CHECK, "r.yaml", lambda: "#" * (MB + 1), "config.invalid"),
    "yaml nesting": (CHECK, "r.yaml", lambda: "[" * 400_000 + "]" * 400_000, "config.invalid"),
    "yaml aliases": (CHECK, "r.yaml", alias_bomb, "config.invalid"),
    "json nesting": (
        "fieldcheck init {}",
        "a.json",
        lambda: "[" * 400_000 + "]" * 400_000,
        "input.unreadable",
    ),
    "rules": (REPLACE, "r.csv", lambda: "before,after\n" + "a,b\n" * 20_001, "rules.invalid"),
    "script size": ("exec {}", "a.ejs", lambda: ";" * 5_000_001, "input.unreadable"),
    "script memory": ("exec {}", "a.ejs", lambda: "new ArrayBuffer(129 << 20)", "exec.failed"),
    "script output": (
        "exec {}",
        "a.ejs",
        lambda: "for (;;) console.log('a'.repeat(99))",
        "exec.failed",
    ),
}
WHOLE_SHEET = '<mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>'
LAST_CELL = '<row r="1048576"><c r="XFD1048576"><v>7</v></c></row>'
WITHIN = {
    "members": ("a.docx", lambda: crowded(49_000)),
    "nesting": ("a.docx", lambda: nested_tables(40)),
    "last cell": ("a.xlsx", lambda: workbook(far_cells(1) + LAST_CELL)),
    "whole sheet merged": ("a.xlsx", lambda: workbook(far_cells(1), WHOLE_SHEET)),
    "wide cell": ("a.docx", lambda: spanning(2**31, 3_000)),
    "wide web cell": ("a.xls", lambda: "<table>" + "<tr><td colspan=99999 rowspan=99999>a" * 50),
    "long line": ("a.txt", lambda: "a" * 50 * MB),
}


@pytest.mark.parametrize("limit", PAST)
def test_a_file_past_a_limit_is_refused(workspace, limit):
    if limit == "long text" and WINDOWS:
        pytest.skip("the libxml2 of Windows has no such limit, and reads it")
    line, name, make, rule = PAST[limit]
    before = workspace.make({name: make(), "t.csv": TABLE}).tree()
    ran = process(*line.format(name).split(), "-f", "json", preexec_fn=cap(1024))
    assert ran.code == 2, ran.stderr
    assert ran.rules == [rule], ran.findings[0]["message"]
    assert ran.findings[0]["suggestion"]
    assert workspace.tree() == before


@pytest.mark.parametrize("shape", WITHIN)
def test_an_extreme_file_within_the_limits_is_read(workspace, shape):
    name, make = WITHIN[shape]
    workspace.make({name: make()})
    ran = process("cat", name, "-f", "json", preexec_fn=cap(1024))
    assert ran.code == 0, ran.stdout + ran.stderr
    assert ran.output
