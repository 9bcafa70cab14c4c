"""The real server on a free loopback port, and the page as a person uses it."""

import threading
from unittest.mock import patch

import httpx
from playwright.sync_api import expect

from sayso.frontends.web.folder_choice import FolderChoice
from sayso.frontends.web.server import Server
from sayso.session import Session


class Site:
    def __init__(self, root, port=0, choice=None):
        self._choice = choice or FolderChoice()
        self._server = Server(lambda: Session(root, door="api"), port, None, self._choice)
        self.owners_link = self._server.owners_link
        self.address = self._server.address
        self.origin, _, token = self.address.partition("/?token=")
        self.client = httpx.Client(
            base_url=self.origin,
            headers={"Authorization": f"Bearer {token}"},
            timeout=60,
            verify=False,  # there is no TLS, and loading certificates is slow
            trust_env=False,
        )
        self._thread = threading.Thread(target=self._serve)
        self._thread.start()
        self.get("progress")

    def _serve(self):
        with self._choice:
            self._server.run_until_stopped()

    def stop(self):
        self._server.should_exit = True
        self.wait_for_the_end()

    def wait_for_the_end(self):
        self._thread.join(120)
        assert not self._thread.is_alive()

    def send(self, path, session="", **body):
        return self.client.post(f"/api/{path}", json=body, headers={"X-Sayso-Session": session})

    def post(self, path, /, **body):
        return data_of(self.send(path, **body))

    def get(self, address, /, session="", **query):
        headers = {"X-Sayso-Session": session}
        return data_of(self.client.get(f"/api/{address}", params=query, headers=headers))


def data_of(response):
    reply = response.json()
    assert (response.status_code, reply["success"], reply["error"]) == (200, True, None), reply
    return reply["data"]


def error_of(response, status):
    reply = response.json()
    assert (response.status_code, reply["success"], reply["data"]) == (status, False, None), reply
    assert reply["error"]["statusCode"] == status
    assert reply["error"]["path"] == response.request.url.path
    assert reply["error"]["message"]
    assert reply["error"]["suggestion"]
    return reply["error"]


class Tab:
    def __init__(self, page):
        self.page = page
        self.input = page.locator("#input")
        self.prompt = page.locator("#prompt")
        self.transcript = page.get_by_role("log")
        self.box = page.locator(".box")
        self.press = page.keyboard.press

    def type(self, line):
        expect(self.page.locator(".working")).to_have_count(0)
        self.input.fill(line)
        self.press("Enter")

    def propose(self, line):
        self.type(line)
        expect(self.page.locator(".typed-entry").last).to_contain_text(line)
        expect(self.box).to_be_visible()

    def says(self, text):
        expect(self.transcript).to_contain_text(text)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def show(self, name):
        self.page.get_by_role("tab", name=name).click()

    def edited(self, control):
        """Click `control`, and wait for the plan that comes of it."""
        with self.page.expect_response("**/nlp/edit"):
            control.click()
        expect(self.page.locator("body.editing")).to_have_count(0)

    def check_access(self):
        """Fails for anything that axe-core calls serious."""
        # It reads its script in the system's code page, on being imported.
        with patch("io.text_encoding", lambda *_: "utf-8"):
            from axe_playwright_python.sync_playwright import Axe
        found = Axe().run(self.page).response["violations"]
        grave = [one for one in found if one["impact"] in ("serious", "critical")]
        assert [(one["id"], one["nodes"][0]["html"]) for one in grave] == []

    def row(self, name):
        return self.page.get_by_role("treeitem").filter(has=self.page.get_by_text(name, exact=True))

    def picture(self):
        """The rows that a plan marks or passes through, indented, each with its fate."""
        return self.page.locator(".marked, .holder").evaluate_all(
            """(rows) => rows.map((row) => [
                "  ".repeat(row.ariaLevel - 1) +
                    [...row.querySelectorAll(".name")].map((n) => n.textContent).join(" > "),
                ...[...row.classList].filter((name) => !["row", "marked", "holder"].includes(name)),
            ].join(" "))"""
        )
