"""The terminal half of the page, in Chromium."""

import threading

from playwright.sync_api import expect

from sayso.demo import specs
from tests.models.standin import call, error
from tests.web.serving import Site, Tab


def is_mostly(tab, channel):
    colour = tab.prompt.evaluate("(e) => getComputedStyle(e).color.match(/\\d+/g).map(Number)")
    return colour.index(max(colour)) == "rgb".index(channel)


def test_the_flow_of_the_article(open_tab, workspace, clova):
    tab = open_tab(locale="ko-KR", color_scheme="dark")
    expect(tab.page.get_by_label("요청이나 명령어")).to_be_focused()
    tab.type("clova")
    tab.says("CLOVA AI 모드 활성화. 'exit'으로 종료하세요.")
    expect(tab.prompt).to_have_text("CLOVA_SHELL >")
    assert is_mostly(tab, "b")

    answer = threading.Event()
    clova.will(
        lambda exchange: (answer.wait(30), call("cd", path="/home")(exchange)),
        call("mkdir", paths=["TEST"]),
    )
    tab.type("home으로 이동하고 TEST 폴더 만들어줘")
    expect(tab.page.get_by_text("CLOVA에게 요청 중...")).to_be_visible()
    answer.set()
    expect(tab.box).to_contain_text(
        "CLOVA가 다음 명령어를 제안합니다:1. cd /home→ /home 경로로 이동합니다2. mkdir TEST"
    )
    tab.press("Space")
    expect(tab.box).to_contain_text("+ /home/TEST/")
    assert "home/TEST/" not in workspace.tree()
    tab.press("Enter")
    tab.says("[CLOVA] 2개 명령어 실행을 서버에 요청합니다...")
    tab.says("mkdir TESTTEST 폴더가 생성되었습니다.[CLOVA] 모든 명령어 실행 완료 (2개)")
    assert "home/TEST/" in workspace.tree()

    tab.propose("cd /home && mkdir test")
    tab.press("Enter")
    tab.says("[ERROR] 이미 존재하는 디렉토리입니다: test")
    tab.says("[CLOVA ERROR] 이미 존재하는 디렉토리입니다: test2개 중 1개를 실행했습니다.")
    clova.always(error(40104))
    tab.type("뭐가 있는지 보여줘")
    tab.says("[ERROR] AI 서버 인증에 실패했습니다.")
    tab.type("exit")
    tab.says("[CLOVA] 자연어 모드가 종료되었습니다.")
    expect(tab.prompt).to_have_text("/home >")
    assert is_mostly(tab, "g")


def test_only_a_say_so_runs_a_plan(tab, workspace):
    before = workspace.tree()
    tab.propose("rm report.txt")
    tab.press("Escape")
    tab.says("Cancelled. Nothing has changed.")

    tab.input.fill("mkdir held")
    tab.page.keyboard.down("Enter")
    expect(tab.box).to_contain_text("mkdir held")
    tab.page.keyboard.down("Enter")  # a repeat, as the key is still down
    tab.page.keyboard.up("Enter")
    tab.page.get_by_role("button", name="Cancel").press("Enter")
    expect(tab.box).to_have_count(0)
    expect(tab.input).to_be_focused()

    tab.propose("mkdir replaced")
    tab.propose("mkdir wanted")
    tab.page.get_by_role("button", name="Run").click()
    tab.says("Done: 1 command")
    assert workspace.tree() == before | {"wanted/": ""}


def test_the_enter_that_ends_a_composition_neither_submits_nor_confirms(tab, workspace):
    ime = tab.page.context.new_cdp_session(tab.page)
    enter = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13}

    def compose(syllable):
        """As Chrome on macOS has it: the one key press arrives before and after the text."""
        ime.send(
            "Input.imeSetComposition", {"text": syllable, "selectionStart": 1, "selectionEnd": 1}
        )
        now = tab.page.evaluate("Date.now()") / 1000
        pressed = enter | {"type": "keyDown", "timestamp": now}
        ime.send("Input.dispatchKeyEvent", pressed | {"windowsVirtualKeyCode": 229})
        ime.send("Input.insertText", {"text": syllable})
        ime.send("Input.dispatchKeyEvent", pressed | {"text": "\r"})
        ime.send("Input.dispatchKeyEvent", enter | {"type": "keyUp"})

    tab.input.fill("mkdir 보고")
    compose("서")
    expect(tab.input).to_have_value("mkdir 보고서")
    expect(tab.transcript).to_be_empty()
    tab.press("Enter")
    expect(tab.box).to_contain_text("mkdir 보고서")
    compose("응")
    expect(tab.input).to_have_value("응")
    tab.input.fill("")
    tab.input.dispatch_event("keydown", {"key": "Enter", "code": "Enter", "keyCode": 229})  # Safari
    tab.press("Escape")
    tab.says("Cancelled.")
    assert "보고서/" not in workspace.tree()


def test_a_choice_is_one_key_or_one_click(tab, clova):
    clova.always(call("cat", path="reprot.txt"))
    for answer in (
        lambda: tab.press("Enter"),
        tab.box.get_by_role("button", name="report.txt").click,
    ):
        tab.propose("show me the reprot")
        answer()
        tab.says("3분기 보고")
        tab.type("clear")
        expect(tab.transcript).to_be_empty()


def test_suggestions_earlier_lines_and_log_mode(tab, site):
    tab.input.fill("cat re")
    expect(tab.page.get_by_role("option")).to_have_text(["report.txtTab"])
    tab.press("Tab")
    expect(tab.input).to_have_value("cat report.txt")
    tab.press("Enter")
    tab.says("3분기 보고")
    tab.input.fill("make a fol")
    tab.page.get_by_role("option", name="make a folder called").click()
    tab.press("ArrowUp")
    expect(tab.input).to_have_value("cat report.txt")
    tab.press("ArrowDown")
    expect(tab.input).to_have_value("make a folder called Receipts")

    tab.propose("log error")
    site.post("run", line="cd nowhere")
    expect(tab.box).to_contain_text("cd failed")
    expect(tab.box).not_to_contain_text("cat")
    tab.press("Escape")
    expect(tab.box).to_have_count(0)


def test_reports_are_tables_and_a_page_opens_apart(tab, site, workspace):
    workspace.make(specs.files())
    tab.type("ls --limit 2")
    expect(tab.page.get_by_role("row")).to_contain_text(["NameModifiedSize", "home/", "Specs/"])
    expect(tab.page.get_by_text("1-2 of 3").first).to_be_visible()
    tab.type("design-diff Specs/batch_v1.xlsx Specs/batch_v2.xlsx")
    expect(tab.page.get_by_role("cell", name="Every day at 03:30")).to_be_visible()
    with tab.page.context.expect_page() as opened:
        tab.page.get_by_role("link", name="Open as a page").click()
    expect(opened.value.locator("body")).to_contain_text("03:30")
    assert opened.value.evaluate("origin") == "null"
    opened.value.set_viewport_size({"width": 390, "height": 700})
    assert opened.value.locator("td", has_text="03:30").bounding_box()["width"] > 50
    for _ in range(20):
        site.post("run", line="design-diff report.txt report.txt", reports=True)
    opened.value.reload()
    expect(opened.value.locator("p")).to_contain_text("Run the command again.")


def test_a_changed_paragraph_shows_once_with_its_words_marked(tab, workspace):
    workspace.make({"a.md": "We pay 100 won each month.", "b.md": "We pay 120 won each month."})
    tab.type("design-diff a.md b.md")
    expect(tab.page.locator("td del")).to_have_text("100")
    expect(tab.page.locator("td ins")).to_have_text("120")
    expect(tab.page.get_by_role("cell").last).to_have_text("We pay 100120 won each month.")


def test_what_a_file_says_does_not_change_how_it_is_drawn(tab, workspace):
    workspace.make({"a.txt": "└── `one` report.txt\n… two"})
    tab.type("cat a.txt")
    expect(tab.transcript.locator("pre")).to_have_text("└── `one` report.txt\n… two")
    tab.type("grep one")
    expect(tab.page.get_by_role("row")).to_contain_text(["FilePlaceText", "a.txtline 1└── `one`"])
    tab.says("1 match in 1 file")
    tab.type("tree")
    expect(tab.transcript.locator("pre").last).to_contain_text("├── a.txt")


def test_names_and_contents_stay_text(tab, workspace):
    name, script = "<img src=x onerror=alert(1)>.txt", "<script>alert(1)</script><b>bold</b>"
    workspace.make({name: script, "a\u202efdp.exe": ""})
    tab.type("ls")
    expect(tab.page.get_by_role("cell", name=name)).to_be_visible()
    expect(tab.row("a\\u202efdp.exe")).to_be_visible()
    tab.input.fill("cat")
    tab.row(name).click()
    expect(tab.input).to_have_value(f'cat "{name}" ')
    tab.press("Enter")
    tab.says(script)
    tab.propose(f'rm "{name}"')
    assert f"  {name} trashed from" in tab.picture()
    expect(tab.page.locator("main img, main script, #transcript b")).to_have_count(0)


def test_long_work_shows_progress_outlives_a_reload_and_stops(tab, workspace, slow_disk):
    before = workspace.make({f"in/{n}.txt": "x" for n in range(600)}).tree()
    tab.propose("mv in/* home")
    tab.press("Enter")
    expect(tab.page.locator(".working")).to_contain_text("Applying")
    tab.page.reload()
    expect(tab.page.get_by_role("progressbar")).to_have_attribute("max", "600")
    tab.page.get_by_role("tab", name="History").click()
    tab.input.fill("undo")
    tab.input.press("Enter")
    expect(tab.page.locator(".working")).to_contain_text("Not now: work is running")
    tab.input.fill("")
    tab.page.get_by_role("button", name="Stop").click()
    tab.says("Stopped. Done so far:")
    moved = len(list((workspace.root / "home").glob("*.txt")))
    tab.says(f"Not done: {600 - moved} more")
    expect(tab.transcript.locator(".error")).to_have_count(0)
    expect(tab.page.locator(".offers button")).to_contain_text(["Undo", "Continue"])

    slow_disk.set()
    expect(tab.page.get_by_role("tabpanel")).to_contain_text("partly done")
    tab.page.get_by_role("button", name="Undo: mv in/* home").click()
    expect(tab.page.locator("#totals")).to_contain_text("Moved")
    tab.press("Enter")
    tab.says("Undone.")
    assert workspace.tree() == before


def test_a_reload_keeps_the_session_and_another_tab_has_its_own(tab, workspace):
    tab.type("cd home")
    expect(tab.prompt).to_have_text("/home >")
    tab.propose("mkdir kept")
    tab.page.reload()
    tab.says("cd home")
    expect(tab.box).to_contain_text("mkdir kept")
    assert "token" not in tab.page.url

    with tab.page.context.expect_page() as opened:
        tab.page.evaluate(
            "open(location.href)"
        )  # it gets a copy of the storage, as a duplicate does
    other = Tab(opened.value)
    expect(other.row("report.txt")).to_be_visible()
    expect(other.prompt).to_have_text("/ >")
    tab.press("Enter")
    tab.says("Done: 1 command")
    assert "home/kept/" in workspace.tree()


def test_a_lost_server_is_said_and_so_is_a_new_token(tab, site, workspace):
    site.stop()
    tab.type("ls")
    expect(tab.page.get_by_role("alert")).to_contain_text("sayso is not answering.")
    tab.says("[ERROR] sayso is not answering.")
    again = Site(workspace.root, site.client.base_url.port)
    try:
        tab.type("ls")
        expect(tab.page.get_by_role("alert")).to_contain_text("token")
        tab.page.goto(again.address)
        expect(tab.row("report.txt")).to_be_visible()
        expect(tab.page.get_by_role("alert")).to_have_count(0)
    finally:
        again.stop()


def test_a_narrow_window_follows_the_language_of_the_request(open_tab):
    tab = open_tab(viewport={"width": 360, "height": 640})
    tab.propose("user 폴더 만들어줘")
    expect(tab.page.locator("html")).to_have_attribute("lang", "ko")
    for part in (tab.page.get_by_role("button", name="실행"), tab.row("user"), tab.input):
        expect(part).to_be_in_viewport(ratio=1)
    tab.page.get_by_role("button", name="English").click()
    expect(tab.page.get_by_label("Request or command")).to_be_focused()
