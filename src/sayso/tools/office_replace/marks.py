"""New text is bracketed until it is written, so that `A → B, B → A` leaves no false leftover.

The brackets are noncharacters, which Unicode sets aside for a program's internal use.
"""

import re

OPEN, CLOSE = "\ufdd0", "\ufdd1"
_NEW_TEXT = re.compile(f"{OPEN}[^{CLOSE}]*{CLOSE}")
_UTF8_MARK = re.compile(f"{OPEN}|{CLOSE}".encode())


def marked(text: str) -> str:
    return OPEN + text + CLOSE if text else ""


def unmarked(text: str) -> str:
    return text.replace(OPEN, "").replace(CLOSE, "")


def unmarked_utf8(data: bytes) -> bytes:
    return _UTF8_MARK.sub(b"", data)


def has_marks(text: str) -> bool:
    return OPEN in text or CLOSE in text


def without_new_text(text: str) -> str:
    """The marks stay, so that the words on either side do not join."""
    return _NEW_TEXT.sub(OPEN + CLOSE, text) if OPEN in text else text


def with_new_line_ends(text: str, line_end: str) -> str:
    """The line ends of the new text become `line_end`, and the others stay."""
    return _NEW_TEXT.sub(lambda new: re.sub("\r?\n", line_end, new[0]), text)
