import io
import os
import stat
import struct
import unicodedata
import zipfile
import zlib

import pytest

from sayso.documents import archives
from tests.support import needs_links


def zipped(members, method=zipfile.ZIP_DEFLATED):
    """A member's name may be bytes, which are stored as they are, without the UTF-8 flag."""
    buffer, stand_ins = io.BytesIO(), {}
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for number, (name, data) in enumerate(members.items()):
            if isinstance(name, bytes):
                stand_ins[(stand_in := chr(65 + number) * len(name)).encode()] = name
                name = stand_in
            archive.writestr(name, data)
    packed = buffer.getvalue()
    for stand_in, name in stand_ins.items():
        packed = packed.replace(stand_in, name)
    return packed


def names_in(path):
    with zipfile.ZipFile(path) as archive:
        return archive.namelist()


def test_there_and_back(workspace):
    files = {"자료/보고서.txt": "내용", "자료/빈 폴더/": "", "자료/x/a.jpg": b"\xff" * 9}
    workspace.make(files, age_days=40)
    assert workspace.ask("zip 자료 && rm 자료 && unzip 자료.zip && rm 자료.zip").code == 0
    assert workspace.tree() == files
    assert workspace.sayso("find", "--older-than", "39d", "--count").data["files"] == 2


def test_names_are_composed_and_flagged(workspace):
    workspace.make({unicodedata.normalize("NFD", "보고서.txt"): "1"})
    os.utime(next(workspace.root.iterdir()), (0, 0))
    workspace.sayso("zip", "보고서.txt", "--to", "out")
    with zipfile.ZipFile("out.zip") as archive:
        assert [(i.filename, i.flag_bits & 0x800) for i in archive.infolist()] == [
            ("보고서.txt", 0x800)
        ]


@pytest.mark.parametrize(
    ("line", "made", "names"),
    [
        ("x/a.txt", "x/a.zip", ["a.txt"]),
        ("x --kind txt,md", "x/x.zip", ["a.txt", "b.md"]),
        ("-r out.zip x c", "out.zip", ["c", "x/", "x/a.txt", "x/b.md"]),
        ("x/a.txt c --to new/", "new/workspace.zip", ["c", "x/a.txt"]),
        ("x --to x/in.zip", "x/in.zip", ["x/", "x/a.txt", "x/b.md"]),
        ("x/*.md --to x", "x/b.zip", ["b.md"]),
        (".", "workspace.zip", [f"workspace/{n}" for n in ("", "c", "x/", "x/a.txt", "x/b.md")]),
    ],
)
def test_where_the_archive_goes(workspace, line, made, names):
    workspace.make({"x/a.txt": "1", "x/b.md": "2", "c": "3"})
    assert workspace.sayso("zip", *line.split()).code == 0
    assert names_in(made) == names


def test_an_archive_is_not_packed_into_itself(workspace):
    workspace.make({"a.zip": "mine"}).sayso("zip", "a.zip", "-o", "a.zip", "--on-conflict=replace")
    assert workspace.tree() == {"a.zip": "mine"}


def test_zip_says_what_it_leaves_out_and_overwrites_nothing(workspace):
    workspace.make({"x/a": "1", "x/.env": "key", "x/.DS_Store": "", "x.zip": "mine"})
    assert workspace.sayso("zip", "x.zip", "x").rules == ["path.exists"]
    assert [f["location"] for f in workspace.sayso("zip", "x").findings] == ["/x/.env"]
    assert (names_in("x (2).zip"), workspace.tree()["x.zip"]) == (["x/", "x/a"], "mine")


@pytest.mark.parametrize(
    "name",
    [
        "회의/보고서 (최종).txt".encode("cp949"),
        "회의\\보고서 (최종).txt".encode("cp949"),
        unicodedata.normalize("NFD", "회의/보고서 (최종).txt").encode(),
        unicodedata.normalize("NFD", "회의/보고서 (최종).txt"),
    ],
)
def test_names_come_out_readable(workspace, name):
    workspace.make({"in.zip": zipped({name: "1", "__MACOSX/._x": "2"})}).ask(
        "unzip in.zip && rm in.zip"
    )
    assert workspace.tree() == {"in/회의/보고서 (최종).txt": "1"}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("사진/IMG_1.jpg", "cp949"),
        ("Büro/Übersicht März.txt", "cp437"),
        ("Relatório de ações.doc", "cp850"),
        ("Отчет за март.txt", "cp866"),
        ("資料/請求書.pdf", "cp932"),
        ("合同/会议记录.doc", "gbk"),
    ],
)
def test_names_from_any_windows(workspace, name, encoding):
    ran = workspace.make({"in.zip": zipped({name.encode(encoding): "1"})}).sayso("unzip", "in.zip")
    assert workspace.tree()[f"in/{name}"] == "1"
    assert ran.rules == ([] if encoding == "cp949" else ["unzip.encoding"])


def test_the_encoding_of_names_can_be_given(workspace):
    workspace.make({"in.zip": zipped({"報價單.txt".encode("cp950"): "1"})})
    workspace.sayso("unzip", "in.zip", "--encoding", "cp950")
    assert workspace.tree()["in/報價單.txt"] == "1"


@pytest.mark.parametrize(
    ("attributes", "inside"), [(0x10, {}), (0o40755 << 16, {}), (0x20, {"lib/a.txt": "1"})]
)
def test_a_folder_without_its_slash(workspace, attributes, inside):
    folder = zipfile.ZipInfo("lib")
    folder.external_attr = attributes
    workspace.make({"in.zip": zipped({folder: "", **inside})}).sayso("unzip", "in.zip")
    assert (workspace.root / "in/lib").is_dir()


def test_a_name_in_the_unicode_field_wins(workspace):
    info, name = zipfile.ZipInfo("__.txt"), "한글.txt".encode()
    info.extra = struct.pack("<HHBI", 0x7075, 5 + len(name), 1, zlib.crc32(b"__.txt")) + name
    workspace.make({"in.zip": zipped({info: "1"})}).sayso("unzip", "in.zip", "-d", "out")
    assert workspace.tree()["out/한글.txt"] == "1"


def test_odd_members_are_kept_or_said(workspace):
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    members = {link: "..", "link/a": "1", "10:30?.txt": "2", "b": "3", "./b": "4"}
    ran = workspace.make({"in.zip": zipped(members)}).ask("unzip in.zip && rm in.zip")
    assert ran.rules == ["unzip.left_out", "unzip.renamed"]
    assert workspace.tree() == {
        "in/link/a": "1",
        "in/10_30_.txt": "2",
        "in/b": "3",
        "in/b (2)": "4",
    }


def test_a_folder_stands_for_its_zips(workspace):
    workspace.make({"x/a.zip": zipped({"1": "1"}), "x/b.docx": zipped({"2": "2"})}).sayso(
        "unzip", "x"
    )
    assert set(workspace.tree()) == {"x/a.zip", "x/b.docx", "x/a/1"}


def _with_field(packed, offset, value):
    """Overwrite a field of the first member's record in the directory."""
    at = packed.index(b"PK\x01\x02") + offset
    return packed[:at] + value + packed[at + len(value) :]


GOOD = zipped({"a.txt": "text " * 50})
BAD = {
    "parent": (zipped({"ok": "", "x/../../evil": ""}), "unzip.outside"),
    "backslashes": (zipped({"..\\evil": ""}), "unzip.outside"),
    "absolute": (zipped({"/evil": ""}), "unzip.outside"),
    "drive": (zipped({"C:\\evil": ""}), "unzip.outside"),
    "deep": (zipped({"x/" * 70 + "a": ""}), "input.too_large"),
    "many": (zipped({str(n): "" for n in range(11)}), "input.too_large"),
    "bomb": (_with_field(GOOD, 24, struct.pack("<I", 2**31)), "input.too_large"),
    "password": (_with_field(GOOD, 8, b"\x01"), "input.encrypted"),
    "lzma": (zipped({"a": "1"}, zipfile.ZIP_LZMA), "input.unsupported"),
    "half": (GOOD[:50], "input.damaged"),
}


@pytest.mark.parametrize("case", BAD)
def test_refused_before_anything_is_written(workspace, monkeypatch, case):
    monkeypatch.setattr(archives, "MAX_MEMBERS", 10)
    packed, rule = BAD[case]
    ran = workspace.make({"in.zip": packed}).sayso("unzip", "in.zip")
    assert (ran.code, ran.rules) == (2, [rule])
    assert [path.name for path in workspace.root.parent.rglob("*")] == ["workspace", "in.zip"]


def test_a_member_that_understates_its_size_is_not_written(workspace):
    ran = workspace.make({"in.zip": _with_field(GOOD, 24, b"\x05")}).sayso(
        "unzip", "in.zip", "-d", "."
    )
    assert (ran.code, ran.rules, list(workspace.tree())) == (2, ["input.damaged"], ["in.zip"])


@needs_links
def test_a_link_in_the_destination_is_not_followed(workspace, tmp_path):
    os.symlink(tmp_path, "out")
    ran = workspace.make({"in.zip": zipped({"out/a": "1"})}).sayso("unzip", "in.zip", "-d", ".")
    assert (ran.code, (tmp_path / "a").exists()) == (2, False)
