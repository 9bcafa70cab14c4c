"""Old text is matched as the page shows it, not as the file holds it."""

import pptx
import pytest

from tests.doc2md.files import convert
from tests.office_replace.files import leftovers, paragraphs, replace, run, word
from tests.readers.test_meaning import MAKERS
from tests.support import saved

RAISED = '<w:vertAlign w:val="superscript"/>'
each_format = pytest.mark.parametrize("ending", ["docx", "pptx", "xlsx", "hwpx"])


@each_format
@pytest.mark.parametrize("old", ["5 mg", "106", "10"])
def test_another_dose_or_number_stays(workspace, ending, old):
    ran, copy = replace(workspace, f"a.{ending}", MAKERS[ending](), old=old, new="7")
    assert (ran.code, copy) == (0, None)


@each_format
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [("5 μg", "6 μg", "6 μg, 10<sup>6</sup>,"), ("10⁶", "million", "5 μg, million,")],
)
def test_what_is_shown_is_replaced(workspace, ending, old, new, expected):
    ran, copy = replace(workspace, f"a.{ending}", MAKERS[ending](), old=old, new=new)
    assert ran.code == 0 and expected in convert(workspace, copy, name=f"b.{ending}")[0]


@each_format
@pytest.mark.parametrize("old", ["μg", "☑"])
def test_new_text_is_not_put_in_a_symbol_font(workspace, ending, old):
    ran, copy = replace(workspace, f"a.{ending}", MAKERS[ending](), old=old, new="mg")
    assert (ran.code, copy, len(leftovers(ran))) == (1, None, 1)


def test_a_sign_that_the_font_of_a_whole_cell_shows_is_left_over(workspace):
    ran, _ = replace(workspace, "a.xlsx", MAKERS["xlsx"](), old="✓", new="done")
    assert (ran.code, leftovers(ran)) == (1, [("매출!A5", "text")])


def test_a_symbol_that_word_inserted(workspace):
    file = word(run("5 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("g daily"))
    ran, copy = replace(workspace, "a.docx", file, old="μg", new="mg")
    assert (ran.code, paragraphs(copy)) == (0, ["5 mg daily"])


@pytest.mark.parametrize("typed", ["m²", "m2"])
def test_a_raised_digit_of_a_unit_is_found_either_way(workspace, typed):
    file = word(run("84 m") + run("2", RAISED))
    assert paragraphs(replace(workspace, "a.docx", file, old=typed, new="sqm")[1]) == ["84 sqm"]
    assert workspace.sayso("find", "--contains", typed).data["total"] == 1


def test_a_slide_that_names_a_font_for_symbols_in_each_run(workspace):
    deck = pptx.Presentation()
    title = deck.slides.add_slide(deck.slide_layouts[0]).shapes.title
    for text in ("한빛", "전자"):
        part = title.text_frame.paragraphs[0].add_run()
        part.text, looks = text, part.font._element
        looks.append(looks.makeelement(looks.tag.replace("rPr", "sym"), typeface="Arial"))
    ran, _ = replace(workspace, "a.pptx", saved(deck))
    assert (ran.code, ran.report["meta"]["replaced"]) == (0, 1)
