import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

from sayso.frontends.web.launcher import launcher
from tests.support import SAYSO, process

posix = pytest.mark.skipif(os.name == "nt", reason="needs signals and sh")


@posix
def test_serve_prints_its_address_and_opens_it_without_the_token(workspace, tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\nprintf %s "$1" > {opened}.new && mv {opened}.new {opened}\n')
    browser.chmod(0o755)
    environment = os.environ | {"SAYSO_TOKEN": "my-token", "BROWSER": str(browser)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*SAYSO, "serve", "--port", "0"], env=environment, **pipes) as server:
        try:
            address = server.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            assert address.endswith("/?token=my-token")
            assert "script-src 'self';" in httpx.get(address).headers["Content-Security-Policy"]
            for _ in range(1000):
                time.sleep(0 if opened.exists() else 0.02)
            link = opened.read_text()
            assert "my-token" not in link
            first, second = (httpx.get(link).headers["Location"] for _ in range(2))
            assert (first.partition("&key=")[0], second) == (address, "/")
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.wait(), server.stderr.read()) == (130, "")


def test_a_port_that_cannot_be_used_is_explained(workspace):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for port in (taken.getsockname()[1], 70_000):
            ran = workspace.sayso("serve", "--port", port)
            assert ran.code == 2
            assert "--port 0" in ran.findings[0]["suggestion"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it is the real desktop")
def test_shortcut_replaces_only_its_own_launcher(workspace):
    def shortcut(*words):
        return process("shortcut", "-f", "json", *words)

    path = Path(shortcut("--dry-run").data["changes"][0]["path"])
    assert path == Path.home() / "Desktop/sayso (workspace).desktop"
    assert not path.exists()
    assert shortcut().code == shortcut().code == 0
    assert f'"serve" "--workspace={workspace.root}"' in path.read_text()
    assert os.access(path, os.X_OK)
    path.write_text("mine")
    assert (shortcut().code, path.read_text()) == (2, "mine")


@posix
def test_the_macos_launcher_passes_a_name_as_it_is(tmp_path):
    name = """R&D's "100%" $HOME `date` 문서"""
    command = [sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))", name]
    script = tmp_path / "sayso.command"
    script.write_text(launcher("darwin", "sayso", command).text, encoding="utf-8")
    assert json.loads(subprocess.check_output(["sh", script])) == [name]


@pytest.mark.parametrize(
    ("platform", "word", "written"),
    [
        ("win32", "C:\\100% R&D", '"C:\\100%% R&D"\r\n'),
        ("win32", "D:\\", '"D:\\\\"\r\n'),
        ("linux", '/100% "$a"\nb', r'Exec="/100%% \\"\\$a\\"\nb"'),
    ],
)
def test_launchers_escape_names(platform, word, written):
    assert written in launcher(platform, "sayso", [word]).text
