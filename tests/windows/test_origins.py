"""Mark-of-the-Web: a blocked macro file never becomes a trusted one."""

import pytest

from sayso import system
from tests.support import zipped

MARK = b"[ZoneTransfer]\r\nZoneId=3\r\nHostUrl=https://example.org/private\r\n"
BARE = b"[ZoneTransfer]\r\nZoneId=3\r\n"


@pytest.fixture
def office(workspace, streams, across_volumes):
    workspace.make({"box/a.xlsm": "macro", "own.xlsm": "mine", "t.csv": "a,b\n1,2\n", "usb/": ""})
    workspace.make({"in.zip": zipped({"x/b.docm": "macro"}), "p.pdf": "%PDF"}, age_days=2)
    for name in ("box/a.xlsm", "in.zip", "t.csv", "p.pdf"):
        system.set_origin_mark(str(workspace.root / name), MARK)
    return workspace


@pytest.mark.parametrize(
    ("line", "made", "mark"),
    [
        ("cp box/a.xlsm b.xlsm", "b.xlsm", MARK),
        ("cp box crate", "crate/a.xlsm", MARK),
        ("cp box/a.xlsm own.xlsm --on-conflict replace", "own.xlsm", MARK),
        ("mv box usb", "usb/box/a.xlsm", MARK),
        ("unzip in.zip --to out", "out/x/b.docm", BARE),
        ("zip box own.xlsm --to out.zip", "out.zip", BARE),
        ("zip box --to z.zip && unzip z.zip --to out", "out/box/a.xlsm", BARE),
        ("convert t.csv --to xlsx -d out", "out/t.xlsx", BARE),
        ("office-replace t.csv --from a --to c -o out", "out/t.csv", BARE),
        ("write t.csv 3,4 --append", "t.csv", BARE),
        ("cp own.xlsm b.xlsm", "b.xlsm", b""),
        ("cat t.csv && write note.txt hi", "note.txt", b""),
    ],
)
def test_the_mark_goes_with_the_contents(office, line, made, mark):
    assert office.ask(line).code == 0
    assert system.origin_mark(str(office.root / made)) == mark


def test_marking_keeps_a_copys_time(office):
    office.sayso("cp", "in.zip", "out.zip")
    times = {(office.root / name).stat().st_mtime_ns for name in ("in.zip", "out.zip")}
    assert len(times) == 1


@pytest.mark.parametrize("is_known", [True, False])
@pytest.mark.parametrize("line", ["cp box usb", "mv box/a.xlsm usb", "unzip in.zip --to usb"])
def test_a_disk_that_keeps_no_marks_gets_no_macro_file(office, monkeypatch, line, is_known):
    def refuse(path, mark):
        raise FileNotFoundError(path)

    monkeypatch.setattr(system, "set_origin_mark", refuse)
    monkeypatch.setattr(system, "keeps_origin_marks", lambda folder: not is_known)
    start = office.tree()
    assert office.sayso(*line.split()).rules == ["disk.origin"]
    assert office.tree() == start
    assert office.sayso("cp", "p.pdf", "own.xlsm", "usb").code == 0
