"""Prints the path of Chromium, which the tests of the page drive. On Debian it installs it."""

import os
import shutil
import subprocess
import sys

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def find() -> str | None:
    chosen = os.environ.get("CHROMIUM")
    return next(filter(None, map(shutil.which, [chosen] if chosen else NAMES)), None)


def install(*packages: str) -> None:
    """Does nothing where that takes another package manager, or a password."""
    if not shutil.which("apt-get"):
        return
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if as_root and not shutil.which("sudo"):
        return
    print(f"Installing {', '.join(packages)} (once) ...", file=sys.stderr)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    for words in (["update"], ["install", "--no-install-recommends", *packages]):
        subprocess.run([*apt, *words], stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False)


def main() -> None:
    if not find() and "CHROMIUM" not in os.environ:
        install("chromium")
    if not (path := find()):
        sys.exit(
            "The tests of the web page need Chromium or Chrome. None was found, and none could be "
            "installed.\nInstall one (Debian: sudo apt-get install chromium), or set CHROMIUM to "
            "its path."
        )
    print(path)


if __name__ == "__main__":
    main()
