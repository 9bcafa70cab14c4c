from pathlib import Path

import pikepdf
import pytest

from tests.pdfs.files import edited, everything_in, pdf, texts


def pieces(folder):
    return {path.name: "".join(texts(path)) for path in sorted(Path(folder).iterdir())}


@pytest.mark.parametrize(
    ("words", "made"),
    [
        ("--every 2", {"a_1-2.pdf": "12", "a_3-4.pdf": "34", "a_5.pdf": "5"}),
        ("--parts 2", {"a_1-3.pdf": "123", "a_4-5.pdf": "45"}),
        ("--after 1,4", {"a_1.pdf": "1", "a_2-4.pdf": "234", "a_5.pdf": "5"}),
        ("--pages 4-,1", {"a_4-5,1.pdf": "451"}),
        ("--pages odd --drop last", {"a_1,3.pdf": "13"}),
        ("--drop 2,r2", {"a_edited.pdf": "135"}),
        ("", {f"a_{n}.pdf": n for n in "12345"}),
    ],
)
def test_pages_go_where_they_were_asked_to(workspace, words, made):
    before = workspace.make({"a.pdf": pdf(*"12345")}).tree()
    workspace.sayso("split", "a.pdf", *words.split(), "-d", "out")
    assert pieces("out") == made
    workspace.sayso("undo")
    assert workspace.tree() == before


@pytest.mark.parametrize(
    "words",
    [
        "--pages 6",
        "--pages one",
        "--drop all",
        "--every 2 --parts 2",
        "--rotate 1 --degrees 45",
        "--pages 1 -o a.pdf",
        "--every 2 -o b.pdf",
    ],
)
def test_what_makes_no_sense_makes_nothing(workspace, words):
    before = workspace.make({"a.pdf": pdf(*"12345")}).tree()
    assert workspace.sayso("split", "a.pdf", *words.split()).code in (1, 2)
    assert workspace.tree() == before


def test_only_the_named_pages_turn(workspace):
    workspace.make({"a.pdf": pdf(*"123")})
    workspace.sayso("split", "a.pdf", "--rotate", "2-3", "--degrees", "270", "-o", "b.pdf")
    with pikepdf.open("b.pdf") as turned:
        assert [page.get("/Rotate", 0) for page in turned.pages] == [0, 270, 270]


def test_pieces_are_cut_and_named_by_what_they_say(workspace):
    workspace.make({"pay.pdf": pdf("Payee: Kim", "Payee: Kim", "Payee: Lee", "Notice")})
    ran = workspace.sayso("split", "pay.pdf", "--by", "Payee", "--to", "{Payee} May", "-d", "out")
    assert pieces("out") == {
        "Kim May.pdf": "Payee: KimPayee: Kim",
        "Lee May.pdf": "Payee: Lee",
        "pay_4.pdf": "Notice",
    }
    assert ran.rules == ["fact.missing"]


def test_a_piece_holds_nothing_of_the_other_pages(workspace):
    def furnish(canvas, name):
        canvas.beginForm(f"stamp{len(name)}")
        canvas.drawString(72, 600, f"{name}'s stamp")
        canvas.endForm()
        canvas.doForm(f"stamp{len(name)}")
        canvas.bookmarkPage(name)
        canvas.addOutlineEntry(f"{name}'s bookmark", name)
        canvas.linkAbsolute("", "Bernadette", (0, 0, 50, 50))
        canvas.acroForm.textfield(name=f"pay{len(name)}", value=f"{name}'s pay")

    def share_all(document):
        """As many programs write it: one list of resources, and one family of fields."""
        first, second = document.pages
        for key, form in second.Resources.XObject.items():
            first.Resources.XObject[key] = form
        second.Resources = first.Resources = document.make_indirect(first.Resources)
        form = document.Root.AcroForm
        family = document.make_indirect(pikepdf.Dictionary(T="all", Kids=form.Fields))
        for field in family.Kids:
            field.Parent = family
        form.Fields = [family]

    workspace.make({"a.pdf": edited(pdf("Abigail", "Bernadette", each=furnish), share_all)})
    workspace.sayso("split", "a.pdf", "-d", "out")
    first, second = everything_in("out/a_1.pdf"), everything_in("out/a_2.pdf")
    assert all(b"Abigail's " + part in first for part in (b"stamp", b"bookmark", b"pay"))
    assert b"Bernadette" not in first
    assert b"Abigail" not in second


def test_an_encrypted_file_is_refused(workspace):
    workspace.make({"a.pdf": pdf("1", "2", encrypt="password")})
    assert workspace.sayso("split", "a.pdf").rules == ["input.encrypted"]


def test_a_folder_after_o_gets_the_pieces(workspace):
    workspace.make({"a.pdf": pdf("1", "2"), "out/": ""}).sayso("split", "a.pdf", "-o", "out")
    assert pieces("out") == {"a_1.pdf": "1", "a_2.pdf": "2"}


def test_a_page_without_the_label_may_stay_with_the_one_before(workspace):
    workspace.make({"pay.pdf": pdf("Payee: Kim", "Notice", "Payee: Lee")})
    workspace.sayso("split", "pay.pdf", "--by", "Payee", "--continued", "-d", "out")
    assert pieces("out") == {"Kim.pdf": "Payee: KimNotice", "Lee.pdf": "Payee: Lee"}
