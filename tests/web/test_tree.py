"""The tree, and the picture that it draws of a plan."""

import pytest
from playwright.sync_api import expect


def test_each_fate_is_drawn_where_it_happens(tab, workspace):
    workspace.make({f"in/{name}.txt": "x" * 2048 for name in "abcdef"})
    tab.page.set_viewport_size({"width": 1280, "height": 900})
    tab.propose(
        "mkdir out && mv in/a.txt in/b.txt out && rm in/c.txt && mv in/d.txt in/z.txt"
        " && cp in/e.txt home && write report.txt more --append"
    )
    assert tab.picture() == [
        "workspace",
        "  home",
        "    e.txt copied to",
        "  in",
        "    e.txt copied from",
        "    a.txt moved from",
        "    b.txt moved from",
        "    c.txt trashed from",
        "    d.txt > z.txt renamed",
        "  out new",
        "    a.txt moved to",
        "    b.txt moved to",
        "  report.txt rewritten",
        "Trash",
    ]
    expect(tab.page.locator("#totals li")).to_contain_text(
        ["New 1 folder", "Copied 1 file", "Moved 2 files, 4.0 KB", "Renamed", "Rewritten", "trash"]
    )
    expect(tab.page.locator("#arrows g")).to_have_count(3)
    expect(tab.row("b.txt")).to_contain_text(["To out", "From in"])
    expect(tab.row("f.txt")).to_be_visible()
    tab.press("Escape")
    expect(tab.page.locator(".marked, #arrows g")).to_have_count(0)


def test_the_picture_is_the_net_effect_and_undo_draws_it_backwards(tab, workspace):
    workspace.make({"old/a.txt": "a", "b.txt": "b"})
    tab.propose("mkdir new && mv b.txt old && mv old/b.txt new && mv old home && rm report.txt")
    assert tab.picture() == [
        "workspace",
        "  home",
        "    old moved to",
        "  b.txt moved from",
        "  old moved from",
        "  report.txt trashed from",
        "  new new",
        "    b.txt moved to",
        "Trash",
    ]
    tab.row("old").first.click()
    expect(tab.row("a.txt")).to_be_visible()
    tab.press("Enter")
    expect(tab.page.locator(".fresh").filter(has_text="b.txt")).to_be_visible()
    tab.propose("undo")
    assert tab.picture() == [
        "workspace",
        "  home",
        "    old moved from",
        "  new trashed from",
        "    b.txt moved from",
        "  b.txt moved to",
        "  old moved to",
        "  report.txt restored to",
        "Trash",
    ]


def test_the_tree_is_walked_by_keyboard(tab):
    tab.press("Tab")
    for key in ("Tab", "Tab", "ArrowDown", "ArrowRight"):
        tab.press(key)
    expect(tab.row("home")).to_have_attribute("aria-expanded", "true")
    expect(tab.row("test")).to_be_visible()
    tab.press("ArrowDown")
    tab.press("Space")
    expect(tab.input).to_have_value("home/test ")
    expect(tab.input).to_be_focused()


def test_ten_thousand_files_and_moves_take_few_rows(tab, workspace):
    workspace.make({"scans/": ""})
    for number in range(10_000):
        (workspace.root / f"scans/{number:05}.pdf").touch()
    tab.type("cd scans")
    tab.row("9,900 more").click()
    expect(tab.row("00599.pdf")).to_be_attached()
    tab.propose("mv *.pdf /home")
    expect(tab.page.locator("#totals")).to_contain_text("10,000 files")
    for folder in ("home", "scans"):
        expect(tab.row(folder)).to_be_in_viewport()
    tab.press("Space")
    expect(tab.box).to_contain_text("9,900 left")
    assert tab.page.locator("*").count() < 1000
    tab.page.locator(".moved.to", has_text="more").click()
    expect(tab.row("00090.pdf")).to_be_attached()
    tab.page.get_by_role("searchbox").fill("7777")
    tab.edited(tab.row("07777.pdf").first.locator(".check"))
    expect(tab.page.locator("#totals")).to_contain_text("9,999 files")


def test_a_plan_over_many_folders_is_summed_up(tab, workspace):
    workspace.make({f"in/{a}/{b}/{a}-{b}.txt": "x" for a in range(20) for b in range(20)})
    tab.propose("mv in --kind txt -r home")
    expect(tab.row("home")).to_contain_text("+400")
    expect(tab.row("396 more")).to_contain_text("396 B")
    assert tab.page.get_by_role("treeitem").count() < 80


def test_names_are_in_natural_order_and_stay_unfolded_over_a_reload(tab, workspace):
    workspace.make({f"home/{number}.txt": "" for number in (1, 2, 10)})
    tab.row("home").click()
    expect(tab.row("10.txt")).to_be_visible()
    tab.page.reload()
    names = tab.page.locator("[aria-level='3'] .name")
    expect(names).to_have_text(["test", "1.txt", "2.txt", "10.txt"])
    tab.propose("rm home/*.txt")
    expect(tab.page.locator(".trashed .name")).to_have_text(["1.txt", "2.txt", "10.txt"])


def test_a_long_name_keeps_its_end_and_its_changed_part(tab, workspace):
    start = "the quarterly report of the sales division, as sent to the board"
    workspace.make({f"{start}/{start} draft {number}.txt": "" for number in (1, 2)})
    tab.type(f'cd "{start}"')
    expect(tab.prompt.get_by_text("board")).to_be_in_viewport(ratio=1)
    tab.propose("rename *.txt --replace draft --with final")
    expect(tab.box).to_contain_text("renamed")
    expect(tab.page.locator(".renamed mark")).to_have_text(["draft", "final"] * 2)
    for part in tab.page.locator(".renamed .stays").all():
        expect(part).to_be_in_viewport(ratio=0.98)


@pytest.mark.parametrize("width", [420, 900])
def test_a_long_korean_rename_is_not_clipped_and_shows_where_it_is_cut(open_tab, workspace, width):
    workspace.make(
        {"Long/2026년 12월 한빛전자 유지보수 계약 변경 합의서 최종본 (법무 검토 완료).docx": ""}
    )
    tab = open_tab(viewport={"width": width, "height": 800})
    tab.propose('rename Long/* --replace "유지보수 계약 변경" --with "장비임대 약정 갱신"')
    expect(tab.page.locator(".renamed .stays")).to_have_count(6)
    for part in tab.page.locator(".renamed .stays").all():
        expect(part).to_be_in_viewport(ratio=0.98)
    assert (
        min(part.bounding_box()["width"] for part in tab.page.locator(".renamed .shrinks").all())
        > 20
    )


@pytest.mark.parametrize("name", ["$100 offer.txt", "$budget.txt", "cost$(final).txt"])
def test_a_clicked_name_with_a_dollar_sign_is_taken(open_tab, workspace, name):
    workspace.make({name: "x"})
    tab = open_tab()
    tab.input.fill("please delete")
    tab.row(name).click()
    tab.press("Enter")
    expect(tab.page.locator(".trashed .name")).to_have_text(name)
