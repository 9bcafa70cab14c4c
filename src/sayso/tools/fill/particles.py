"""The particle after a value, which a form may hold in runs of its own."""

import re
from functools import lru_cache
from itertools import islice, takewhile

from sayso.tools.office_replace.replacing.particles import misfit

_TAG_OR_LETTER = re.compile(r"<[^>]*>|.", re.DOTALL)
_ENDS_A_WORD = re.compile(r"</?(?:\w+:)?(?:p|si|is|tab|br|cr|lineBreak)\b")
_LONGEST = 20  # letters of a particle and the rest of its word


def fitted_after(value: str, xml: str) -> str:
    """`xml` is what follows `value` in the form."""
    text, positions = _first_letters(xml)
    if not ((fix := misfit(text, 0, " ", value)) and fix.is_sure):
        return xml
    first, *rest = positions[fix.start : fix.end]
    for at in reversed(rest):
        xml = xml[:at] + xml[at + 1 :]
    return xml[:first] + fix.right + xml[first + 1 :]


@lru_cache(maxsize=256)
def _first_letters(xml: str) -> tuple[str, list[int]]:
    """Up to the end of their line, and where each stands."""
    found = _TAG_OR_LETTER.finditer(xml)
    on_the_line = takewhile(lambda one: not _ENDS_A_WORD.match(one[0]), found)
    positions = [*islice((one.start() for one in on_the_line if len(one[0]) == 1), _LONGEST)]
    return "".join(xml[at] for at in positions), positions
