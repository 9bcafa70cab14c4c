"""The first run, a change of folder and quitting, which are for the person at the page alone."""

import os
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from sayso.frontends.web.folder_choice import FolderChoice
from tests.support import SAYSO, Workspace
from tests.web.serving import Site, Tab, data_of, error_of


@pytest.fixture
def home():
    return Workspace(Path.home()).make({"Desktop/메모.txt": "m", "Downloads/a.pdf": "a"})


@pytest.fixture
def first_run(browser, home):
    choice = FolderChoice()
    site = Site(choice.at_start(), choice=choice)
    context = browser.new_context(locale="ko-KR")
    tab = Tab(context.new_page())
    tab.page.goto(site.owners_link())
    yield site, tab
    context.close()
    site.stop()


def as_owner(site, path, /, **body):
    key = httpx.get(site.owners_link(), trust_env=False).headers["Location"].partition("&key=")[2]
    return site.client.post(f"/api/owner/{path}", json=body, headers={"X-Sayso-Key": key})


def test_the_first_run_offers_the_real_folders_and_the_next_remembers(first_run, home):
    _, tab = first_run
    expect(tab.page.locator("#places b").first).to_have_text("바탕 화면")
    tab.check_access()
    tab.page.locator("#places button", has_text="다운로드").click()
    expect(tab.row("a.pdf")).to_be_visible()
    tab.propose("다운로드 폴더에 영수증 폴더 만들어줘")
    tab.button("폴더 바꾸기").click()
    tab.page.locator("#pasted-path").fill(f'"{home.root / "nowhere"}"')
    tab.press("Enter")
    expect(tab.page.locator("#chooser-problem")).to_contain_text("nowhere")
    tab.page.locator("#pasted-path").fill(f'"{home.root / "Desktop"}"')
    tab.press("Enter")
    expect(tab.row("메모.txt")).to_be_visible()
    expect(tab.box).to_have_count(0)
    assert home.tree() == {"Desktop/메모.txt": "m", "Downloads/a.pdf": "a"}
    assert FolderChoice().at_start() == str(home.root / "Desktop")


def test_a_tab_starts_afresh_when_another_has_changed_the_folder(site, tab, home):
    tab.propose("rm report.txt")
    data_of(as_owner(site, "folder", path=str(home.root / "Desktop")))
    tab.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(tab.page.locator("#workspace")).to_have_text(str(home.root / "Desktop"))
    expect(tab.box).to_have_count(0)


def test_quitting_ends_the_server_and_takes_the_samples_along(first_run):
    site, tab = first_run
    tab.button("연습용 예제 파일").click()
    expect(tab.page.locator("#chooser")).to_be_hidden()
    expect(tab.page.locator("#workspace")).to_have_text("연습용 예제 파일")
    samples = Path(site.get("session")["workspace"])
    tab.button("끝내기").click()
    expect(tab.page.get_by_role("status")).to_contain_text("끝냈습니다")
    site.wait_for_the_end()
    assert not samples.exists()


def test_the_printed_address_can_neither_change_the_folder_nor_quit(site, tab, home):
    expect(tab.button("Change folder")).to_be_hidden()
    for path in ("folder", "quit", "link"):
        error_of(site.send(f"owner/{path}") if path != "folder" else _move(site, home), 403)
    error_of(site.client.get("/api/owner/places"), 403)
    assert "report.txt" in [file["name"] for file in site.get("files")["entries"]]


def _move(site, home):
    return site.client.post("/api/owner/folder", json={"path": str(home.root)})


def test_a_plan_that_waited_does_not_run_in_the_next_folder(site, workspace, home):
    home.make({"Desktop/report.txt": "mine"})
    plan = workspace.sayso("rm", "report.txt", "--dry-run").data["planId"]
    data_of(as_owner(site, "folder", path=str(home.root / "Desktop")))
    assert site.send("nlp/confirm", planId=plan).json()["error"]["ruleId"].startswith("plan.")
    assert (home.root / "Desktop/report.txt").exists()
    assert (workspace.root / "report.txt").exists()


def test_the_state_folder_cannot_be_chosen(site):
    refused = error_of(as_owner(site, "folder", path=os.environ["SAYSO_HOME"]), 400)
    assert refused["ruleId"] == "path.system"


def test_a_second_start_opens_the_page_of_the_first(home, tmp_path):
    links, browser = tmp_path / "links", tmp_path / "browser.py"
    browser.write_text(f"import sys\nprint(sys.argv[1], file=open({str(links)!r}, 'a'))\n")
    command = f'"{Path(sys.executable).as_posix()}" "{browser.as_posix()}" %s'
    environment = os.environ | {"BROWSER": command}
    place = ["--workspace", str(home.root), "--cwd", "Desktop"]
    with subprocess.Popen([*SAYSO, "start", *place], env=environment) as first:
        try:
            while not links.exists() and first.poll() is None:
                time.sleep(0.05)
            assert subprocess.run([*SAYSO, "start"], env=environment, timeout=90).returncode == 0
            opened = [httpx.get(link).headers["Location"] for link in links.read_text().split()]
            assert len(opened) == 2
            assert opened[0] == opened[1]
            given = httpx.URL(opened[0])
            token, key = given.params["token"], given.params["key"]
            headers = {"Authorization": f"Bearer {token}", "X-Sayso-Key": key}
            assert (
                data_of(httpx.get(given.join("/api/session"), headers=headers))["cwd"] == "/Desktop"
            )
            data_of(httpx.post(given.join("/api/owner/quit"), headers=headers))
            assert first.wait(60) == 0
        finally:
            first.kill()
