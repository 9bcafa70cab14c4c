"""On Debian, installs LibreOffice and a Korean font. Without them the tests of both are skipped."""

import shutil
import subprocess
import sys

from scripts.browser import install


def has_korean_font() -> bool:
    if sys.platform != "linux":  # Windows and macOS come with one
        return True
    return bool(shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=ko"]))


if __name__ == "__main__" and not (shutil.which("soffice") and has_korean_font()):
    programs = (f"libreoffice-{name}" for name in ("writer", "calc", "impress"))
    install(*programs, "fontconfig", "fonts-nanum")
