"""Finding, searching and moving files in bulk, each at two sizes to show how it grows."""

import os
import random
import shutil

from benchmarks.harness import BIN, PEERS, Row, timed

SAYSO = BIN / "sayso"
SCALE = int(os.environ.get("SAYSO_BENCHMARK_SCALE", 1))  # 10 takes minutes, and 5 GB of disk
SEARCHED, MOVED = 100_000 * SCALE, 20_000 * SCALE
FILES_PER_FOLDER = 100
WORDS = ["meeting", "budget", "invoice", "delivery", "review", "회의", "예산", "견적", "납품"]
RULES = """
rules:
  - locations: {inbox}
    filters:
      - extension: pdf
    actions:
      - move: {done}/
"""


def run(scratch):
    for share in (10, 1):
        yield from _searches(scratch / "notes", SEARCHED // share)
    for share in (10, 1):
        yield from _moves(scratch / f"moves-{share}", MOVED // share)


def _searches(folder, count):
    _write_notes(folder, count)
    ours = timed([SAYSO, "find", "--name", "report", "--limit", "0"], cwd=folder, runs=5)
    theirs = timed(["find", ".", "-iname", "*report*"], cwd=folder, runs=5)
    yield Row(f"`find --name` in {count:,} files", ours, "GNU `find -iname`", theirs)
    words = {"penalty": "1%", "위약금": "1%"} | ({"budget": "all"} if count < SEARCHED else {})
    for word, share in words.items():
        ours = timed([SAYSO, "grep", word, "--limit", "0"], cwd=folder)
        theirs = timed(["env", "LC_ALL=C.UTF-8", "grep", "-rniF", word, "."], cwd=folder)
        job = f"`grep {word}` in {count:,} text files, {share} of which match"
        yield Row(job, ours, "GNU `grep -rniF`", theirs)


def _write_notes(folder, count):
    """Notes of 1 to 4 KB. One in a hundred is a report, and another mentions a penalty."""
    chance = random.Random(count)
    lines = [" ".join(chance.choices(WORDS, k=10)) + "\n" for _ in range(1_000)]
    for number in range(count):
        shelf = number // FILES_PER_FOLDER
        place = folder / f"team-{shelf % 20}" / f"project-{shelf}"
        if number % FILES_PER_FOLDER == 0:
            place.mkdir(parents=True, exist_ok=True)
        name = {7: "Report", 8: "회의록"}.get(number % 100, "note")
        text = "".join(chance.choices(lines, k=chance.randint(15, 55)))
        ending = "Penalty clause: 위약금 10%\n" if number % 100 == 42 else ""
        (place / f"{name}-{number}.txt").write_bytes((text + ending).encode())


def _moves(folder, count):
    inbox, done = folder / "inbox", folder / "done"
    inbox.mkdir(parents=True)
    done.mkdir()
    for number in range(count):
        (inbox / f"scan-{number}.pdf").write_bytes(b"%PDF")

    def put_back():
        for name in os.listdir(done):
            os.rename(done / name, inbox / name)

    def move(command, runs=3):
        timing = timed(command, cwd=folder, runs=runs, before=put_back)
        assert len(os.listdir(done)) == count
        return timing

    theirs = move(["sh", "-c", r"printf '%s\0' inbox/*.pdf | xargs -0 mv -t done"])
    ours = move([SAYSO, "mv", "inbox/*.pdf", "done"])
    yield Row(f"`mv` of {count:,} files", ours, "GNU `mv`", theirs)
    undone = timed(
        [SAYSO, "undo"], cwd=folder, before=lambda: move([SAYSO, "mv", "inbox/*.pdf", "done"], 1)
    )
    assert len(os.listdir(inbox)) == count
    yield Row(f"`undo` of {count:,} moves", undone, "GNU `mv`", theirs)
    if organize := shutil.which("organize", path=PEERS):
        rules = folder / "rules.yaml"
        rules.write_text(RULES.format(inbox=inbox, done=done))
        theirs = move([organize, "run", rules, "--format", "errorsonly"], runs=1)
        yield Row(f"`mv` of {count:,} files", ours, "`organize-tool`", theirs)
