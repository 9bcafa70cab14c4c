import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from sayso.workspace import disk
from scripts.browser import find
from tests.models.standin import StandIn
from tests.support import IS_WINE
from tests.web.serving import Site, Tab

expect.set_options(timeout=20_000)


@pytest.fixture
def site(workspace):
    workspace.make({"home/test/": "", "report.txt": "3분기 보고\n"})
    site = Site(workspace.root)
    yield site
    site.stop()
    site.client.close()


@pytest.fixture
def clova(monkeypatch):
    with StandIn() as model:
        for name, value in (model.clova_settings() | {"SAYSO_PLANNER": "clova"}).items():
            monkeypatch.setenv(name, value)
        yield model


@pytest.fixture
def slow_disk(monkeypatch):
    """Every move takes a while, until the event is set."""
    hurry, move = threading.Event(), disk.rename
    monkeypatch.setattr(disk, "rename", lambda *args: (hurry.wait(0.1), move(*args)))
    yield hurry
    hurry.set()


# Not for the whole run: Playwright keeps an event loop going, which `asyncio.run` would refuse.
@pytest.fixture(scope="module")
def browser():
    if IS_WINE:
        pytest.skip("Wine has no browser; tests/portable drives the page from outside it")
    with sync_playwright() as playwright:
        path = find() or pytest.fail("No Chromium. `python scripts/browser.py` installs it.")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_tab(browser, site):
    """Fails the test if the page throws, breaks its policy or asks anyone else for anything."""
    contexts, faults = [], []

    def open_tab(**options):
        contexts.append(context := browser.new_context(**options))
        context.on("weberror", lambda event: faults.append(event.error))
        context.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        context.on("request", lambda r: r.url.startswith(site.origin) or faults.append(r.url))
        tab = Tab(context.new_page())
        tab.page.goto(site.address)
        expect(tab.row("report.txt")).to_be_attached()
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def tab(open_tab):
    return open_tab()
