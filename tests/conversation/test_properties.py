"""What holds for any conversation. The seeds are fixed."""

import random

from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from sayso.session import Session
from tests.conversation.office import Talk, changes

REQUESTS = [
    "delete everything in Downloads", "다운로드에 있는 파일 다 지워줘", "rm Scans/*",
    "move the files in Downloads to Documents", "Scans에 있는 파일 Archive로 복사해줘",
    "delete the pdfs in Downloads",
]  # fmt: skip
NARROWINGS = [
    "only the pdfs", "pdf만", "그거 말고 pdf만", "except the manual", "manual은 빼고", "scan1 빼고",
    "just the biggest one", "제일 큰 것만", "only the images", "only those from today",
    "only top.pdf", "except the pdfs",
]  # fmt: skip
OTHERS = [
    "yes", "네", "go ahead", "no", "취소", "thanks", "안녕하세요", "1", "2", "9", "2023 결산",
    "둘 다", "delete budget.xlsx", "mv todo.txt Archive", "organize Downloads", "copy instead",
    "subfolders too", "바탕화면도 똑같이", "what's in Scans?", "undo", "make a new folder", "더",
]  # fmt: skip


def is_shown(name, box):
    """A folder that goes whole is shown as one line."""
    folders = [name[: at + 1] for at, letter in enumerate(name) if letter == "/"]
    return f"/{name}" in box or any(f"/{folder} " in box for folder in folders)


def test_a_narrowing_amendment_gives_a_subset(office):
    chance, narrowed = random.Random(17), 0
    for _ in range(25):
        talk, lines = Talk(Session(office.root)), [chance.choice(REQUESTS)]
        shown = changes(talk.say(lines[0]))
        for line in chance.sample(NARROWINGS, 2):
            lines += [*chance.choice([[], ["취소"]]), line]
            now = changes(talk.say(*lines[-2:]) if lines[-2] == "취소" else talk.say(line))
            assert now <= shown, lines
            narrowed += bool(now) and now < shown
            shown = now or shown
    assert narrowed >= 15, "too few lines were read as amendments for this to show anything"


def test_no_lines_and_keys_change_a_file_that_was_not_shown(office, monkeypatch, capsys):
    """The terminal's own dialogue, judged by what it printed. Only the keyboard is replaced."""
    from sayso.frontends.terminal.checklist import Checklist
    from sayso.frontends.terminal.dialogue import Dialogue
    from sayso.frontends.terminal.keys import Key, Keyboard

    monkeypatch.setattr("sayso.frontends.terminal.keys.create_output", lambda _: DummyOutput())
    monkeypatch.setattr("prompt_toolkit.input.defaults.create_input", DummyInput)
    chance, ran = random.Random(17), 0

    def press(_, prompt, hint, keys, choices, box=None):
        if box:
            box()
        pressable = [*sorted(keys, key=str), *range(1, choices + 1)]
        return chance.choice(chance.choice([REQUESTS, NARROWINGS, OTHERS, pressable or OTHERS]))

    def untick_some(checklist, _):
        for _ in range(chance.randrange(3)):
            checklist._move(chance.randint(-2, 2))
            checklist._toggle()
        checklist._apply()
        return checklist._editor.plan

    monkeypatch.setattr(Keyboard, "read", press)
    monkeypatch.setattr(Checklist, "run", untick_some)
    monkeypatch.setattr("sayso.frontends.terminal.boxes._CHANGES_SHOWN", 100)
    monkeypatch.setenv("COLUMNS", "500")
    session = Session(office.root, door="terminal")
    dialogue, screen, start = Dialogue(session), "", office.tree()
    for _ in range(300):
        before, typed = office.tree(), dialogue.read("")
        screen += capsys.readouterr().out
        dialogue.take(typed)
        after = office.tree()
        if touched := {name for name, _ in before.items() ^ after.items() if name[-1] != "/"}:
            ran += 1
            box, _, since = screen.rpartition("┌")[2].partition("└")
            assert typed in (Key.ENTER, "yes", "네", "go ahead")
            assert all(is_shown(name, box) for name in touched), (typed, box)
            assert "Cancelled" not in since and "[sayso] Done" not in since
            office.make(start)
    assert ran >= 5
