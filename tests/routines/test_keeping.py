"""A routine does the job that was kept, on the files and dates of the day that it runs."""

import os
from datetime import datetime

import pytest

from sayso.contract.language import speaking
from sayso.session import Session
from sayso.session.editing import Edit, Editor
from sayso.session.pointing import point_at
from tests.conversation.office import changes

SAVE = "save what I just did as chores"


def dated(office, files):
    for name, day in files.items():
        office.make({name: name})
        os.utime(office.root / name, (datetime.fromisoformat(day).timestamp(),) * 2)


def text_of(office, name="chores"):
    return (office.root / f"Routines/{name}.routine.txt").read_text(encoding="utf-8")


def test_last_month_and_a_month_in_a_name_move_on(office, clerk, today):
    today("2031-01-03 09:00")
    dated(office, {"영수증/a.pdf": "2030-12-05", "영수증/b.pdf": "2031-01-02"})
    clerk.do("영수증 폴더에서 지난달 파일 마감/2030-12 폴더로 옮겨줘")
    assert "2030-12" in clerk.say("방금 한 거 월말마감으로 저장해줘").question.text
    clerk.do("응")
    today("2031-02-02 09:00")
    dated(office, {"영수증/c.pdf": "2031-02-01"})
    assert changes(clerk.say("월말마감 해줘")) == {
        "mkdir /마감/2031-01",
        "move /영수증/b.pdf /마감/2031-01/b.pdf",
    }


@pytest.mark.parametrize(
    ("name", "answer", "later"),
    [
        ("12월", "1", "1월"),
        ("2030년 12월", "매달 바뀌게", "2031년 1월"),
        ("203012", "this month", "203102"),
        ("December", "yes", "January"),
        ("2030-12", "그대로 둬", "2030-12"),
    ],
)
def test_a_month_is_offered_as_a_variable(office, clerk, today, name, answer, later):
    today("2031-01-03 09:00")
    clerk.do(f'mv Scans "Out/{name}/" --kind pdf')
    clerk.do(SAVE, answer)
    today("2031-02-02 09:00")
    office.make({"Scans/new.pdf": "n"})
    assert f"move /Scans/new.pdf /Out/{later}/new.pdf" in changes(clerk.say("run chores"))


def test_another_month_can_be_asked_for(office, clerk, today):
    today("2031-01-03 09:00")
    clerk.do("cp memo.txt Out/2030-12/")
    clerk.do(SAVE, "1")
    for line in ("run chores for November", "11월 chores 해줘"):
        assert "copy /memo.txt /Out/2030-11/memo.txt" in changes(clerk.say(line))


@pytest.mark.parametrize(
    "job",
    [
        "copy last month's files in Bills to Archive/2026-12",
        "Bills에서 지난달 파일 Archive/2026-12로 복사해줘",
    ],
)
def test_a_run_for_another_month_takes_that_months_files(office, clerk, today, job):
    today("2027-01-04 09:00")
    dated(office, {"Bills/november.pdf": "2026-11-10", "Bills/december.pdf": "2026-12-10"})
    clerk.do(job)
    clerk.do(SAVE, "1")
    assert changes(clerk.say("run chores for November")) == {
        "mkdir /Archive/2026-11",
        "copy /Bills/november.pdf /Archive/2026-11/november.pdf",
    }


def test_an_output_that_was_described_is_todays_every_time(office, clerk):
    clerk.do("zip Scans")
    clerk.do("mkdir Sent")
    clerk.do("copy the scans zip file to Sent")
    clerk.do("routine save chores --last 3")
    for number in (2, 3):
        name = f"Scans ({number}).zip"
        assert changes(clerk.do("run chores")) == {f"write /{name}", f"copy /{name} /Sent/{name}"}


def test_a_saved_total_is_of_todays_table(office, clerk):
    office.make({f"Orders/{team}.csv": f"team,amount\n{team},1\n" for team in "ab"})
    [made] = changes(clerk.do("combine Orders"))
    clerk.do(f'save "total {made.removeprefix("write /")} --by team --sum amount" --as csv')
    clerk.do("routine save chores --last 2")
    office.make({"Orders/c.csv": "team,amount\nnewcomer,1\n"})
    [total] = [one for one in changes(clerk.do("run chores")) if one.endswith(".csv")][-1:]
    assert "newcomer" in (office.root / total.removeprefix("write /")).read_text("utf-8")


@pytest.mark.parametrize("line", ["rename chores to closing", "chores 이름을 closing으로 바꿔줘"])
def test_a_renamed_routine_is_still_one(office, clerk, line):
    clerk.do("zip Scans")
    clerk.do(SAVE)
    clerk.do(line)
    assert changes(clerk.say("run closing")) == {"write /Scans (2).zip"}


@pytest.mark.parametrize(
    "line", ["change chores to every Friday", "chores 일정을 매주 금요일로 바꿔줘"]
)
def test_its_time_can_be_changed(office, clerk, line):
    clerk.do("zip Scans")
    clerk.do("routine save chores --when daily")
    clerk.do(line)
    assert "when: friday\n" in text_of(office)


def test_several_plans_become_one_with_one_undo(office, clerk):
    clerk.do("make a folder called Parcel")
    clerk.do("find the pdfs in Scans")
    clerk.do("copy those to Parcel")
    clerk.do("ls Archive")
    clerk.do("zip Parcel")
    clerk.do("save everything I just did as chores")
    clerk.do("rm Parcel Parcel.zip")
    office.make({"Scans/scan3.pdf": "3", "Parcel/": ""})
    before = office.tree()
    plan = clerk.say("run chores")
    assert [step.name for step in plan.steps] == ["mkdir", "find", "cp", "zip"]
    assert office.tree() == before
    clerk.do("yes")
    assert "scan3.pdf" in office.sayso("ls", "Parcel.zip").output
    clerk.do("undo")
    assert office.tree() == before


def test_those_bring_the_search_that_found_them(office, clerk):
    clerk.do("find the pdfs in Scans")
    clerk.do("move those to Archive")
    clerk.do(SAVE)
    stopped = clerk.say("run chores")
    assert stopped.outcome == "refused" and "nothing to do" in stopped.error.message
    office.make({"Scans/new.pdf": "n"})
    assert changes(clerk.say("run chores")) == {"move /Scans/new.pdf /Archive/new.pdf"}


def test_a_change_that_was_not_asked_for_is_not_brought_along(clerk):
    clerk.do("copy the pdfs in Scans to Archive")
    clerk.do("zip those")
    refused = clerk.say(SAVE)
    assert refused.error.rule_id == "routine.incomplete"
    assert clerk.session.choose(refused, 1).steps[0].values["last"] == 2


def test_an_output_that_is_named_later_is_todays_and_not_the_last_runs(office, clerk):
    office.make({"Teams/a.csv": "team,cost\na,1\n", "Teams/b.csv": "team,cost\nb,2\n"})
    clerk.do("combine Teams --kind csv")
    clerk.do("total Combined.xlsx --sum cost")
    clerk.do("routine save chores --last 2")
    office.make({"Teams/c.csv": "team,cost\nc,700\n"})
    assert "703" in clerk.do("run chores").outcomes[-1].output


def test_folders_that_it_names_stay_in_one_language(office, clerk):
    with speaking("ko"):
        clerk.do("Scans 폴더 종류별로 정리해줘")
        clerk.do("routine save chores")
    office.make({"Scans/new.png": "n"})
    assert [one.split()[0] for one in changes(clerk.say("run chores"))] == ["move"]


def test_the_newest_is_found_again(office, clerk):
    dated(office, {"Logs/a.txt": "2020-01-01", "Logs/b.txt": "2020-02-01"})
    clerk.do("copy the newest file in Logs to Archive")
    clerk.do(SAVE)
    dated(office, {"Logs/c.txt": "2020-03-01"})
    assert changes(clerk.say("run chores")) == {"copy /Logs/c.txt /Archive/c.txt"}


@pytest.mark.parametrize("narrowing", ["only the pdfs", "except photo.jpg and notes.txt", "pdf만"])
def test_an_amendment_is_kept(office, clerk, narrowing):
    clerk.do("move the files in Downloads to Archive", narrowing)
    clerk.do(SAVE)
    office.make({"Downloads/new.pdf": "n"})
    assert changes(clerk.say("run chores")) == {"move /Downloads/new.pdf /Archive/new.pdf"}


def test_a_narrowing_by_name_is_worked_out_again(office, clerk):
    clerk.do("move the pdfs in Downloads to Archive", "only the ones with invoice in the name")
    clerk.do(SAVE)
    assert clerk.say("run chores").outcome == "refused"
    office.make({"Downloads/invoice2.pdf": "n", "Downloads/other.pdf": "o"})
    assert changes(clerk.say("run chores")) == {
        "move /Downloads/invoice2.pdf /Archive/invoice2.pdf"
    }


def test_an_answer_is_kept(office, clerk):
    asked = clerk.say("delete budget.xlsx")
    clerk.do(str([c.label for c in asked.question.choices].index("Desktop/budget.xlsx") + 1))
    clerk.do(SAVE)
    stopped = clerk.say("run chores")  # the other budget is the only one now
    assert stopped.outcome == "refused" and "Desktop/budget.xlsx" in stopped.error.message


def test_all_of_them_is_all_of_them_again(office, clerk):
    office.make({"Deals/계약서_A1.pdf": "1", "Deals/계약서_B2.pdf": "2"})
    clerk.do("계약서 지워줘", "둘 다")
    clerk.do(SAVE)
    office.make({"Deals/계약서_C3.pdf": "3", "Deals/계약서_D4.pdf": "4"})
    assert changes(clerk.say("run chores")) == {
        "trash /Deals/계약서_C3.pdf",
        "trash /Deals/계약서_D4.pdf",
    }
    clerk.do("yes")
    office.make({"Archive/계약서_원본.pdf": "keep"})
    assert clerk.say("run chores").outcome == "refused"


def test_a_way_round_a_taken_name_is_kept(clerk):
    clerk.do("copy todo.txt to Archive", "keep both")
    clerk.do(SAVE)
    assert changes(clerk.say("run chores")) == {"copy /todo.txt /Archive/todo (3).txt"}


def test_what_was_unticked_stays_out(office, clerk):
    editor = Editor.of(clerk.session, clerk.say("move the files in Downloads to Archive"))
    clerk.session.accept(editor.apply(Edit(ticks=[("/Downloads/notes.txt", False)])))
    clerk.do(SAVE)
    office.make({"Downloads/new.pdf": "n"})
    assert changes(clerk.say("run chores")) == {"move /Downloads/new.pdf /Archive/new.pdf"}


def test_files_that_were_pointed_at_are_kept_by_name_and_it_is_said(office, clerk):
    clerk.do("find the pdfs in Downloads")
    point_at(clerk.session, ["Scans/scan1.pdf", "Scans/cover.png"])
    clerk.do("copy these to Archive")
    assert "routine.fixed" in [finding.rule_id for finding in clerk.do(SAVE).findings]
    assert "cp Scans/scan1.pdf Scans/cover.png" in text_of(office)


def test_it_runs_where_it_was_kept_and_leaves_the_user_where_they_are(office, clerk):
    clerk.do("cd Scans")
    clerk.do("delete the pngs")
    clerk.do(SAVE)
    office.make({"Scans/a.png": "a", "Desktop/b.png": "b"})
    clerk.do("cd /Desktop")
    assert changes(clerk.do("run chores")) == {"trash /Scans/a.png"}
    assert clerk.session.cwd == "/Desktop"


def test_what_was_undone_is_not_kept(office, clerk):
    clerk.do("copy memo.txt to Archive")
    clerk.do("delete top.pdf")
    clerk.do("undo")
    clerk.do(SAVE)
    assert "top.pdf" not in text_of(office) and "memo.txt" in text_of(office)


def test_a_plan_that_waits_is_not_taken_for_done(clerk):
    clerk.do("copy memo.txt to Archive")
    assert clerk.say("delete top.pdf", SAVE).is_reply
    assert changes(clerk.do("yes")) == {"trash /top.pdf"}


def test_written_text_is_not_remembered_and_history_clear_forgets_the_rest(clerk):
    clerk.do('write note.txt "secret"')
    assert clerk.say(SAVE).error.rule_id == "routine.unfit"
    clerk.do("history clear")
    assert clerk.say(SAVE).error.rule_id == "routine.nothing"


def test_a_routine_can_be_added_to_replaced_and_removed(office, clerk):
    clerk.do("copy memo.txt to Archive")
    clerk.do("save that as a routine", "chores")
    clerk.do("copy top.pdf to Archive")
    clerk.do("add what I just did to chores")
    assert text_of(office).count("run: cp") == 2
    clerk.session.accept(clerk.session.choose(clerk.say(SAVE), 2))
    assert text_of(office).count("run: cp") == 1
    clerk.do("delete the chores routine")
    assert clerk.say("run the chores routine").error.rule_id == "routine.missing"


def test_a_taken_name_stops_it_all_and_offers_a_way_round(clerk):
    clerk.do("copy memo.txt to Archive")
    clerk.do(SAVE)
    stopped = clerk.say("run chores")
    assert "step 1" in stopped.error.message
    assert changes(clerk.session.choose(stopped, 1)) == {"copy /memo.txt /Archive/memo (2).txt"}


def test_on_the_command_line(office):
    office.sayso("ask", "move the files in Downloads to Archive")
    plan_id = office.sayso("ask", "only the pdfs", "--continue").data["planId"]
    office.sayso("confirm", plan_id)
    office.sayso("cp", "Archive", "Out/", "--kind", "pdf", "--on-conflict", "skip")
    assert office.sayso("routine", "save", "chores", "--last", "2").code == 0
    assert "only the pdfs" in office.sayso("routine", "list").data["routines"][0]["text"]
    before = office.make({"Downloads/new.pdf": "n"}).tree()
    shown = office.sayso("routine", "run", "chores")
    assert shown.data["outcome"] == "planned" and office.tree() == before
    assert Session(office.root).run("routine run chores").error.rule_id == "routine.unseen"
    assert office.sayso("routine", "run", "chores", "--yes").code == 0
    assert office.tree()["Out/new.pdf"] == "n"
    office.sayso("ask", "이거 루틴으로 저장해줘")
    office.sayso("ask", "월말마감", "--continue")
    office.sayso("ask", "응", "--continue")
    assert text_of(office, "월말마감") == text_of(office)
