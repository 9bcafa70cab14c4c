"""The file that starts `sayso serve` on a double click, as each system wants it."""

import re
import shlex
from typing import NamedTuple

MARK = "Made by sayso shortcut"


class Launcher(NamedTuple):
    extension: str
    text: str


def launcher(platform: str, title: str, command: list[str]) -> Launcher:
    """Each opens a console window, whose closing stops the server."""
    if platform == "win32":
        return Launcher(".cmd", _batch_file(command))
    if platform == "darwin":
        return Launcher(".command", f"#!/bin/sh\n# {MARK}\nexec {shlex.join(command)}\n")
    return Launcher(".desktop", _desktop_entry(title, command))


def _batch_file(command: list[str]) -> str:
    def quoted(word: str) -> str:
        # The backslash of `D:\` would escape the closing quote.
        return '"' + word.replace("%", "%%") + "\\" * word.endswith("\\") + '"'

    lines = ["@echo off", f"rem {MARK}", "chcp 65001 >nul", " ".join(map(quoted, command))]
    return "\r\n".join([*lines, "if errorlevel 1 pause", ""])


def _desktop_entry(title: str, command: list[str]) -> str:
    def quoted(word: str) -> str:
        return '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'

    values = {
        "Type": "Application",
        "Name": title,
        "Comment": MARK,
        "Exec": " ".join(map(quoted, command)),
        "Icon": "utilities-terminal",
        "Terminal": "true",
    }
    escapes = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r"})
    lines = (f"{key}={value.translate(escapes)}\n" for key, value in values.items())
    return "[Desktop Entry]\n" + "".join(lines)
