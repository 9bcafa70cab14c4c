"""A plan corrected by hand in its picture and its box, and files pointed at in the tree."""

import pytest
from playwright.sync_api import expect

from tests.conversation.office import FILES


@pytest.fixture
def before(site, workspace):
    return workspace.make(FILES).tree()


def untick(tab, name):
    tab.edited(tab.row(name).last.locator(".check"))


def run(tab):
    tab.button("Run").click()
    tab.says("Done: ")


def test_ticks_conditions_and_the_destination(before, tab, workspace):
    tab.propose("mv Downloads Archive --kind pdf")
    expect(tab.box.locator(".steps > li > *")).to_contain_text(["1. Moves", "mv Downloads"])
    untick(tab, "manual.pdf")
    expect(tab.row("manual.pdf").last).to_have_attribute("aria-checked", "false")
    expect(tab.row("Downloads")).to_have_attribute("aria-checked", "mixed")
    expect(tab.page.locator("#totals")).to_have_text("Moved 1 file, 20 B")
    tab.check_access()
    tab.edited(tab.button("Flip: subfolders: no"))
    expect(tab.row("receipt.pdf")).to_have_count(2)
    tab.edited(tab.button("Remove: PDF files"))
    untick(tab, "photo.jpg")
    tab.button("Choose another folder").click()
    tab.press("Escape")
    tab.button("Choose another folder").click()
    tab.check_access()
    tab.edited(tab.row("Scans"))
    assert workspace.tree() == before
    run(tab)
    made = {name for name in workspace.tree().keys() - before.keys() if not name.endswith("/")}
    assert made == {"Scans/invoice.pdf", "Scans/notes.txt", "Scans/receipt.pdf"}


def test_nothing_ticked_cannot_run_and_one_file_of_a_folder_can(before, tab, workspace):
    tab.propose("rm Scans")
    untick(tab, "Scans")
    expect(tab.button("Run")).to_be_disabled()
    tab.press("Enter")
    tab.page.reload()
    expect(tab.box).to_contain_text("Nothing is ticked.")
    tab.row("Scans").click()
    tab.row("cover.png").press("Space")
    expect(tab.box).to_contain_text("1 file")
    tab.row("cover.png").press("Enter")
    tab.says("Done: ")
    assert before.keys() - workspace.tree().keys() == {"Scans/cover.png"}


def test_a_plan_does_not_run_while_an_edit_is_on_its_way(before, tab, workspace):
    tab.propose("rm Scans/*")
    held = []
    tab.page.route("**/nlp/edit", lambda route: held.append(route), times=1)
    for name in ("scan1.pdf", "scan2.pdf"):
        tab.row(name).locator(".check").click()
        expect(tab.row(name)).to_have_attribute("aria-checked", "false")
    tab.press("Enter")
    expect(tab.box).to_contain_text("3 files")
    held[0].continue_()
    expect(tab.box).to_contain_text("1 file,")
    assert workspace.tree() == before
    run(tab)
    assert before.keys() - workspace.tree().keys() == {"Scans/cover.png"}


def test_an_edit_that_cannot_work_is_said_and_the_plan_still_runs(before, tab, workspace):
    tab.propose("rm Scans --kind pdf --newer-than 1d")
    tab.edited(tab.button("Flip: changed"))
    expect(tab.box.get_by_role("alert")).to_contain_text("That was not changed.")
    run(tab)
    assert before.keys() - workspace.tree().keys() == {"Scans/scan1.pdf", "Scans/scan2.pdf"}


def test_selected_files_are_what_these_means(before, tab, workspace):
    tab.row("memo.txt").locator(".check").click()
    tab.row("top.pdf").click(modifiers=["Control"])
    expect(tab.page.locator("#selection")).to_contain_text("2 selected")
    tab.check_access()
    tab.propose("move these to Archive")
    run(tab)
    assert workspace.tree().keys() - before.keys() == {"Archive/memo.txt", "Archive/top.pdf"}
    expect(tab.page.locator("#selection")).to_be_hidden()


def test_warnings_come_first_and_only_notes_are_folded(tab, workspace):
    names = [f"{number}.docx" for number in range(5)]
    taken = {f"home/{number}.txt": "" for number in range(5)}
    workspace.make(dict.fromkeys([*names, *(f"~${name}" for name in names)], "x") | taken)
    workspace.make({f"{number}.txt": "x" for number in range(5)})
    tab.propose(f"mv ?.txt {' '.join(names)} home --on-conflict skip")
    expect(tab.box.locator(".badge")).to_have_text(["warning"] * 5 + ["info"] * 3)


def test_a_small_window_shows_a_box_from_its_top(before, open_tab, workspace):
    workspace.make({f"Team{number}/plan.txt": "x" for number in range(9)})
    tab = open_tab(viewport={"width": 640, "height": 700})
    for line in ("mkdir new && mv Scans new --kind pdf && rm memo.txt todo.txt", "delete plan.txt"):
        tab.propose(line)
        expect(tab.box.locator("h2")).to_be_in_viewport(ratio=1)
        tab.input.fill("m")
        expect(tab.page.get_by_role("option").first).to_be_visible()
        screen, options = (
            tab.page.locator(f"#{n}").bounding_box() for n in ("screen", "suggestions")
        )
        assert options["y"] >= screen["y"] + screen["height"]
        tab.check_access()
