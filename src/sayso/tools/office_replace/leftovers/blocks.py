"""Every text in a block that a reader gives, also what the page does not show."""

import re
from collections.abc import Iterator

from sayso.documents.model import Aside, Block, Paragraph, Picture
from sayso.documents.pieces import own_text

_BETWEEN_SYLLABLES = re.compile("(?<=[가-힣]) (?=[가-힣])")


def texts_in(item: Block | str, *, is_pdf: bool) -> Iterator[set[str]]:
    """Each text, as the set of ways in which it can be read."""
    readings = {own_text(item), own_text(item, numbered=True), own_text(item, all_scripts=True)}
    if isinstance(item, Paragraph):
        unchanged = (run.text for run in item.runs if run.kind not in ("note", "inserted"))
        readings.add("".join(unchanged))
        yield from ({link} for link in dict.fromkeys(run.link for run in item.runs) if link)
    elif isinstance(item, Aside) and item.kind == "comment":
        yield {item.label}
    elif isinstance(item, Picture) and item.read is None:
        yield {item.name}
    if is_pdf:  # any such space may be a line's end within a word
        readings = {_BETWEEN_SYLLABLES.sub("\n", text) for text in readings}
    yield readings
