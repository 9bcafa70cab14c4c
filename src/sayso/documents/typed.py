"""Values whose text alone does not say all that their file stores."""

import re
from functools import lru_cache
from itertools import compress, count

_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")

# The forms that are not a number format's code. No code starts with a NUL.
TEXT, NUMBER, BOOLEAN, NULL = "\0text", "\0number", "\0boolean", "\0null"
LIST, OBJECT, ERROR = "\0list", "\0object", "\0error"

GENERAL = "General"  # the code of a number with no format


class Typed(str):
    """`form` is its type, or the code of its number format.

    Only the exceptions are made so: in a workbook, a number with a format and a text that reads
    as a number; in JSON, all but a string with something in it.
    """

    __slots__ = ()
    form = ""


@lru_cache(1024)
def typed_as(form: str) -> type[Typed]:
    """A class for each form keeps a million values as small, and as fast to make, as strings."""
    return type("Typed", (Typed,), {"__slots__": (), "form": form})


def form_of(text: str) -> str:
    return text.form if isinstance(text, Typed) else ""


def is_stored_number(text: str) -> bool:
    """Whether it is spelled as a workbook's numbers are."""
    return bool(_NUMBER.fullmatch(text))


def as_text(text: str) -> str:
    """A workbook's text, told from a number where it would pass for one."""
    return typed_as(TEXT)(text) if _NUMBER.fullmatch(text) else text


def as_texts(texts: list[str]) -> list[str]:
    """`as_text` of each, without a call for the many that are no number."""
    made, typed = typed_as(TEXT), texts.copy()
    for at in compress(count(), map(_NUMBER.fullmatch, texts)):
        typed[at] = made(texts[at])
    return typed
