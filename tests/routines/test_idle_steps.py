"""A step with no file to work on does not hold up the others, unless they depend on it."""

import pytest

from tests.conversation.office import changes

SAVE = "save everything I just did as chores"


def given(office, *commands):
    steps = "".join(f"\nrun: {command}\n" for command in commands)
    return office.make({"Routines/chores.routine.txt": f"sayso routine 1\n{steps}"})


def idle(plan):
    return [one.message for one in plan.findings if one.rule_id == "routine.idle"]


@pytest.mark.parametrize(
    "lines",
    [
        ["move the pdfs in Downloads to Archive"],
        ["다운로드에 있는 PDF를 보관 폴더로 옮겨줘"],
        ["move the invoices in Downloads to Archive"],
        ["move the invoices to Archive"],
        ["find the pdfs in Downloads", "move those to Archive"],
    ],
)
def test_the_others_run(office, clerk, lines):
    for line in (*lines, "zip Scans", SAVE):
        clerk.do(line)
    plan = clerk.say("run chores")
    [told] = idle(plan)
    assert lines[-1] in told
    assert changes(clerk.session.accept(plan)) == {"write /Scans (2).zip"}


def test_a_list_of_which_only_a_part_is_there_is_not_nothing(office, clerk):
    office.make({f"Inbox/{name}_{n}.pdf": "x" for name in ("영수증", "견적") for n in (1, 2)})
    for line in ("Inbox에서 영수증들이랑 견적들 보관 폴더로 옮겨줘", "zip Scans", SAVE):
        clerk.do(line)
    office.make({"Inbox/견적_3.pdf": "x"})
    assert "step 1" in clerk.say("run chores").error.message


@pytest.mark.parametrize("handing_over", ["copy those to Desktop", "cp Staff_masked Desktop"])
def test_nothing_is_handed_over_after_nothing_was_masked(office, clerk, handing_over):
    office.make({"Staff/list.csv": "name,phone\nKim,010-1234-5678\n", "Staff/memo.txt": "m"})
    for line in ("mask Staff --kind .csv", handing_over, SAVE):
        clerk.do(line)
    (office.root / "Staff/list.csv").unlink()
    stopped = clerk.say("run chores")
    assert stopped.outcome == "refused" and "depends on step 1" in stopped.error.message


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("mask Scans --kind excel --out-dir Safe", "cp Scans Desktop"),
        ("mask Scans --kind excel", "cp Documents Desktop"),  # its output could be anywhere
        ("cp Scans Archive --kind excel", "rm Scans/*.pdf"),
        ("mv Scans Archive --kind excel", "zip Archive"),
        ("mv Scans Downloads/old --kind excel", "zip Downloads"),
        ("zip Scans --kind excel --to Archive/all.zip", 'save "ls Archive"'),
    ],
)
def test_a_step_that_depends_on_it_stops_them_all(office, clerk, first, later):
    given(office, "rm top.pdf", first, later)
    stopped = clerk.say("run chores")
    assert stopped.outcome == "refused" and "depends on step 2" in stopped.error.message


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("mv Scans Archive --kind excel", "rm Scans --kind .png"),
        ("mv Scans Archive --kind excel", "mv Downloads Archive --kind images"),
        ("convert Scans --kind word --to pdf", "zip Downloads"),
        ("rm Downloads/*.tmp", "organize Downloads"),
    ],
)
def test_sharing_a_folder_is_not_depending(office, clerk, first, later):
    given(office, first, later)
    plan = clerk.say("run chores")
    assert len(idle(plan)) == 1 and [step.name for step in plan.steps] == [later.split()[0]]


def test_a_file_that_could_not_be_judged_is_not_nothing(office, clerk):
    given(office, 'mv Scans Archive --where "금액 > 100"', "rm top.pdf")
    stopped = clerk.say("run chores")
    assert stopped.outcome == "refused" and "step 1" in stopped.error.message


def test_with_nothing_to_do_at_all_one_that_is_due_can_be_skipped(office, clerk, today):
    given(office, "rm Downloads/*.tmp")
    clerk.do("routine schedule chores daily")
    today("2099-01-01 09:00")
    nothing = clerk.say("run chores")
    assert "has nothing to do" in nothing.error.message
    clerk.session.accept(clerk.session.choose(nothing, 1))
    assert clerk.session.due_routines() is None
