"""The page shows a search's hits while it is still running."""

import threading

from playwright.sync_api import expect

from sayso.documents import search


def test_a_hit_shows_before_the_search_ends(tab, workspace, monkeypatch):
    workspace.make({"a.txt": "an early penalty", "b.txt": "a late penalty"})
    gate, search_text = threading.Event(), search.search_text

    def held(source, *rest):
        if source.name == "b.txt":
            gate.wait(60)
        search_text(source, *rest)

    monkeypatch.setattr(search, "search_text", held)
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    tab.input.fill("grep penalty")
    tab.press("Enter")
    expect(tab.page.locator(".working")).to_contain_text("line 1: an early penalty")
    gate.set()
    tab.says("2 matches in 2 files")
