"""A routine that is due is offered on opening the terminal or the page, and waits there."""

import pytest
from playwright.sync_api import expect

from tests.terminal.screen import TAB, Terminal
from tests.web.conftest import browser, open_tab, site  # noqa: F401

ROUTINE = "sayso routine 1\nwhen: friday\n\nrun: rm Scans --kind pdf\n"


@pytest.fixture
def before(office):
    return office.make({"Routines/tidy.routine.txt": ROUTINE}, age_days=8).tree()


def test_in_the_terminal(office, before):
    terminal = Terminal()
    try:
        terminal.until(lambda: "tidy is due (every Friday)" in terminal.text)
        terminal.ready()
        terminal.press(TAB, "└")
        assert office.tree() == before
        terminal.say("yes", "Done: 1 command")
    finally:
        terminal.child.close()
    assert before.keys() - office.tree().keys() == {"Scans/scan1.pdf", "Scans/scan2.pdf"}


@pytest.mark.usefixtures("before")
def test_on_the_page(office, open_tab):  # noqa: F811
    before, tab = office.tree(), open_tab()  # with the files that the site brings
    tab.page.locator(".offers").get_by_role("button", name="tidy is due").click()
    expect(tab.box).to_contain_text("rm Scans")
    assert office.tree() == before
    tab.page.get_by_role("button", name="Run").click()
    tab.says("Done: 1 command")
    tab.page.reload()
    tab.type("what routines do I have?")
    tab.says("every Friday")
    expect(tab.transcript).not_to_contain_text("(due)")
