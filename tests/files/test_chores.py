"""Sparing by rank, sorted and counted listings, parts of a file, flattening, separate zips."""

import os
import time

import docx
import openpyxl
import pytest

from sayso.commands.framework.step import make_step, parse_line
from sayso.session import Session
from tests.support import saved, unzipped, zipped


def aged(workspace, files):
    """Each file is a day older than the next."""
    for age, (name, contents) in enumerate(reversed(files.items()), 1):
        workspace.make({name: contents}, age_days=age)
    return workspace


def names(ran):
    return [entry["path"].lstrip("/") for entry in ran.data["entries"]]


def outcome(workspace, line):
    return Session(workspace.root, door="terminal").preview(line).outcomes[-1]


def taken(step, offer):
    """The line that an offer leads to."""
    return offer.line or make_step(step.command.name, **step.values | offer.values).line


def offered(workspace, line):
    met = outcome(workspace, line)
    return [taken(met.step, offer) for offer in (met.error or met.result).offers]


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("--except-newest 1", ["q3.txt"]),
        ("--except-newest 2", ["q2.txt", "q3.txt"]),
        ("--except-oldest 1", ["q1.txt"]),
        ("--except-largest 1", ["q2.txt"]),
        ("--except-smallest 1 --except-oldest 1", ["q1.txt", "q3.txt"]),
        ("--oldest 2 --except-largest 1", ["q2.txt", "q3.txt"]),
    ],
)
def test_ranks_spare_some_of_what_the_rest_picks(workspace, words, left):
    aged(workspace, {"q1.txt": "22", "q2.txt": "333", "q3.txt": "1", "other.txt": "4444"})
    assert workspace.sayso("rm", "--name", "q", *words.split()).code == 0
    assert list(workspace.tree()) == ["other.txt", *left]


def test_the_mark_of_an_open_document_is_not_the_newest(workspace):
    aged(workspace, {"견적1.xlsx": "", "견적2.xlsx": "", "~$견적2.xlsx": ""})
    workspace.sayso("rm", "--name", "견적", "--except-newest", 1)
    assert list(workspace.tree()) == ["견적2.xlsx"]


def test_what_a_rank_spares_protects_its_folder(workspace):
    aged(workspace, {"b/old.txt": "", "a/new.txt": "x"})
    workspace.sayso("rm", "-r", "--type", "all", "--except-largest", 1)
    assert list(workspace.tree()) == ["a/new.txt"]


@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("ls", "d a2.txt a10.pdf b.pdf"),
        ("ls --reverse", "b.pdf a10.pdf a2.txt d"),
        ("ls --sort size", "a2.txt d b.pdf a10.pdf"),
        ("ls --sort kind", "d a10.pdf b.pdf a2.txt"),
        ("find --type files --sort modified", "a2.txt b.pdf a10.pdf d/c.txt"),
        ("find --type files --sort size --reverse --limit 2", "a10.pdf b.pdf"),
    ],
)
def test_listings_are_sorted(workspace, words, order):
    aged(workspace, {"d/c.txt": "333", "a10.pdf": "1", "b.pdf": "22", "a2.txt": "4444"})
    assert names(workspace.sayso(*words.split())) == order.split()


@pytest.mark.parametrize(
    ("by", "counts"),
    [
        ("kind", [("Excel", 2, 3), ("Other", 1, 0), ("PDF", 1, 4)]),
        ("extension", [("(none)", 1, 0), ("csv", 1, 2), ("pdf", 1, 4), ("xlsx", 1, 1)]),
        ("folder", [("d", 3, 6), (".", 1, 1)]),
    ],
)
def test_counts_by_group(workspace, by, counts):
    workspace.make({"a.xlsx": "1", "d/b.csv": "22", "d/c.PDF": "4444", "d/README": ""})
    groups = workspace.sayso("find", "--count-by", by).data["groups"]
    assert [tuple(group.values()) for group in groups] == counts


def test_first_and_last_lines_are_lines_of_content(workspace):
    document = docx.Document()
    for word in ("one", "two", "three", "four"):
        document.add_paragraph(word)
    workspace.make({"a.docx": saved(document), "a.txt": "one\n\ntwo\nthree\n\n\n"})
    assert workspace.sayso("cat", "a.docx", "--head", 2).output.startswith("one\n\ntwo\n… ")
    assert workspace.sayso("cat", "a.docx", "--tail", 2).output == "three\n\nfour"
    assert workspace.sayso("cat", "a.txt", "--tail", 1).output == "three"
    assert workspace.sayso("cat", "a.txt", "--tail", 9).output == "one\n\ntwo\nthree"
    assert workspace.sayso("cat", "a.txt", "--head", 1, "--tail", 1).code == 2


def test_part_of_a_table_keeps_its_header(workspace):
    book = openpyxl.Workbook()
    for row in [("name", "sum"), *((f"n{number}", number) for number in range(1, 9))]:
        book.active.append(row)
    workspace.make({"a.xlsx": saved(book)})
    top = "## Sheet: Sheet\n\n| name | sum |\n| --- | --- |\n"
    assert workspace.sayso("cat", "a.xlsx", "--tail", 1).output == top + "| n8 | 8 |"
    assert workspace.sayso("cat", "a.xlsx", "--head", 1).output.startswith(top + "| n1 | 1 |\n…")
    [following] = parse_line(offered(workspace, "cat a.xlsx --head 1")[0])
    assert workspace.sayso(*following.line.split()).output.startswith(top + "| n2 | 2 |\n…")


RULES = """목차
제42조(해지) ........ 7
제2조(정의) 해지는 제42조에 따른다.
제42조에 따른 통지는 서면으로 한다.
제142조(벌칙) 벌금
제42조의2(특례) 특례
제 42 조 (해지) 본문
Termination is explained below.
# 5. Termination
끝
"""


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("42조", "제 42 조 (해지) 본문"),
        ("제42조", "제 42 조 (해지) 본문"),
        ("2조", "제2조(정의) 해지는 제42조에 따른다."),
        ("42조의2", "제42조의2(특례) 특례"),
        ("termination", "# 5. Termination"),
        ("서면", "제42조에 따른 통지는 서면으로 한다."),
    ],
)
def test_reading_starts_at_the_heading_rather_than_a_mention(workspace, text, first):
    output = workspace.make({"a.txt": RULES}).sayso("cat", "a.txt", "--from", text).output
    assert output == RULES[RULES.index(first) :].rstrip()


def test_a_start_that_is_not_there_is_said(workspace):
    ran = workspace.make({"a.txt": RULES}).sayso("cat", "a.txt", "--from", "43조")
    assert (ran.code, ran.rules) == (2, ["text.absent"])


def test_a_zip_is_listed_without_unpacking(workspace):
    packed = zipped({"자료/": "", "자료/a.txt": "123", "빈/": "", "b.txt": "12345"})
    workspace.make({"x y.zip": packed})
    ran = workspace.sayso("ls", "x y.zip", "--sort", "size")
    assert names(ran) == ["x y.zip/b.txt", "x y.zip/자료/a.txt", "x y.zip/빈"]
    assert [entry["size"] for entry in ran.data["entries"]] == [5, 3, 0]
    assert offered(workspace, 'cat "x y.zip"') == ['ls "x y.zip"']
    assert offered(workspace, 'ls "x y.zip"') == ['unzip "x y.zip"']
    assert workspace.tree() == {"x y.zip": packed}


NESTED = {"p/top.txt": "t", "p/a/1.txt": "1", "p/a/b/2.pdf": "2", "p/a/void/": "", "p/c/3.txt": "3"}


@pytest.mark.parametrize(
    ("words", "after"),
    [
        ("", "p/1.txt p/2.pdf p/3.txt p/top.txt"),
        ("--to new/all", "new/all/1.txt new/all/2.pdf new/all/3.txt p/top.txt"),
        ("--to p/c", "p/c/1.txt p/c/2.pdf p/c/3.txt p/top.txt"),
        ("--kind pdf", "p/2.pdf p/a/1.txt p/a/void/ p/c/3.txt p/top.txt"),
        ("--except c", "p/1.txt p/2.pdf p/a/void/ p/c/3.txt p/top.txt"),
    ],
)
def test_flatten_and_its_undo(workspace, words, after):
    assert (
        workspace.make(NESTED).sayso("flatten", "p", "--remove-emptied", *words.split()).code == 0
    )
    assert list(workspace.tree()) == after.split()
    workspace.sayso("undo")
    assert workspace.tree() == NESTED


def test_flatten_leaves_the_emptied_folders_unless_asked(workspace):
    workspace.make({"p/a/b.txt": "b"}).sayso("flatten", "p")
    assert workspace.tree() == {"p/a/": "", "p/b.txt": "b"}


def test_flatten_trashes_no_folder_that_still_holds_something(workspace):
    files = {"p/a/x.txt": "a", "p/b/x.txt": "b", "p/c/y.txt": "y", "p/c/.notes": "n"}
    assert workspace.make(files).sayso("flatten", "p").rules == ["path.exists"]
    workspace.sayso("flatten", "p", "--remove-emptied", "--on-conflict", "skip")
    assert workspace.tree() == {"p/x.txt": "a", "p/b/x.txt": "b", "p/y.txt": "y", "p/c/.notes": "n"}


def test_flatten_names_the_hidden_things_that_stay_in_subfolders(workspace):
    workspace.make({"p/.top": "", "p/a/x.txt": "", "p/a/.DS_Store": "", "p/a/b/.notes": "n"})
    ran = workspace.make({"p/c/.git/HEAD": "h", "p/d.app/run": "r"}).sayso("flatten", "p")
    assert [one["location"] for one in ran.findings] == ["/p/a/b/.notes", "/p/c/.git", "/p/d.app"]
    assert workspace.sayso("flatten", "p", "--hidden").rules == []


def test_an_archive_for_each(workspace):
    workspace.make({"p/a/1.txt": "1", "p/b.doc": "2", "p/b.pdf": "3", "p/c.txt": "4"})
    workspace.make({"p/c.zip": zipped({"old": ""})})
    assert workspace.sayso("zip", "p/*", "--each").rules == ["path.skipped"]
    made = {n: list(unzipped(data)) for n, data in workspace.tree().items() if n.endswith(".zip")}
    assert made == {
        "p/a.zip": ["a/", "a/1.txt"],
        "p/b.doc.zip": ["b.doc"],
        "p/b.pdf.zip": ["b.pdf"],
        "p/c (2).zip": ["c.txt"],
        "p/c.zip": ["old"],
    }
    workspace.sayso("zip", "p", "--type", "folders", "--each", "--to", "out")
    assert os.listdir(workspace.root / "out") == ["a.zip"]


@pytest.mark.parametrize(
    ("before", "words", "after"),
    [
        ("a.txt", "--date today --date-at end", f"a_{time.strftime('%Y-%m-%d')}.txt"),
        ("a.txt b.txt", "--stem trip --number", "trip_01.txt trip_02.txt"),
        ("a.JPG", "--stem trip.jpg", "trip.JPG"),
        ("a.txt b.txt", "--stem trip_", "trip_01.txt trip_02.txt"),
        ("a.htm b.html c.html.bak", "--replace .htm --with .html", "a.html b.html c.html.bak"),
        ("a.doc b.docx", r"--regex --replace \.doc --with .txt", "a.txt b.docx"),
        ("a_v1.xls b_v1.xlsx", "--replace _v1.xls --with .xls", "a.xls b_v1.xlsx"),
        ("a.mp3 b.tar.gz", "--replace .mp --with .x", "a.mp3 b.tar.gz"),
        ("b.tar.gz", "--replace .tar --with .x", "b.tar.gz"),
    ],
)
def test_renaming(workspace, before, words, after):
    workspace.make(dict.fromkeys(before.split(), ""))
    assert workspace.sayso("rename", "*", *words.split()).code == 0
    assert list(workspace.tree()) == after.split()


def test_each_sort_of_document_gets_a_folder(workspace):
    files = "a.pdf b.xlsx c.csv d.docx e.hwp f.pptx g.txt h.epub pdf/old.pdf"
    workspace.make(dict.fromkeys(files.split(), "")).sayso("organize")
    assert set(workspace.tree()) == {
        *("pdf/a.pdf", "pdf/old.pdf", "Excel/b.xlsx", "Excel/c.csv", "Word/d.docx"),
        *("Hangul/e.hwp", "Slides/f.pptx", "Text/g.txt", "Documents/h.epub"),
    }


def test_tidying_leaves_what_moving_would_break(workspace):
    files = "a.webloc b.pdf b.pdf.part desktop.ini open.xlsx ~$open.xlsx p.html p_files/x.png"
    before = workspace.make(dict.fromkeys(files.split(), "")).tree()
    assert set(workspace.sayso("organize").rules) == {"path.skipped"}
    assert workspace.tree() == before


def test_sorting_by_the_first_word(workspace):
    files = "2024-03-05_견적서.pdf 견적서2.xlsx IMG_1.jpg img-2.jpg"
    files += " alone.txt 12.txt 13.txt memo/ memo.md"
    workspace.make(dict.fromkeys(files.split(), "")).sayso("organize", "--by", "name")
    assert set(workspace.tree()) == {
        *("견적서/2024-03-05_견적서.pdf", "견적서/견적서2.xlsx", "IMG/IMG_1.jpg", "IMG/img-2.jpg"),
        *("alone.txt", "12.txt", "13.txt", "memo/memo.md"),
    }


@pytest.mark.parametrize(
    ("line", "paths"),
    [
        ("mv a.txt x/y/z/", "x/y/z/a.txt"),
        ("cp a.txt d x/y/", "x/y/a.txt x/y/d"),
        ("rename -r --type all --prefix n", "nd/nb.txt na.txt nd"),
        ("rename a.txt --case upper", "A.txt"),
        ("organize", "Text/a.txt"),
        ("zip a.txt d --each", "a.zip d.zip"),
        ("flatten .", "b.txt"),
    ],
)
def test_subjects_are_what_is_produced(workspace, line, paths):
    workspace.make({"a.txt": "", "d/b.txt": ""})
    subjects = outcome(workspace, line).result.subjects
    assert subjects == [str(workspace.root / path) for path in paths.split()]
    workspace.sayso(*line.split())
    assert all(map(os.path.exists, subjects))


@pytest.mark.parametrize(
    "line", ["ls", "find", "find --count-by extension", "du", "tree", "grep x", "cat a.txt"]
)
def test_a_result_that_is_cut_off_offers_the_rest(workspace, line):
    workspace.make({"a.txt": "x\nx\n", "b.md": "x"})
    assert outcome(workspace, f"{line} --limit 1").result.offers[0].values == {"offset": 1}
    assert not outcome(workspace, line).result.offers


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("rm d --kind pdf", ["rm d --kind pdf --recursive"]),
        ("rm *.pdf", ["rm *.pdf --type files --recursive"]),
        ("ls *.pdf", ["find *.pdf --type files --recursive"]),
        ("find d --kind txt --older-than 1y", ["find d --kind txt"]),
        ("rm d --name reprot", ["rm d --name =report.txt"]),
        # Never the whole folder, and never what was to be spared.
        ("rm d --kind hwp", ["ls d"]),
        ("rm d --kind txt --except-newest 1", ["ls d"]),
        ("organize d", [f"organize d --by {by}" for by in ("extension", "month", "year", "name")]),
    ],
)
def test_the_nearest_selections_are_offered(workspace, line, lines):
    workspace.make({"d/report.txt": "", "d/sub/a.pdf": ""})
    assert offered(workspace, line) == lines


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("mv a.txt b.txt v1.x", "mv a.txt b.txt v1.x/"),
        ("rm --except a.txt,b.txt", "rm --except a.txt --except b.txt"),
        ("zip d", "zip d --hidden"),
        ("zip a.txt b.txt --each --to all.zip", "zip a.txt b.txt --each"),
        ("flatten", "flatten ."),
        ("rename a.txt --date-at end", "rename a.txt --date modified --date-at end"),
        ("cat a.txt --pages 2", "cat a.txt"),
        ("cat a.txt --from nowhere", "cat a.txt"),
        ("cat d", "ls d"),
        ("grep x a.txt --per-file 1", "grep x a.txt --per-file 0"),
        ('save "ls" -o b.txt', "save ls --output b.xlsx"),
        ('save "ls *.md"', 'save "find *.md --type files --recursive"'),
    ],
)
def test_advice_is_an_offer_that_works(workspace, line, first):
    workspace.make({"a.txt": "x\nx", "b.txt": "", "c.txt": "", "d/.hidden": "", "d/e.md": ""})
    assert offered(workspace, line)[0] == first
    assert outcome(workspace, first).error is None


def test_flatten_says_so_where_every_file_is_hidden(workspace):
    ran = workspace.make({"p/a/.notes": "n"}).sayso("flatten", "p")
    assert "There are only hidden files: p/a/.notes" in [one["message"] for one in ran.findings]
