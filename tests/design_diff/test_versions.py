"""Which files of two folders are one file, and which of two versions is the older."""

import pytest

from sayso.workspace.version_marks import in_order
from tests.design_diff.versions import as_docx


def text(subject, last="끝"):
    return "\n".join([*(f"{subject}의 {number}번째 조항" for number in range(9)), last])


def folders(workspace, old, new):
    for folder, files in (("a", old), ("b", new)):
        workspace.make({f"{folder}/{name}": data for name, data in files.items()})
    return workspace.sayso("design-diff", "a", "b")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("API명세서_v1.0.txt", "API명세서_v1.1.txt"),
        ("API명세서.txt", "API명세서 (최종).txt"),
        ("화면설계_20250301.txt", "화면설계_2025-04-02_수정본.txt"),
        ("v1/spec rev.A.txt", "v2/spec rev.A - Copy.txt"),
        ("견적서 1차.txt", "견적서 2차.txt"),
    ],
)
def test_files_are_paired_across_version_marks(workspace, old, new):
    ran = folders(workspace, {old: "one"}, {new: "one more"})
    assert (ran.rules, ran.data["pairs"]) == (["paragraph_changed"], {f"b/{new}": f"a/{old}"})


def test_a_number_that_names_a_file_is_no_version(workspace):
    old = {f"IF-{number}_v1.txt": text(number) for number in ("010", "020")}
    new = {f"IF-{number}_v2.txt": text(number) for number in ("020", "030")}
    ran = folders(workspace, old, new)
    assert ran.rules == ["file_removed", "file_added"]
    assert ran.data["pairs"] == {"b/IF-020_v2.txt": "a/IF-020_v1.txt"}


def test_of_several_versions_the_highest_are_compared(workspace):
    ran = folders(workspace, {"s_v1.9.txt": "a", "s_v1.10.txt": "b"}, {"s_v2.txt": "c"})
    assert ran.data["pairs"] == {"b/s_v2.txt": "a/s_v1.10.txt"}


def test_a_renamed_file_is_known_by_its_contents(workspace):
    old = {"약관.docx": as_docx(*text("약관").split("\n")), "a.png": b"\x89PNG\0", "x.txt": text(1)}
    new = {"terms.docx": as_docx(*text("약관", "끝.").split("\n")), "logo/b.png": b"\x89PNG\0"}
    ran = folders(workspace, old, new | {"y.txt": text(2)})
    assert [(item["rule_id"], item["field"]) for item in ran.findings] == [
        ("file_removed", "x.txt"),
        ("file_renamed", "logo/b.png"),
        ("file_renamed", "terms.docx"),
        ("paragraph_changed", ""),
        ("file_added", "y.txt"),
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("api_v1.9.xlsx", "api_v1.10.xlsx"),
        ("apiV1_final.xlsx", "apiV2_draft.xlsx"),
        ("api.xlsx", "api_v2.xlsx"),
        ("명세서_1.2.xlsx", "명세서_1.3.xlsx"),
        ("lease_old.txt", "lease_new.txt"),
        ("계약서_초안.docx", "계약서.docx"),
        ("계약서_최종.docx", "계약서_최종_수정.docx"),
        ("계약서최종.docx", "계약서_진짜최종.docx"),
        ("조직도(변경전).pptx", "조직도(변경후).pptx"),
        ("보고_241230.hwp", "보고_2025.1.6.hwp"),
        ("주간보고_0928.hwp", "주간보고_1005.hwp"),
        ("주간보고 9월 4주차.hwp", "주간보고 10월 첫째주.hwp"),
        ("주간보고_10월1주.hwp", "주간보고_10월2주.hwp"),
        ("weekly W9.docx", "weekly W10.docx"),
        ("sales Q4 2024.xlsx", "sales Q1 2025.xlsx"),
        ("minutes March 3.docx", "minutes Apr 1.docx"),
        ("2025 상반기.xlsx", "2025 하반기.xlsx"),
        ("보고_3월_v2.hwp", "보고_4월_v1.hwp"),
        ("quote2.pdf", "quote10.pdf"),
        ("v1.0/api.xlsx", "v1.1/api.xlsx"),
    ],
)
def test_names_tell_old_from_new(old, new):
    assert in_order([old, new]) == in_order([new, old]) == [old, new]


@pytest.mark.parametrize(
    "names",
    [
        ["b.txt", "a.txt"],
        ["a (1).txt", "a.txt"],
        ["a_1228.txt", "a_0104.txt"],
    ],
)
def test_names_that_do_not_say_give_no_order(names):
    assert in_order(names) == []


def test_a_whole_series():
    names = [f"주간보고_{week}주차.docx" for week in (8, 9, 10, 11)]
    assert in_order(sorted(names)) == names
