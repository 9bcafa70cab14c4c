"""Whole conversations, through the API and on the page."""

import pytest
from playwright.sync_api import expect

from tests.conversation.office import FILES
from tests.web.serving import error_of


@pytest.fixture
def before(site, workspace):
    return workspace.make(FILES).tree()


def test_a_yes_is_for_the_client_to_confirm(site, workspace, before):
    first = site.post("nlp/parse", input="delete the pdfs in Downloads")
    shown = site.post("nlp/parse", input="except the manual")
    assert error_of(site.send("nlp/parse", input="thanks"), 400)["isReply"]
    state = site.get("session")
    assert (state["waiting"], state["focus"]) == (shown, "/Downloads")
    agreed = site.post("nlp/parse", input="go ahead")
    assert (agreed["consented"], agreed["planId"]) == (True, shown["planId"])
    assert workspace.tree() == before
    error_of(site.send("nlp/confirm", planId=first["planId"]), 409)
    site.post("nlp/confirm", planId=agreed["planId"])
    assert before.keys() - workspace.tree().keys() == {"Downloads/invoice.pdf"}


def test_a_no_withdraws_the_plan(site, before):
    plan_id = site.post("nlp/parse", input="rm memo.txt")["planId"]
    answer = site.post("nlp/parse", input="취소")
    assert (answer["outcome"], answer["planId"]) == ("cancelled", None)
    assert site.get("session")["waiting"] is None
    error_of(site.send("nlp/confirm", planId=plan_id), 409)


def test_offers_are_chosen_like_answers_and_only_a_person_loses_the_flag(site, before):
    refused = site.post("nlp/parse", input="mv todo.txt Archive")
    assert "--on-conflict" in refused["suggestion"]
    taken = site.post("nlp/choose", questionId=refused["offers"]["id"], choice=1)
    assert "keep-both" in taken["functions"][0]["args"] and taken["planId"]
    error_of(site.send("nlp/choose", questionId=refused["offers"]["id"], choice=1), 409)
    site.client.headers["X-Sayso-Reader"] = "person"
    assert "--" not in site.post("nlp/parse", input="mv todo.txt Archive")["suggestion"]

    more = site.post("run", line="ls --limit 1", reports=True)["offers"]
    assert site.post("nlp/choose", questionId=more["id"], choice=1)["planId"]


def test_a_plan_is_narrowed_cancelled_amended_and_agreed_to_in_words(before, tab, workspace):
    tab.type("hello")
    expect(tab.page.get_by_role("button", name="Show what sayso can do")).to_be_visible()
    tab.propose("다운로드에 있는 파일 다 지워줘")
    tab.propose("그거 말고 pdf만 지워줘")
    tab.says("빠짐 (2): /Downloads/notes.txt, /Downloads/photo.jpg")
    expect(tab.prompt).to_have_text("/ [/Downloads] >")
    tab.press("Escape")
    tab.says("취소했습니다")
    tab.propose("except the manual")
    tab.propose("thanks")
    assert workspace.tree() == before
    tab.type("go ahead")
    tab.says("Done: 1 command")
    assert before.keys() - workspace.tree().keys() == {"Downloads/invoice.pdf"}
    expect(tab.transcript).not_to_contain_text("[ERROR]")


def test_any_choice_is_a_line_and_the_enter_after_it_runs_nothing(before, tab, workspace):
    before = workspace.make({f"Team{n:02}/plan.txt": "x" for n in range(1, 13)}).tree()
    tab.propose("delete plan.txt")
    twelfth = tab.box.get_by_role("button").nth(11).inner_text().split()[-1]
    tab.page.evaluate("const now = performance.now(); performance.now = () => now")
    tab.page.keyboard.type("12\n")
    expect(tab.box).to_contain_text(f"rm {twelfth}")
    tab.press("Enter")
    expect(tab.box).to_be_visible()
    assert workspace.tree() == before
    tab.page.get_by_role("button", name="Run").click()
    tab.says("Done: 1 command")
    assert before.keys() - workspace.tree().keys() == {twelfth}


def test_offers_are_buttons_on_results_errors_and_plans(before, tab, workspace):
    def take(name):
        tab.page.locator(".offers").get_by_role("button", name=name).click()

    tab.type("ls --limit 1")
    take("Show more")
    tab.says("Desktop/")
    tab.propose("organize Downloads")
    take("month")
    expect(tab.box).to_contain_text("--by month")
    tab.type("mv todo.txt Archive")
    tab.says("[ERROR]")
    expect(tab.transcript).not_to_contain_text("--on-conflict")
    tab.page.reload()
    take("Keep both")
    expect(tab.box).to_contain_text("keep-both")
    tab.type("yes")
    tab.says("Done: 1 command")
    assert workspace.tree().keys() - before.keys() == {"Archive/todo (2).txt"}


def test_a_job_with_errors_left_does_not_end_as_done(tab, workspace):
    workspace.make({"in/a.csv": "Who,Amount\nA,1\n", "in/b.xlsx": "no workbook"})
    tab.propose("combine in -o all.xlsx")
    tab.type("yes")
    tab.says("[sayso] Not finished")
    expect(tab.transcript).not_to_contain_text("Done: ")


def test_a_wide_table_keeps_its_rows_low_and_its_amounts_in_sight(open_tab, workspace):
    ledger, bank = "12월 수납대장.csv", "국민은행_거래내역(12월).csv"
    workspace.make(
        {
            ledger: "납부일,이름,납부액\n2026-12-01,김민준,280000\n2026-12-02,이서연,320000\n",
            bank: "거래일시,보낸분,출금액,입금액\n2026-12-01,김민준,0,280000\n"
            "2026-12-25,임대료,1500000,0\n",
        }
    )
    tab = open_tab(viewport={"width": 1300, "height": 900})
    tab.type(f'reconcile "{ledger}" "{bank}"')
    amount = tab.page.get_by_role("cell", name="-1,500,000").bounding_box()
    frame = tab.transcript.locator(".table").bounding_box()
    assert amount["x"] + amount["width"] <= frame["x"] + frame["width"]
    assert amount["height"] < 60
