"""On Debian, installs LibreOffice, Tesseract and a Korean font. Without them some tests skip."""

import shutil
import subprocess
import sys

from scripts.browser import install


def has_korean_font() -> bool:
    if sys.platform != "linux":  # Windows and macOS come with one
        return True
    return bool(shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=ko"]))


if __name__ == "__main__":
    if not (shutil.which("soffice") and shutil.which("tesseract") and has_korean_font()):
        office = (f"libreoffice-{name}" for name in ("writer", "calc", "impress"))
        install(*office, "tesseract-ocr", "tesseract-ocr-kor", "fontconfig", "fonts-nanum")
