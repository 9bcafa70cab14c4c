"""What the HTTP API adds to a planner's time, and how the page bears 10,000 files."""

import http.client
import json
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from benchmarks.harness import BIN, Row, Timing, seconds
from sayso import demo
from sayso.session import Session
from scripts.browser import find

REQUESTS = ("user 폴더 만들어줘", "move the PDFs in Downloads to Archive", "mkdir a && cd a")
ROUNDS = 100
CLIENTS = 20

# The time since the navigation began, or since Enter, at the frame after `selector` is there.
PAINTED = """
addEventListener("keydown", () => (window.started = performance.now()));
window.painted = (selector) => new Promise((resolve) => {
  const done = () => resolve((performance.now() - (window.started ?? 0)) / 1000);
  const look = () =>
    document.querySelector(selector) ? setTimeout(done) : requestAnimationFrame(look);
  requestAnimationFrame(look);
});
window.firstPaint = painted(".row[aria-level='2']");
"""
UNTICKED = """async () => {
  window.started = performance.now();
  [...document.querySelectorAll(".row .check")].at(-1).click();
  await painted("body.editing");
  return painted("body:not(.editing)");
}"""


def run(scratch):
    (scratch / "demo").mkdir()
    demo.build(scratch / "demo")
    with serving(scratch / "demo") as address:
        yield from parse_rows(address, Session(scratch / "demo", door="api", planner="builtin"))
        yield crowd_row(address)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find())
        few, many = (paint_times(browser, scratch / f"{n}", n) for n in (10, 10_000))
    yield Row("first paint of a folder of 10,000 files", many[0], "of 10 files", few[0])
    paused = "of 10 moves (no plan is shown before 350 ms)"
    yield Row("from Enter to the picture of 10,000 moves", many[1], paused, few[1])
    yield Row("unticking one of 10,000 moves, to the new plan", many[2], "of 10 moves", few[2])


@contextmanager
def serving(root):
    words = ["serve", "--port=0", "--no-browser", "--planner=builtin", f"--workspace={root}"]
    with subprocess.Popen([BIN / "sayso", *words], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def client(address):
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.netloc)
    token = parts.query.removeprefix("token=")
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def call(path, body=None):
        connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
        reply = json.load(connection.getresponse())
        if not reply["success"]:
            raise RuntimeError(reply["error"])
        return reply["data"]

    return call


def parse_rows(address, session):
    call = client(address)
    for request in REQUESTS:
        jobs = (
            partial(call, "/api/nlp/parse", {"input": request}),
            partial(session.plan, request),
            partial(call, "/api/progress"),
        )
        rounds = [[seconds(job) for job in jobs] for _ in range(ROUNDS)]
        parse, planner, empty = map(statistics.median, zip(*rounds, strict=True))
        allowed = f"the planner ({planner * 1000:.1f} ms) and 3 empty requests"
        yield Row(f"`parse`: {request}", Timing(parse), allowed, Timing(planner + 3 * empty))


def crowd_row(address):
    def visit(number):
        call = client(address)

        def plan_and_run(turn):
            parsed = call("/api/nlp/parse", {"input": f"user{number}x{turn} 폴더 만들어줘"})
            done = call("/api/nlp/confirm", {"planId": parsed["planId"]})
            if not done["allSuccess"]:
                raise RuntimeError(done)

        return [seconds(partial(plan_and_run, turn)) for turn in range(10)]

    with ThreadPoolExecutor(CLIENTS) as pool:
        times = [one for visited in pool.map(visit, range(CLIENTS)) for one in visited]
    job = f"`parse` and `confirm`, {CLIENTS} clients at once, no error in {len(times)}"
    return Row(job, Timing(statistics.median(times)))


def paint_times(browser, root, files):
    (root / "Archive").mkdir(parents=True)
    for number in range(files):
        (root / f"scan {number}.pdf").write_bytes(b"%PDF")

    def visit(address):
        with browser.new_context() as context:
            context.add_init_script(PAINTED)
            page = context.new_page()
            page.goto(address)
            folder = page.evaluate("firstPaint")
            page.fill("#input", "mv *.pdf Archive")
            page.keyboard.press("Enter")
            return folder, page.evaluate("painted('#arrows g')"), page.evaluate(UNTICKED)

    with serving(root) as address:
        visits = [visit(address) for _ in range(7)]
    return [Timing(statistics.median(times)) for times in zip(*visits, strict=True)]
