"""To pictures and to text. `test_office.py` has documents to PDF."""

import os
from pathlib import Path

from PIL import Image

from sayso.contract.progress import watched_by
from sayso.documents.model import Source
from sayso.tools.pictures.of_pages import pictures_of_pages
from tests.doc2md.files import docx, paragraph, run
from tests.pdfs.files import BLUE, RED, colour_at, pdf, photo, stored, texts


def test_the_chosen_pages_become_pictures(workspace):
    workspace.make({"a.pdf": pdf(*"123456789X", pagesize=(144, 72))})
    workspace.sayso("convert", "a.pdf", "--to", "png", "--pages", "2,last", "--dpi", "100")
    assert list(workspace.tree()) == ["a.pdf", "a_02.png", "a_10.png"]
    with Image.open("a_02.png") as page:
        assert page.size == (200, 100)


def test_a_single_document_tells_its_progress(workspace):
    workspace.make({"a.pdf": pdf(*"123")})
    totals = []
    with watched_by(lambda label, done, total: totals.append(total)):
        pictures_of_pages(Source("a.pdf", "a.pdf"), "PNG", "", 10, "page")
    assert 3 in totals


def test_clear_parts_become_white_in_a_jpeg(workspace):
    workspace.make({"a.png": stored(Image.new("RGBA", (9, 9)), "PNG")})
    assert workspace.sayso("convert", "a.png", "--to", "jpg").rules == ["loss.transparency"]
    with Image.open("a.jpg") as copy:
        assert (copy.format, copy.getpixel((4, 4))) == ("JPEG", (255, 255, 255))


def test_a_turned_photo_comes_out_upright(workspace):
    workspace.make({"a.jpg": photo(orientation=8)})
    workspace.sayso("convert", "a.jpg", "--to", "png")
    with Image.open("a.png") as copy:
        assert (colour_at(copy, 0.5, 0.2), colour_at(copy, 0.5, 0.8)) == (BLUE, RED)


def test_every_page_of_a_fax_is_kept(workspace):
    first, *rest = (Image.new("1", (80, 120)) for _ in range(3))
    workspace.make({"fax.tif": stored(first, "TIFF", save_all=True, append_images=rest)})
    workspace.sayso("convert", "fax.tif", "--to", "pdf")
    workspace.sayso("convert", "fax.tif", "--to", "png", "-d", "out")
    assert len(texts("fax.pdf")) == len(os.listdir("out")) == 3


def test_somebody_elses_file_of_that_name_stays(workspace):
    workspace.make({"a.jpg": photo(), "a.pdf": pdf("mine")})
    for _ in range(2):
        workspace.sayso("convert", "a.jpg", "--to", "pdf")
    assert list(workspace.tree()) == ["a (2).pdf", "a.jpg", "a.pdf"]
    assert texts("a.pdf") == ["mine"]


def test_documents_become_plain_text(workspace):
    workspace.make({"a.docx": docx(paragraph(run("위약금 *10%*", "<w:b/>"))), "b.pdf": pdf("b")})
    workspace.sayso("convert", ".", "--to", "txt")
    written = [Path(name).read_text("utf-8-sig") for name in ("a.txt", "b.txt")]
    assert written == ["위약금 *10%*\n", "b\n"]


def test_even_pages_that_there_are_not_are_named(workspace):
    workspace.make({"a.pdf": pdf("only")})
    ran = workspace.sayso("convert", "a.pdf", "--to", "png", "--pages", "even")
    assert ran.rules == ["split.no_such_page"]
