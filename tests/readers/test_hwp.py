import struct
import zlib

import pytest

from tests.doc2md.files import convert
from tests.readers.hangul import anchor, cell, control, hwp, paragraph, record, stream, string

LIST = record(72, bytes(12))


def markdown(workspace, *paragraphs, **settings):
    return convert(workspace, hwp(stream(*paragraphs), **settings), name="a.hwp")[0]


def table(*cells):
    return paragraph(anchor(11), control("tbl ", bytes(42), record(87), record(77), *cells))


def test_controls_in_the_text_are_not_text(workspace):
    text = f"앞{anchor(9)}뒤\n둘째 😀Ā가" + "나" * 3000
    assert markdown(workspace, paragraph(text)) == "앞\t뒤<br>둘째 😀Ā가" + "나" * 3000 + "\n"


def test_numbers_are_as_hangul_shows_them(workspace):
    heads = [(0, "제^1조"), (8, "^2."), (1, "^3"), *[(0, "")] * 4]
    levels = b"".join(struct.pack("<I8x", kind << 5) + string(text) for kind, text in heads)
    shapes = [record(25, struct.pack("<I26xH", 2 << 23 | depth << 25, 1)) for depth in range(3)]
    info = [record(23, levels + struct.pack("<H7I", 0, 5, *[1] * 6)), *shapes]
    text = markdown(workspace, *(paragraph("글", shape=n) for n in (0, 1, 1, 2, 0)), info=info)
    assert [line.split()[-2] for line in text.splitlines()] == ["제5조", "가.", "나.", "①", "제6조"]


def test_merged_and_nested_cells_keep_their_columns(workspace):
    inner = table(cell(0, 0, paragraph("안")), cell(0, 1, paragraph("쪽")))
    outer = table(
        cell(0, 0, paragraph("가로"), 1, 2),
        cell(1, 0, paragraph("세로"), 2, 1),
        cell(1, 1, inner),
        cell(2, 1, paragraph("끝")),
    )
    assert markdown(workspace, outer).splitlines()[2:] == [
        "| 세로 | <table><tr><td>안</td><td>쪽</td></tr></table> |",
        "|  | 끝 |",
    ]


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        (control("fn  ", b"", LIST, paragraph("각주")), "본문[^1]\n\n[^1]: 각주"),
        (control("head", b"", LIST, paragraph("머리말")), "**Header:** 머리말"),
        (control("gso ", b"", record(76, b"", LIST, paragraph("상자"))), "**Text box:** 상자"),
        (control("gso ", b"", LIST, paragraph("설명"), record(76)), "**Caption:** 설명"),
        (control("eqed", b"", record(88, bytes(4) + string("1 over 2"))), r"$\frac{1}{2}$"),
        (control("new?", b"", record(500, b"", LIST, paragraph("모르는 것"))), "모르는 것"),
    ],
)
def test_text_outside_the_main_flow_is_kept(workspace, part, expected):
    assert expected in markdown(workspace, paragraph(f"본문{anchor(17)}", part))


def test_a_memo_stands_at_its_field(workspace):
    field = control("%unk", bytes(5) + string("MEMO/1/1/0/0/검토자/"))
    last = paragraph("끝", record(93), LIST, paragraph("확인 바람"))
    text = markdown(workspace, paragraph(f"{anchor(3)}금액{anchor(4)}", field), last)
    assert text == "금액\n\n> **Comment (검토자):** 확인 바람\n\n끝\n"


def test_a_tracked_deletion_is_not_live_text(workspace):
    ranges = record(70, struct.pack("<6I", 2, 4, 17 << 24, 4, 6, 16 << 24))
    body = paragraph("금액백만천만원", ranges)
    assert markdown(workspace, body, flags=1 | 1 << 14, folder="ViewText") == "금액천만원\n"


@pytest.mark.parametrize(
    "data",
    [
        hwp(zlib.compress(struct.pack("<I", 66 | 24 << 20) + b"short", wbits=-15)),
        hwp(b"\xff not deflated"),
        hwp(stream(paragraph("둘째 구역이 없음")), sections=2),
    ],
    ids=["cut record", "bad stream", "missing section"],
)
def test_half_a_file_is_an_error(workspace, data):
    ran = workspace.make({"a.hwp": data}).sayso("doc2md", "a.hwp")
    assert (ran.code, ran.rules, list(workspace.tree())) == (2, ["input.damaged"], ["a.hwp"])
