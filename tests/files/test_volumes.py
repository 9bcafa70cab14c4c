"""Full disks, drives that are pulled out, power cuts and exFAT, on real file systems."""

import os
import sys

import pytest

from tests.files.disks import contents

BIG = {f"{n}.bin": bytes([200 + n]) * 400_000 for n in range(4)}
# Runs sayso, and does a deed just before the first audit event whose "name path path" fits a glob.
AT = """
import os, sys
from fnmatch import fnmatchcase
from sayso.frontends.cli import main
moments, deed = [sys.argv.pop(1)], sys.argv.pop(1)
def watch(name, arguments):
    if moments and name.startswith(("open", "os.")):
        if fnmatchcase(" ".join(map(str, [name, *arguments[:2]])).replace(os.sep, "/"), moments[0]):
            moments.clear()
            exec(deed)
sys.addaudithook(watch)
main()
"""
KILL = "os.kill(os.getpid(), 9)"


def at(place, moment, deed, *words):
    options = ["--workspace", place.root, "-f", "json"]
    return place.run(sys.executable, "-c", AT, moment, deed, *options, *words)


def files(place):
    return {name: data for name, data in contents(place.seen.root).items() if data}


def fill(place):
    with pytest.raises(OSError, match="No space"):
        place.seen.make({"usb/filler": b"\xff" * 20_000_000})


@pytest.mark.parametrize("line", ["mv *.bin usb", "cp *.bin usb", "unzip pack.zip -d usb"])
def test_what_cannot_fit_is_refused_in_the_preview(with_usb, line):
    with_usb.seen.make(BIG)
    with_usb.sayso("zip", "*.bin", "--to", "pack.zip")
    ran = with_usb.sayso(*line.split(), "--dry-run")
    assert (ran.code, ran.rules) == (2, ["disk"]) and "too full" in ran.findings[0]["message"]


def test_an_archive_that_will_fit_once_packed_is_made(with_usb):
    with_usb.seen.make(BIG)
    assert with_usb.sayso("zip", "*.bin", "--to", "usb/all.zip").code == 0


def test_a_disk_that_fills_up_part_way(with_usb):
    with_usb.seen.make({name: BIG[name] for name in ("0.bin", "1.bin")})
    start = files(with_usb)
    crowd = f"open('{with_usb.root}/usb/filler', 'wb').write(bytes(400_000))"
    ran = at(with_usb, "open */1.bin *", crowd, "mv", "*.bin", "usb")
    assert (ran.code, ran.rules, len(ran.data["changes"])) == (2, ["disk"], 1)
    (with_usb.seen.root / "usb/filler").unlink()
    assert with_usb.sayso("undo").code == 0
    assert files(with_usb) == start


@pytest.mark.parametrize("killed", [False, True])
def test_undo_and_looking_work_on_a_full_disk_that_holds_the_state(drives, monkeypatch, killed):
    drives.format("ext4")
    monkeypatch.setenv("SAYSO_HOME", str(drives.root / "usb/state"))
    drives.seen.make({f"usb/in/{n}.txt": str(n) for n in range(300)} | {"usb/out/": ""})
    at(drives, "os.rename */7.txt" if killed else "never", KILL, "cp", "usb/in/*", "usb/out")
    fill(drives)
    for line in ("ls", "du", "ask ls", "history", "undo", "trash empty --yes"):
        assert drives.sayso(*line.split()).code == 0, line
    assert os.listdir(drives.seen.root / "usb/out") == []


def test_with_no_room_at_all_one_can_still_look_and_empty_the_trash(with_usb, monkeypatch):
    monkeypatch.setenv("SAYSO_HOME", str(with_usb.root / "usb/state"))
    with_usb.seen.make({"usb/old.bin": b"\xff" * 300_000, "a.txt": "A", "b.txt": "B"})
    with_usb.sayso("rm", "usb/old.bin")
    at(with_usb, "os.rename */b.txt", KILL, "mv", "*.txt", "new/")
    (with_usb.seen.root / "usb/state/reserve").unlink()
    fill(with_usb)
    assert with_usb.sayso("mkdir", "more").rules == ["journal"]
    assert with_usb.sayso("ls").code == 0
    assert "disk.low" in with_usb.sayso("doctor", "--offline").rules
    assert with_usb.sayso("trash", "empty", "--yes").code == 0
    assert with_usb.sayso("undo").code == 0
    assert (with_usb.seen.root / "a.txt").exists()


def test_a_drive_that_is_pulled_out_right_after_a_move(drives):
    image = drives.format("ext4")
    drives.seen.make({"a.txt": "A", "box/b.txt": "B"})
    start = files(drives)
    assert drives.sayso("mv", "a.txt", "box", "usb/new/deep/").code == 0
    cut = drives.pull(image)
    [refusal] = drives.sayso("undo").findings
    assert "not connected: /usb" in refusal["message"]
    drives.plug(cut)
    assert files(drives) == {f"usb/new/deep/{name}": data for name, data in start.items()}
    assert drives.sayso("undo").code == 0
    assert files(drives) == start


def test_a_drive_that_is_pulled_out_as_the_source_goes(drives):
    image = drives.format("ext4")
    drives.seen.make({"a.txt": "A"})
    at(drives, "os.remove *.moving *", KILL, "mv", "a.txt", "usb/new/")
    cut = drives.pull(image)
    assert drives.sayso("undo").code == 2
    drives.plug(cut)
    assert drives.sayso("undo").code == 0
    assert files(drives) == {"a.txt": b"A"}


def test_what_is_on_an_absent_drive_waits_for_it(drives):
    image = drives.format("ext4")
    drives.seen.make({"a.txt": "A", "usb/b.txt": "B"})
    start = files(drives)
    drives.run("sync", "-f", drives.root / "usb")
    drives.sayso("rm", "a.txt", "usb/b.txt")
    cut = drives.pull(image)
    assert drives.sayso("trash", "list").rules == ["trash.absent"]
    assert drives.sayso("trash", "restore", "b.txt").rules == ["trash.absent"]
    assert drives.sayso("undo", "--force").code == 0
    drives.plug(cut)
    assert drives.sayso("undo").code == 0
    assert files(drives) == start


@pytest.mark.parametrize("count", [3, 40])
@pytest.mark.parametrize("moment", ["never", "os.rename *.new */0.txt", "os.rename *.new */2.txt"])
def test_a_power_cut_around_a_replacing_copy(drives, count, moment):
    image = drives.format("ext4")
    names = [f"{n}.txt" for n in range(count)]
    drives.seen.make({f"usb/{name}": "old" for name in names} | dict.fromkeys(names, "new"))
    drives.run("sync", "-f", drives.root / "usb")
    start = files(drives)
    at(drives, moment, KILL, "cp", "*.txt", "usb", "--on-conflict", "replace")
    if "2.txt" not in moment:  # as ext4 does every few seconds: the names, and not the contents
        drives.run("sync", drives.root / "usb")
    drives.plug(drives.pull(image))
    drives.sayso("pwd")
    assert {files(drives).get(f"usb/{name}") for name in names} <= {b"old", b"new"}
    assert drives.sayso("undo").code == 0
    assert files(drives) == start


def test_two_killed_undos_of_a_move_between_volumes(with_usb):
    with_usb.seen.make({"in/a.txt": "A", "in/b.txt": "B"}, age_days=40)
    start = files(with_usb)
    assert with_usb.sayso("organize", "in", "--by", "month", "--into", "usb/sorted").code == 0
    [month] = os.listdir(with_usb.seen.root / "usb/sorted")
    for name in ("b.txt", "a.txt"):  # each time with the file on both volumes
        assert at(with_usb, f"os.rename */{month}/{name} *.moving", KILL, "undo").code == -9
    assert with_usb.sayso("undo").code == 0
    assert files(with_usb) == start and not (with_usb.seen.root / "usb/sorted").exists()


def test_a_workspace_that_moves_to_another_volume_keeps_its_history(with_usb):
    with_usb.seen.make({"old/a.txt": "A", "old/b.txt": "B"})
    with_usb.sayso("--workspace", with_usb.root / "old", "rm", "b.txt")
    with_usb.run("mv", with_usb.root / "old", with_usb.root / "usb/new")
    assert with_usb.sayso("--workspace", with_usb.root / "usb/new", "undo").code == 0
    assert files(with_usb) == {"usb/new/a.txt": b"A", "usb/new/b.txt": b"B"}


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("rm usb/DOCS/report.TXT", {"usb/Other.txt"}),
        ("mv usb/other.txt usb/docs", {"usb/Docs/Report.txt", "usb/Docs/Other.txt"}),
        ("mv usb/Other.txt usb/OTHER.txt", {"usb/Docs/Report.txt", "usb/OTHER.txt"}),
        ("mv usb/Docs usb/docs", {"usb/docs/Report.txt", "usb/Other.txt"}),
        ("rename usb -r --case upper", {"usb/Docs/REPORT.txt", "usb/OTHER.txt"}),
        ("write usb/other.TXT more --append", {"usb/Docs/Report.txt", "usb/Other.txt"}),
        (
            "cp usb/Other.txt usb/docs/REPORT.txt --on-conflict keep-both",
            {"usb/Docs/Report.txt", "usb/Docs/Report (2).txt", "usb/Other.txt"},
        ),
    ],
)
def test_exfat_keeps_the_case_of_names(drives, line, after):
    drives.format("exfat-fuse")
    drives.seen.make({"usb/Docs/Report.txt": "R", "usb/Other.txt": "O"})
    start = files(drives)
    assert drives.sayso(*line.split()).code == 0
    assert files(drives).keys() == after
    assert drives.sayso("undo").code == 0
    assert files(drives) == start


def test_exfat_takes_two_cases_for_one_name_in_the_preview(drives):
    drives.format("exfat-fuse")
    drives.seen.make({"a.txt": "1", "A.txt": "2", "usb/Docs/": ""})
    ran = drives.sayso("cp", "*.txt", "usb/Docs/new/", "--on-conflict", "replace", "--dry-run")
    assert ran.rules == ["path.exists"]


def test_a_kill_halfway_through_a_change_of_case(drives):
    drives.format("exfat-fuse")
    drives.seen.make({"usb/a.txt": "A"})
    assert at(drives, "os.rename *.renaming *", KILL, "mv", "usb/a.txt", "usb/A.txt").code == -9
    assert drives.sayso("pwd").rules == ["plan.interrupted"]
    assert files(drives) == {"usb/a.txt": b"A"}
