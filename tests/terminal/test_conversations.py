"""Whole conversations at the real terminal."""

import time

import pytest

from tests.conversation.office import FILES
from tests.terminal.screen import DELETE, DOWN, ENTER, ESCAPE, F2, PAST_THE_HOLD, TAB, UP, Terminal


@pytest.fixture
def start(workspace):
    workspace.make(FILES)
    started = []
    yield lambda *words: (started.append(Terminal(*words)), started[-1])[1]
    for terminal in started:
        terminal.child.close()


def test_a_plan_is_narrowed_cancelled_amended_and_agreed_to_in_words(start, workspace):
    terminal = start()
    terminal.say("안녕하세요", "[1] 할 수 있는 일 보기")
    terminal.say("다운로드에 있는 파일 다 지워줘", "└")
    terminal.say("그거 말고 pdf만 지워줘", "└")
    assert "빠짐 (2): /Downloads/notes.txt, /Downloads/photo.jpg" in terminal.text
    assert terminal.prompt == ("/ [/Downloads] >", "green")
    terminal.press(ESCAPE, "취소했습니다")
    terminal.say("except the manual", "└")
    terminal.say("thanks", "still waiting")
    assert workspace.tree() == FILES
    terminal.say("go ahead", "Done: 1 command")
    assert FILES.keys() - workspace.tree().keys() == {"Downloads/invoice.pdf"}
    assert "[ERROR]" not in terminal.text


def test_a_number_is_a_line_and_the_enter_after_it_runs_nothing(start, workspace):
    terminal = start()
    terminal.say("delete budget.xlsx", "└")
    terminal.say("2023 결산", "└")
    assert "rm " not in terminal.text
    terminal.ready()
    terminal.press(ESCAPE, "취소했습니다")
    terminal.say("delete the budget.xlsx file", "└")
    terminal.say("2", "rm Documents/budget.xlsx")
    terminal.ready()
    terminal.press(ENTER + " ", "1 of 1 ticked")  # Space lists a plan that still waits
    terminal.child.send(ESCAPE)
    terminal.ready()
    assert workspace.tree() == FILES
    time.sleep(PAST_THE_HOLD)
    terminal.press(ENTER, "Done: 1 command")
    assert FILES.keys() - workspace.tree().keys() == {"Documents/budget.xlsx"}


def test_a_yes_typed_before_the_box_does_not_count(start, workspace):
    terminal = start()
    terminal.say(f"rm memo.txt{ENTER}yes", "└")
    terminal.ready()
    terminal.press(ESCAPE, "Cancelled")
    assert workspace.tree() == FILES


def test_one_key_takes_an_offer_of_a_result_an_error_or_a_plan(start, workspace):
    terminal = start()
    terminal.say("ls --limit 1", "[Tab] takes it")
    terminal.ready()
    terminal.press(TAB, "Desktop/")
    terminal.say("organize Downloads", "[F1-F4]")
    terminal.ready()
    terminal.press(F2, "organize Downloads --by month")
    terminal.say("mv todo.txt Archive", "[3] Replace")
    assert "--on-conflict" not in terminal.text
    terminal.ready()
    terminal.press(ESCAPE + "1", "/Archive/todo (2).txt")
    terminal.say("yes", "Done: 1 command")
    assert workspace.tree().keys() - FILES.keys() == {"Archive/todo (2).txt"}


def test_enter_takes_the_only_choice(start):
    terminal = start()
    terminal.say("show me memmo.txt on the Desktop", "[Enter] choose it")
    terminal.ready()
    terminal.press(ENTER, "cat memo.txt")


@pytest.mark.parametrize(("format", "ending"), [("text", "Done: 1"), ("json", '"outcome":"ran"')])
def test_ask_holds_the_same_conversation(start, workspace, format, ending):
    asking = start("ask", "make a new folder", "-f", format)
    asking.say("Receipts", "mkdir Receipts")
    asking.say("yes", ending)
    assert (asking.exit_code(), workspace.tree()) == (0, FILES | {"Receipts/": ""})


def test_ask_stays_for_its_offers_until_enter(start):
    asking = start("ask", "ls --limit 1")
    asking.ready()
    asking.press(TAB, "Desktop/")
    asking.ready()
    asking.child.send(ENTER)
    assert asking.exit_code() == 0


def test_files_are_unticked_and_conditions_changed_in_the_list(start, workspace):
    terminal = start()
    terminal.say("rm Downloads --kind pdf --larger-than 5B", "└")
    assert terminal.text.index("1. Moves") < terminal.text.index("│    rm Downloads")
    terminal.ready()
    terminal.press(" ", "2 of 2 ticked")
    terminal.press(DOWN + " ", "[ ] - /Downloads/manual.pdf")
    terminal.press(UP + UP + " ", "subfolders: yes")
    terminal.press(UP + DELETE, "2 of 3 ticked")
    terminal.press(ENTER + ENTER, "└")
    terminal.ready()
    assert workspace.tree() == FILES
    terminal.say("yes", "Done: 1 command")
    assert FILES.keys() - workspace.tree().keys() == {
        "Downloads/invoice.pdf",
        "Downloads/old/receipt.pdf",
    }


def test_unticking_everything_cancels(start, workspace):
    terminal = start()
    terminal.say("rm *.txt", "└")
    terminal.ready()
    terminal.press(" ", "2 of 2 ticked")
    terminal.press("a" + ENTER, "Cancelled")
    terminal.say("yes", "No plan is waiting")
    assert workspace.tree() == FILES


def test_a_job_with_errors_left_does_not_end_as_done(start, workspace):
    workspace.make({"in/a.csv": "Who,Amount\nA,1\n", "in/b.xlsx": "no workbook"})
    terminal = start()
    terminal.say("combine in -o all.xlsx", "└")
    terminal.say("yes", "[sayso] Not finished")
    assert "Done: " not in terminal.text
