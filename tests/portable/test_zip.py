"""The zip as an office worker gets it, on a Windows that has no Python."""

import json
import os
import shutil
import subprocess
import time
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import Workspace
from tests.web.conftest import browser  # noqa: F401
from tests.web.serving import Tab

ROOT = Path(__file__).parents[2]
ZIP, WINE_FOLDER = os.environ.get("WINDOWS_ZIP"), os.environ.get("WINDOWS_FOLDER")
PLACE = r"C:\내 프로그램 (업무용)\sayso"

pytestmark = pytest.mark.skipif(not ZIP, reason="scripts/check-windows builds the zip for it")


class Computer:
    """A new Wine prefix, with the zip unpacked and a browser that only notes its addresses."""

    def __init__(self, folder):
        self._environment = {
            name: os.environ[name] for name in ("PATH", "USER") if name in os.environ
        }
        self._environment |= {"HOME": str(folder), "WINDOWS_PREFIX": str(folder / "prefix")}
        self.c = folder / "prefix/drive_c"
        self.run(
            "reg",
            "add",
            r"HKCR\http\shell\open\command",
            "/f",
            "/ve",
            "/d",
            r'cmd /c "echo %1>>C:\opened.txt"',
        )
        self.run("reg", "delete", r"HKCR\http\shell\open\ddeexec", "/f")
        with zipfile.ZipFile(ZIP) as archive:
            archive.extractall(self.c / "내 프로그램 (업무용)")
        self.sayso = self.c / "내 프로그램 (업무용)/sayso"
        self.downloads = Workspace(next(self.c.glob("users/*/AppData")).with_name("Downloads"))

    def start(self, *words, **variables):
        command = [ROOT / "scripts/windows-python", WINE_FOLDER, "--program", *words]
        environment, pipe = self._environment | variables, subprocess.PIPE
        return subprocess.Popen(
            command,
            cwd=self.c if self.c.exists() else None,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=pipe,
        )

    def run(self, *words, **variables):
        return self.start(*words, **variables).communicate(timeout=300)[0]

    def double_click(self):
        """The launcher's process, and the address that the browser was given."""
        opened, deadline = self.c / "opened.txt", time.monotonic() + 180
        opened.unlink(missing_ok=True)
        process = self.start(rf"{PLACE}\Start sayso.exe")
        while not (opened.exists() and opened.read_text().endswith("\n")):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        return process, opened.read_text().strip()


@pytest.fixture(scope="module")
def computer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows")
    made = Computer(folder)
    yield made
    made.run("wineboot", "--kill")
    shutil.rmtree(folder)


def test_a_double_click_a_change_in_korean_and_its_undo(computer, browser):  # noqa: F811
    start = computer.downloads.make({"견적서.pdf": "q", "사진.jpg": "p"}).tree()
    first, link = computer.double_click()
    tab = Tab(browser.new_context(locale="ko-KR").new_page())
    tab.page.goto(link)
    tab.page.locator("#places button", has_text="다운로드").click()
    expect(tab.row("견적서.pdf")).to_be_visible()
    tab.propose("견적서를 보관 폴더로 옮겨줘")
    assert computer.downloads.tree() == start
    tab.box.get_by_role("button", name="실행").click()
    tab.says("옮겼습니다")
    assert computer.downloads.tree() == {"보관/견적서.pdf": "q", "사진.jpg": "p"}

    second, link = computer.double_click()
    assert (second.wait(120), first.poll()) == (0, None)
    tab = Tab(browser.new_context(locale="ko-KR").new_page())
    tab.page.goto(link)
    tab.propose("방금 한 거 되돌려줘")
    tab.box.get_by_role("button", name="실행").click()
    tab.says("되돌렸습니다")
    assert computer.downloads.tree() == start
    tab.button("끝내기").click()
    assert first.wait(120) == 0


def test_the_tools_work_for_an_agent_whatever_python_is_set_up(computer):
    from sayso.demo import build

    build(computer.c / "work")
    Workspace(computer.c).make({"other/msgspec.py": "raise SystemExit('another Python')"})
    lines = {
        "doc2md": "Contracts -d out",
        "fieldcheck": "validate Expenses/경비내역.xlsx -r Expenses/rules.yaml",
        "design-diff": "Specs/api_v1.xlsx Specs/api_v2.xlsx",
        "office-replace": "Contracts --from 한빛전자 --to 새롬물산",
        "sayso": "combine Downloads/견적서.pdf Pictures -o all.pdf",
    }
    for tool, line in lines.items():
        words = [rf"{PLACE}\bin\{tool}.exe", *line.split(), "--workspace", r"C:\work", "-f", "json"]
        report = json.loads(computer.run(*words, PYTHONPATH=r"C:\other", PYTHONHOME=r"C:\other"))
        assert report["data"].get("changes") or report["findings"][0]["location"], report
        assert not {"unexpected", "usage", "path.missing"} & {
            f["rule_id"] for f in report["findings"]
        }


def test_it_holds_its_runtime_and_notices(computer):
    assert (computer.sayso / "python/msvcp140.dll").exists()
    notices = (computer.sayso / "NOTICES.txt").read_text("utf-8")
    assert all(name in notices for name in ("vc14_runtime", "onnxruntime", "MiniLM"))


def test_a_failure_at_start_is_shown(computer):
    """Wine has no screen here, so the launcher's script is run with the message box printed."""
    broken = computer.sayso / "python/Lib/site-packages/uvicorn"
    broken.rename(broken.with_name("away"))
    try:
        shown = computer.run(
            rf"{PLACE}\python\python.exe", "-c", SHOWN, rf"{PLACE}\Start sayso.exe"
        )
    finally:
        broken.with_name("away").rename(broken)
    assert b"uvicorn" in shown


SHOWN = """
import ctypes, runpy, sys
ctypes.windll.user32.MessageBoxW = lambda window, text, title, kind: print(ascii(text))
runpy.run_path(sys.argv[1], run_name="__main__")
"""
