"""Differences that no text shows: pictures, where links lead, and what is hidden."""

import io

import docx
import pptx
import pytest
from PIL import Image

from tests.design_diff.versions import diff, told
from tests.doc2md import files
from tests.sheets.books import book
from tests.support import saved, unzipped, zipped


def picture(colour, format="PNG"):
    Image.new("RGB", (200, 200), colour).save(file := io.BytesIO(), format)
    file.seek(0)
    return file


def word(*colours):
    document = docx.Document()
    for colour in colours:
        document.add_picture(picture(colour))
    return saved(document)


def in_a_table(colour):
    document = docx.Document()
    cell = document.add_table(2, 2).cell(1, 1)
    cell.paragraphs[0].add_run().add_picture(picture(colour))
    return saved(document)


def slides(colour="red", hidden=(), titles=("Plan", "Costs")):
    deck = pptx.Presentation()
    for title in titles:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, f"All about {title}"
        slide.element.set("show", str(int(title not in hidden)))
        about = slide.placeholders[1].element.xpath(".//p:cNvPr")[0]
        about.set("hidden", str(int(f"All about {title}" in hidden)))
    slide.shapes.add_picture(picture(colour), 0, 0)
    return saved(deck)


def on_a_sheet(colour):
    return book(lambda _, sheet: sheet.insert_image("B2", "a.png", {"image_data": picture(colour)}))


def as_background(colour):
    return book(lambda _, sheet: sheet.set_background(picture(colour), is_byte_stream=True))


def places(ran):
    return [item[:2] for item in told(ran)]


@pytest.mark.parametrize(
    ("make", "ending", "place"),
    [
        (word, "docx", "paragraph 1"),
        (in_a_table, "docx", "table 1, row 2, column 2"),
        (slides, "pptx", "slide 2"),
        (on_a_sheet, "xlsx", "매출!B2"),
        (as_background, "xlsx", ""),
        (lambda colour: picture(colour, "PDF").read(), "pdf", "page 1"),
    ],
)
def test_a_replaced_picture_is_a_difference(workspace, make, ending, place):
    assert places(diff(workspace, make("red"), make("blue"), ending=ending)) == [
        ("picture_changed", place)
    ]
    assert told(diff(workspace, make("red"), make("red"), ending=ending)) == []


@pytest.mark.parametrize(
    ("colours", "kind"),
    [(["green", "red", "blue"], "added"), (["blue"], "removed"), (["blue", "red"], "moved")],
)
def test_the_other_pictures_are_still_themselves(workspace, colours, kind):
    ran = diff(workspace, word("red", "blue"), word(*colours), ending="docx")
    assert ran.rules == [f"picture_{kind}"]


def test_a_picture_that_is_missing_from_its_package_does_not_stop_the_comparison(workspace):
    parts = {name: data for name, data in unzipped(word("red")).items() if "media" not in name}
    assert "picture_removed" in diff(workspace, word("red"), zipped(parts), ending="docx").rules


def linked(words, target):
    line = f'<w:hyperlink r:id="hyperlink">{files.run(words)}</w:hyperlink>' if target else words
    return files.docx(files.paragraph(line), {"hyperlink": target} if target else {})


@pytest.mark.parametrize(
    ("words", "target"),
    [("Pay here", "https://b.example"), ("Pay here now", "https://b.example"), ("Pay here", "")],
)
def test_a_changed_link_is_a_difference(workspace, words, target):
    old = linked("Pay here", "https://a.example")
    ran = diff(workspace, old, linked(words, target), ending="docx")
    assert told(ran)[-1] == ("link_changed", "paragraph 1", "https://a.example", target)


def test_links_with_the_same_words_are_told_apart_by_their_rows(workspace):
    def version(*rows):
        def fill(_, sheet):
            sheet.write_row("A1", ["item", "page"])
            for row, (item, page) in enumerate(rows, 1):
                sheet.write(row, 0, item)
                sheet.write_url(row, 1, f"https://shop.example/{page}", string="open")

        return book(fill)

    old = version(("desk", 1), ("lamp", 2))
    assert diff(workspace, old, version(("lamp", 2), ("desk", 1)), ending="xlsx").rules == [
        "row_moved"
    ]
    swapped = diff(workspace, old, version(("desk", 2), ("lamp", 1)), ending="xlsx")
    assert places(swapped) == [("link_changed", "매출!B2"), ("link_changed", "매출!B3")]


def stock(items=("desk", "lamp"), row="", column=False, sheet_too=False):
    def fill(workbook, sheet):
        sheet.write_row("A1", ["item", "cost"])
        for at, item in enumerate(items, 1):
            sheet.write_row(at, 0, [item, len(item)])
            sheet.set_row(at, options={"hidden": item == row})
        sheet.set_column("B:B", options={"hidden": column})
        notes = workbook.add_worksheet("notes")
        notes.write("A1", "internal")
        if sheet_too:
            notes.hide()

    return book(fill)


@pytest.mark.parametrize(
    ("make", "hiding", "ending", "place"),
    [
        (stock, {"row": "lamp"}, "xlsx", "매출!3:3"),
        (stock, {"column": True}, "xlsx", "매출!B:B"),
        (stock, {"sheet_too": True}, "xlsx", "notes"),
        (slides, {"hidden": ["Costs"]}, "pptx", "slide 2"),
        (slides, {"hidden": ["All about Plan"]}, "pptx", "slide 1"),
    ],
)
def test_hiding_and_showing_are_differences(workspace, make, hiding, ending, place):
    shown, hidden = make(), make(**hiding)
    assert told(diff(workspace, shown, hidden, ending=ending)) == [
        ("hidden_changed", place, "shown", "hidden")
    ]
    assert told(diff(workspace, hidden, shown, ending=ending)) == [
        ("hidden_changed", place, "hidden", "shown")
    ]


def test_what_stays_hidden_as_it_shifts_is_no_difference(workspace):
    old, new = stock(row="lamp"), stock(("pen", "desk", "lamp"), row="lamp")
    assert diff(workspace, old, new, ending="xlsx").rules == ["row_added"]
    old, new = slides(hidden=["Costs"]), slides(hidden=["Costs"], titles=("Aim", "Plan", "Costs"))
    assert set(diff(workspace, old, new, ending="pptx").rules) == {"paragraph_added"}
