"""New text is bracketed until it is written, so that `A → B, B → A` leaves no false leftover.

The brackets are noncharacters, which Unicode sets aside for a program's internal use.
"""

OPEN, CLOSE = "\ufdd0", "\ufdd1"


def marked(text: str) -> str:
    return OPEN + text + CLOSE if text else ""


def unmarked(text: str) -> str:
    return text.replace(OPEN, "").replace(CLOSE, "")


def unmarked_utf8(data: bytes) -> bytes:
    return data.replace(OPEN.encode(), b"").replace(CLOSE.encode(), b"")


def has_marks(text: str) -> bool:
    return OPEN in text or CLOSE in text
