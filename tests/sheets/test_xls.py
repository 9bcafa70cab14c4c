import shutil
import subprocess

import pytest

from tests.sheets.books import book, convert


def fill(workbook, sheet):
    sheet.merge_range("A1:C1", "거래처")
    sheet.write_row("A2", ["이름", "우편번호", "비율"])
    for row, name in ((2, "한빛"), (3, "숨긴 곳")):
        sheet.write(row, 0, name)
        sheet.write(row, 1, 1234, workbook.add_format({"num_format": "00000"}))
        sheet.write(row, 2, 0.025, workbook.add_format({"num_format": "0%"}))
    sheet.set_row(3, options={"hidden": True})
    sheet.write_comment("A3", "확인 필요")
    sheet.insert_textbox("E2", "글상자의 글")
    sheet.set_footer("&C대외비")
    workbook.add_worksheet("숨김").hide()


@pytest.fixture(scope="module")
def xls(tmp_path_factory):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice makes the XLS file")
    folder = tmp_path_factory.mktemp("xls")
    (folder / "book.xlsx").write_bytes(book(fill))
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xls", "book.xlsx"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return (folder / "book.xls").read_bytes()


def test_an_xls_file_keeps_formats_hidden_parts_and_what_is_drawn(workspace, xls):
    text, _ = convert(workspace, xls, name="book.xls")
    assert "| 한빛 | 01234 | 3% |\n| 숨긴 곳 (hidden) | 01234 | 3% |" in text
    for piece in ("확인 필요", "글상자의 글", "대외비", "숨김 (hidden)"):
        assert text.count(piece) == 1


def test_it_stores_the_same_values_as_its_xlsx(workspace, xls):
    workspace.make({"a.xls": xls, "a.xlsx": book(fill)})
    assert workspace.sayso("design-diff", "a.xls", "a.xlsx").data["differences"] == 0


def test_half_of_it_is_an_error(workspace, xls):
    text, ran = convert(workspace, xls[: len(xls) // 2], name="book.xls")
    assert (text, ran.code) == (None, 2)
