"""What a Markdown viewer shows is the document's text, whatever characters that holds."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from sayso.documents.markdown import markdown
from sayso.documents.model import Aside, Cell, Paragraph, Row, Run, Table, plain

VIEWER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
FRAGMENTS = [*"*_~`$\\[]()<>!#|&-+=.: \n가a1", "<b>", "&amp;", "](x)", "1. ", "```", "---", "    "]
texts = st.lists(st.sampled_from(FRAGMENTS), min_size=1, max_size=6).map("".join)
runs = st.lists(
    st.builds(
        Run, texts, st.booleans(), st.booleans(), st.booleans(), st.sampled_from(["", "", "/x"])
    ),
    min_size=1,
    max_size=3,
)
PLACES = {
    "paragraph": Paragraph,
    "heading": lambda runs: Paragraph(runs, heading=2),
    "item": lambda runs: Paragraph(runs, marker="-"),
    "aside": lambda runs: Aside("other", [Paragraph(runs)]),
    "cell": lambda runs: Table([Row([""]), Row([Cell([Paragraph(runs)])])]),
    "plain cell": lambda runs: Table([Row([""]), Row(["".join(run.text for run in runs)])]),
    "plain": lambda runs: plain("".join(run.text for run in runs)),
}


def rendered(*blocks):
    return "".join(markdown(blocks))


@pytest.mark.parametrize("place", PLACES)
@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(runs=runs)
def test_text_stays_text(place, runs):
    page = html.fromstring(f"<div>{VIEWER.render(rendered(PLACES[place](runs)))}</div>")
    assert "".join(page.text_content().split()) == "".join("".join(r.text for r in runs).split())
    assert not page.xpath("//img | //b | //code | //hr | //ol | //a[@href != '/x']")


def test_a_bold_control_character_is_left_out():
    assert rendered(Paragraph([Run("a"), Run("\x01", bold=True), Run("b")])) == "ab\n"


@pytest.mark.parametrize(
    "text", ["10~20일", "$1,234", "user_name_2", "C:\\Users\\나", "R&D", "[별표 1]", "a < b", "3*4"]
)
def test_ordinary_text_gets_no_backslash(text):
    assert rendered(plain(text)) == text + "\n"


def test_bold_next_to_a_korean_particle_is_still_bold():
    text = rendered(Paragraph([Run("한빛(주)", bold=True), Run("는")]))
    assert VIEWER.render(text) == "<p><strong>한빛(주)</strong>는</p>\n"


def test_a_link_that_runs_code_is_only_text():
    assert rendered(Paragraph([Run("눌러", link=" JavaScript:alert(1)")])) == "눌러\n"


def test_a_footnote_in_a_cell_is_defined_after_the_table():
    cell = Cell(
        [Paragraph([Run("값"), Run("1", kind="note")]), Aside("footnote", [plain("주")], "1")]
    )
    assert rendered(Table([Row([cell])])) == "| 값[^1] |\n| --- |\n\n[^1]: 주\n"


def test_a_list_that_starts_deep_is_no_code_block():
    items = [Paragraph([Run("글")], marker="-", depth=depth) for depth in (3, 5, 0)]
    assert rendered(*items) == "- 글\n  - 글\n- 글\n"
