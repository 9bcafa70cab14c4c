"""Text files as programs around the world save them."""

import sys

import pytest

ROWS = "".join(f"A-{n},2026-01-05,{n * 37}\n" for n in range(3_000))
SAMPLES = [
    ("주문번호,날짜,금액\n" + ROWS, "cp949"),
    ("id,date,total\n" + ROWS + "김민수,서울특별시,1\n", "cp949"),
    ("번호,비고\n1,a\n", "cp949"),
    ("id,name\n1,가나\n", "cp949"),
    ("编号,部门\n1,a\n", "gbk"),
    ("Name\nGRÖßE\nRODRÍGUEZ\nSÃO JOÃO\nAÇÃO\n", "cp1252"),
    ("Имя,Город\nИван,Москва\n", "cp1251"),
    ("姓名,城市\n张三,北京\n李四,上海\n", "gbk"),
    ("姓名,城市\n張三,臺北\n", "big5"),
    ("氏名,住所\n山田太郎,東京都①\n", "cp932"),
    ("Imię,Miasto\nŁukasz,Łódź\nMałgorzata,Kraków\n", "cp1250"),
    ("Name,Ort\nMüller,Köln\n", "cp1252"),
    ("\ufeff이름\n홍길동\n", "utf-16-be"),
]


def shown(workspace, data):
    return workspace.make({"a.txt": data}).sayso("cat", "a.txt", "--limit", 0)


@pytest.mark.parametrize(("text", "encoding"), SAMPLES, ids=[one[1] for one in SAMPLES])
def test_it_reads_as_it_was_written(workspace, text, encoding):
    assert shown(workspace, text.encode(encoding)).output == text.strip("\ufeff\n")


def test_one_damaged_byte_spoils_only_itself(workspace):
    ran = shown(workspace, "회의는 금요일입니다\n끝".encode()[:-1])
    assert (ran.output, ran.rules) == ("회의는 금요일입니다\n\ufffd", ["loss.garbled_text"])


def test_a_stray_nul_does_not_make_it_binary(workspace):
    assert shown(workspace, b"id,name\n1,Kim\0\n").code == 0


def test_utf16_without_its_mark_is_refused_with_the_cause(workspace):
    ran = shown(workspace, "name,city\n".encode("utf-16-le"))
    assert ran.code == 2
    assert "byte order mark" in ran.findings[0]["message"]


def test_where_chardetng_has_no_build(workspace, monkeypatch):
    monkeypatch.setitem(sys.modules, "rs_chardet", None)
    assert shown(workspace, "다음 주에 만납니다".encode("cp949")).output == "다음 주에 만납니다"
