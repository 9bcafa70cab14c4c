import pikepdf
import pytest
from PIL import Image, ImageOps

from tests.pdfs.files import colour_at, drawn, edited, pdf, photo, stored, texts


def test_a_folder_goes_in_a_file_managers_order_and_is_undone(workspace):
    workspace.make({f"scans/{n}.pdf": pdf(f"page {n}") for n in (10, 2, 1)})
    before = workspace.tree()
    ran = workspace.sayso("combine", "scans", "-o", "all.pdf")
    assert texts("all.pdf") == ["page 1", "page 2", "page 10"]
    assert [part["first_page"] for part in ran.data["files"]] == [1, 2, 3]
    workspace.sayso("undo")
    assert workspace.tree() == before


@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("c.pdf a.pdf b.pdf", "cab"),
        ("c.pdf a.pdf b.pdf --order name", "abc"),
        (". --reverse", "cba"),
        (". --order modified", "bca"),
        (". --first c --last a.pdf", "cba"),
    ],
)
def test_the_order_can_be_chosen(workspace, words, order):
    for name, age in (("a", 1), ("b", 3), ("c", 2)):
        workspace.make({f"{name}.pdf": pdf(name)}, age_days=age)
    workspace.sayso("combine", *words.split(), "-o", "all.pdf")
    assert "".join(texts("all.pdf")) == order


def test_photos_go_by_when_they_were_taken_and_no_other_date(workspace):
    workspace.make({"a.jpg": photo(), "b.jpg": photo(taken="2024:12:31 09:00:00")})
    ran = workspace.sayso("combine", ".", "--order", "taken", "-o", "all.pdf")
    assert [part["source"].lstrip("/") for part in ran.data["files"]] == ["b.jpg", "a.jpg"]
    workspace.make({"c.png": stored(Image.new("RGB", (9, 9)), "PNG")})
    assert workspace.sayso("combine", ".", "--order", "taken").rules == ["fact.missing"]


def test_a_second_run_does_not_take_in_the_first_ones_result(workspace):
    workspace.make({"a.pdf": pdf("a"), "b.pdf": pdf("b")})
    assert not workspace.sayso("combine", ".").findings
    [left_out] = workspace.sayso("combine", ".").findings
    assert left_out["message"].endswith("earlier run: combined.pdf")
    assert texts("combined.pdf") == texts("combined (2).pdf") == ["a", "b"]


def test_bookmarks_links_and_form_values_survive(workspace):
    def furnish(canvas, text):
        canvas.bookmarkPage(text)
        canvas.addOutlineEntry(text, text)
        if text.endswith("1"):
            canvas.linkAbsolute("", text[0] + "2", (0, 0, 50, 50))
            canvas.acroForm.textfield(name="payee", value=f"Mr {text[0]}")

    workspace.make({f"{n}.pdf": pdf(f"{n}1", f"{n}2", each=furnish) for n in "ab"})
    workspace.sayso("combine", "a.pdf", "b.pdf", "-o", "all.pdf")
    with pikepdf.open("all.pdf") as whole, whole.open_outline() as outline:
        assert [item.title for item in outline.root] == ["a1", "a2", "b1", "b2"]
        links = [n for page in whole.pages for n in page.get("/Annots", []) if "/Dest" in n]
        assert [pikepdf.Page(link.Dest[0]).index for link in links] == [1, 3]
        fields = {str(field.T): str(field.V) for field in whole.Root.AcroForm.Fields}
        assert sorted(fields.values()) == ["Mr a", "Mr b"]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_upright_and_not_compressed_again(workspace, orientation):
    pixels = Image.new("RGB", (120, 80), "blue")
    pixels.paste("red", (0, 0, 60, 40))
    workspace.make({"a.jpg": (data := photo(pixels, orientation))})
    workspace.sayso("combine", "a.jpg", "-o", "all.pdf")
    upright, page = ImageOps.exif_transpose(Image.open("a.jpg")), drawn("all.pdf")
    for corner in ((0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)):
        assert colour_at(page, *corner) == colour_at(upright, *corner)
    made = workspace.tree()["all.pdf"]
    assert data[data.rindex(b"\xff\xda") :] in made
    assert b"SECRET-DATUM" not in made


def test_what_cannot_be_kept_is_reported(workspace):
    def sign_and_attach(document):
        value = pikepdf.Dictionary(ByteRange=[0, 1, 2, 3])
        field = pikepdf.Dictionary(FT=pikepdf.Name.Sig, T="signature", V=value)
        document.Root.AcroForm = pikepdf.Dictionary(Fields=[document.make_indirect(field)])
        document.attachments["terms.txt"] = b"terms"

    workspace.make({"a.pdf": edited(pdf("a"), sign_and_attach), "b.pdf": pdf("b")})
    ran = workspace.sayso("combine", ".", "-o", "all.pdf")
    assert set(ran.rules) == {"loss.signature", "loss.attachments"}


@pytest.mark.parametrize(
    ("bad", "rule"),
    [
        (pdf("b", encrypt="password"), "input.encrypted"),
        (
            edited(pdf("b"), lambda _: None, encryption=pikepdf.Encryption(owner="password")),
            "input.encrypted",
        ),
        (pdf("b")[:700], "input.damaged"),
    ],
    ids=["password", "protected", "half"],
)
def test_with_one_bad_file_nothing_is_made(workspace, bad, rule):
    before = workspace.make({"a.pdf": pdf("a"), "b.pdf": bad}).tree()
    ran = workspace.sayso("combine", ".", "-o", "all.pdf")
    assert (ran.rules, workspace.tree()) == ([rule], before)
    assert "b.pdf" in ran.findings[0]["location"]


def test_an_input_is_never_written_over(workspace):
    before = workspace.make({"a.pdf": pdf("a"), "b.pdf": pdf("b")}).tree()
    assert workspace.sayso("combine", "a.pdf", "b.pdf", "-o", "a.pdf").code
    assert workspace.tree() == before
