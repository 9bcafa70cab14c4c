"""The terminal's modes, keys and boxes."""

import pytest

from tests.support import cli
from tests.terminal.screen import CTRL_C, ENTER, ESCAPE, Terminal
from tests.web.samples import contract


@pytest.fixture
def terminal(workspace):
    workspace.make({"home/test/": "", "report.txt": "3분기 보고"})
    started = Terminal("--lang", "ko")
    yield started
    started.child.close()


def test_the_articles_flows(terminal, workspace):
    assert terminal.prompt == ("/ >", "green")
    terminal.say("clova", "CLOVA AI 모드 활성화. 'exit'으로 종료하세요.")
    assert terminal.prompt == ("CLOVA_SHELL >", "blue")

    terminal.say("user 폴더 만들어줘", "└")
    for shown in (
        "CLOVA에게 요청 중...", "sayso가 다음 명령어를 제안합니다:", "1. mkdir user",
        "→ user 디렉토리를 생성합니다", "[Enter] 실행  [Esc] 취소  [Space] 상세보기",
        "CLOVA가 아니라 내장 플래너가 답했습니다.",
    ):  # fmt: skip
        assert shown in terminal.text
    box = [row for row, line in enumerate(terminal.lines) if line[:1] in tuple("┌│└")]
    edges = {
        max(x for x in range(100) if terminal.screen.buffer[row][x].data.strip()) for row in box
    }
    assert len(edges) == 1, "Hangul must not push the border out of line"
    assert not (workspace.root / "user").exists()

    terminal.press(ENTER, "[CLOVA] 모든 명령어 실행 완료 (1개)")
    assert "mkdir user\nuser 폴더가 생성되었습니다." in terminal.text
    assert (workspace.root / "user").is_dir()

    terminal.say("home으로 이동하고 TEST2 폴더 만들어줘", "└")
    assert "1. cd /home" in terminal.text and "2. mkdir TEST2" in terminal.text
    terminal.press(ENTER, "[CLOVA] 모든 명령어 실행 완료 (2개)")
    assert (workspace.root / "home/TEST2").is_dir()

    terminal.say("exit", "[CLOVA] 자연어 모드가 종료되었습니다.")
    assert terminal.prompt == ("/home >", "green")
    terminal.say("undo", "└")
    terminal.press(ENTER, "되돌렸습니다")
    assert not (workspace.root / "home/TEST2").exists()


def test_a_reply_is_no_error(terminal):
    terminal.say("report.txt 지우지 마", "아무것도 바꾸지 않았습니다")
    assert "[ERROR]" not in terminal.text


def test_the_articles_partial_failure(terminal):
    terminal.say("clova", "모드 활성화")
    terminal.say("cd /home && mkdir test", "└")
    terminal.press(ENTER, "[CLOVA ERROR] 이미 존재하는 디렉토리입니다: test")
    assert (
        "cd /home\n/home\n\nmkdir test\n[ERROR] 이미 존재하는 디렉토리입니다: test" in terminal.text
    )


def test_space_lists_every_file_and_escape_changes_nothing(terminal, workspace):
    before = workspace.make({f"{number}.tmp": "x" * 1024 for number in range(9)}).tree()
    terminal.say("rm *.tmp", "└")
    assert "파일 9개, 9.0 KB, 휴지통으로" in terminal.text and "/8.tmp" not in terminal.text
    terminal.press(" ", "/8.tmp")
    terminal.child.send(ESCAPE)
    terminal.until(lambda: "/8.tmp" not in terminal.text)
    terminal.ready()
    terminal.press(ESCAPE, "취소했습니다")
    assert workspace.tree() == before


def test_keys_typed_before_the_box_never_confirm_it(terminal, workspace):
    terminal.say("rm report.txt" + ENTER * 3, "└")
    terminal.press(ESCAPE, "취소했습니다")
    assert (workspace.root / "report.txt").exists()


def test_reading_runs_at_once_with_completion_history_and_no_raw_controls(terminal, workspace):
    workspace.make({"회의 메모.txt": "plain text that goes on \x1b]0;owned\x07 and on for a while"})
    terminal.ready()
    terminal.press("cat 회\t", '"회의 메모.txt"')
    terminal.press(ENTER, "for a while")
    terminal.ready()
    terminal.press("\x1b[A", "회의 메모")
    terminal.press(ENTER, "for a while")
    assert b"\x1b]0;" not in terminal.raw and "└" not in terminal.text


def test_ctrl_c_cancels_the_line_the_script_and_log_mode_but_not_the_program(terminal, workspace):
    workspace.make({"loop.ejs": "while (true) {}"})
    terminal.ready()
    terminal.press("rm report", "rm report")
    terminal.child.send(CTRL_C)
    terminal.say("log --follow", "로그 모드")
    workspace.sayso("mkdir", "elsewhere")
    terminal.until(lambda: "mkdir: 1 changes" in terminal.text)
    terminal.child.send(CTRL_C)
    terminal.say("clova", "모드 활성화")
    terminal.say("exec loop.ejs", "└")
    terminal.press(ENTER, "서버에 요청합니다")
    terminal.press(CTRL_C, "했습니다")
    terminal.say("exit", "종료되었습니다")
    terminal.say("cat report.txt", "3분기 보고")


def test_ask_at_a_terminal_waits_for_the_say_so(workspace):
    asking = Terminal("ask", "mkdir a")
    asking.until(lambda: "└" in asking.text)
    assert workspace.tree() == {}
    asking.press(ENTER, "Created the folder a.")
    assert workspace.tree() == {"a/": ""}


@pytest.mark.parametrize("key", [ESCAPE, CTRL_C])
def test_a_cancelled_ask_says_so_and_does_not_pass_for_done(workspace, key):
    asking = Terminal("ask", "mkdir a")
    asking.until(lambda: "└" in asking.text)
    asking.press(key, "Cancelled. Nothing has changed.")
    assert (asking.exit_code(), workspace.tree()) == (130, {})


def test_every_mistake_of_a_rules_file_is_shown(terminal, workspace):
    workspace.make({"rules.yaml": "fields:\n  a: {mni: 1}\n  b: {mxa: 2}"})
    terminal.say("fieldcheck check-rules rules.yaml", "mxa")
    assert "mni" in terminal.text


def test_a_warning_is_never_folded_away(terminal, workspace):
    names = [f"{number}.docx" for number in range(5)]
    workspace.make(dict.fromkeys([*names, *(f"~${name}" for name in names)], "x"))
    terminal.say(f"mv {' '.join(names)} home", "└")
    assert terminal.text.count("[경고]") == 5


def test_places_are_in_words_and_a_long_prompt_keeps_its_end(terminal, workspace):
    folder = "아주 긴 폴더 이름/" * 5 + "끝"
    workspace.make({f"{folder}/a.docx": contract()})
    terminal.say(f'cd "{folder}"', "…")
    assert terminal.prompt[0].endswith("/끝 >")
    terminal.say("grep 위약금", "찾았습니다")
    assert "  제2조 지급 › “늦으면 위약금을 낸다.”: 늦으면" in terminal.text


def test_a_long_step_goes_on_under_its_own_start(terminal):
    terminal.say("write memo.txt " + '"' + "word " * 30 + '"', "└")
    assert any(line.startswith("│    word") for line in terminal.lines)


def test_the_demo_leaves_nothing_in_the_trash_and_takes_nothing_from_it(workspace):
    workspace.make({"mine.txt": ""}).sayso("rm", "mine.txt")
    demo = Terminal("demo", "--lang", "ko")
    demo.say("rm todo.txt", "└")
    demo.press(ENTER, "실행 완료")
    demo.ready()
    demo.child.send("exit" + ENTER)
    assert demo.exit_code() == 0
    left = cli("trash", "list", "--all").stdout
    assert "mine.txt" in left and "todo.txt" not in left
