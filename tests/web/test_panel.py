"""The Trash and History tabs, and what the page keeps or learns over a reload."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from sayso import Session, demo
from sayso.contract.language import speaking
from sayso.session.suggestions import EXAMPLE_REQUESTS
from tests.web.serving import Tab

DIES_AFTER_TWO_MOVES = """
import os, sys
from sayso import Session
from sayso.workspace import disk
move, moves = disk.rename, []
disk.rename = lambda *args: os._exit(9) if len(moves) == 2 else moves.append(move(*args))
Session(sys.argv[1]).run("mv in/* home")
"""


def test_the_trash_is_paged_searched_and_opened(tab, site, workspace):
    workspace.make({"box/deep/a b.txt": "A", "box/c.txt": "C"})
    workspace.make({f"{number}.tmp": "" for number in range(60)})
    site.post("run", line="rm -r box && rm *.tmp")
    tab.show("Trash")
    expect(tab.page.locator("#trash-pages")).to_contain_text("1-50 of 61")
    tab.page.get_by_role("button", name="Older", exact=True).click()
    tab.page.get_by_role("button", name="box", exact=True).click()
    expect(tab.page.locator("#trash .title")).to_have_text(["c.txt", "deep"])
    tab.check_access()
    tab.page.get_by_role("searchbox").fill("a b")
    tab.button("Restore: a b.txt").click()
    tab.button("Run").click()
    tab.says("Restored 1 file")
    assert [name for name in workspace.tree() if "box" in name] == ["box/deep/a b.txt"]


def test_history_has_the_words_that_were_said_until_they_are_erased(tab):
    tab.propose("make a folder called Receipts")
    tab.press("Enter")
    tab.says("Done: ")
    tab.show("History")
    expect(tab.page.locator("#history .title")).to_have_text("make a folder called Receipts")
    tab.check_access()
    tab.button("Erase my words").click()
    tab.button("Run").click()
    expect(tab.page.locator("#history .title")).to_have_text("mkdir Receipts")
    tab.press("ArrowUp")
    expect(tab.input).to_have_value("")


def test_a_plan_whose_process_died_has_a_row_with_undo(tab, workspace):
    before = workspace.make({f"in/{number}.txt": "x" for number in range(5)}).tree()
    died = subprocess.run([sys.executable, "-c", DIES_AFTER_TWO_MOVES, workspace.root], check=False)
    assert (died.returncode, workspace.tree() == before) == (9, False)
    tab.show("History")
    expect(tab.page.locator("#history .badge")).to_have_text("interrupted")
    tab.button("Undo: mv").click()
    tab.button("Run").click()
    tab.says("Undone.")
    assert workspace.tree() == before


def test_work_that_fails_after_a_reload_is_told_so(tab, workspace, slow_disk):
    workspace.make({f"in/{number:03}.txt": "x" for number in range(300)})
    tab.propose("mv in/* home")
    tab.press("Enter")
    expect(tab.page.locator(".working")).to_contain_text("Applying")
    tab.page.reload()
    expect(tab.page.locator(".working")).to_be_visible()
    (workspace.root / "in/299.txt").unlink()
    slow_disk.set()
    expect(tab.transcript.locator(".error").first).to_contain_text("299.txt")
    expect(tab.transcript).not_to_contain_text("Done: ")


def test_a_chosen_language_holds(open_tab, workspace, site):
    workspace.make({"회의 메모.txt": ""})
    tab = open_tab(locale="ko-KR")
    tab.button("English").click()
    tab.propose("회의 메모 지워줘")
    expect(tab.box).to_contain_text("1. Moves")
    other = Tab(tab.page.context.new_page())
    other.page.goto(site.address)
    expect(other.row("report.txt")).to_be_visible()
    expect(other.page.get_by_role("tab", name="History")).to_be_visible()


def test_an_english_request_leaves_a_korean_page_korean(open_tab):
    tab = open_tab(locale="ko-KR")
    tab.propose("make a folder called user")
    expect(tab.box).to_contain_text("생성합니다")
    expect(tab.page.locator("html")).to_have_attribute("lang", "ko")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_welcome_example_works_in_the_demo(workspace, language):
    demo.build(workspace.root)
    for example in EXAMPLE_REQUESTS:
        with speaking(language):
            plan = Session(workspace.root, door="api").plan(str(example))
        [*_, last] = plan.outcomes
        assert plan.id and (last.staged or last.result.subjects or last.result.blocks), example
