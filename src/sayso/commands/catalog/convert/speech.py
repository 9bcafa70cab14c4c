import re

from sayso.commands.common.making_speech import (
    ONE_EACH,
    endings_of,
    format_of,
    formats_in,
    pages_of,
)
from sayso.commands.common.table_files import is_table_file
from sayso.commands.framework.request import OBJECTS, Phrase, Request
from sayso.commands.framework.speech import Draft, Finder, NotYet
from sayso.commands.framework.step import Step

_IS_WANTED = (
    r"(?<!n't )(?<!not )\b(?:takes?|accepts?|wants?|needs?|asked for)\b|만 (?:받|된)|달[래라]"
)


def prepare(request: Request, _: Finder) -> Request:
    """It always makes a file for each. The format may have been said only in a reason."""
    request = request.mapped(
        lambda p: (
            None
            if p.role in ("how", "if", "count") and not ONE_EACH.sub("", p.text.lower()).strip()
            else p
        )
    )
    has_now = " ".join(phrase.text for phrase in request.all(*OBJECTS)).replace(".", " ")
    reasons = " ".join(phrase.text for phrase in request.all("why"))
    wanted = [one for one in formats_in(reasons) if one not in formats_in(has_now)]
    is_told = len(wanted) == 1 and re.search(_IS_WANTED, reasons) and not request.all("ext", "to")
    return request.plus(Phrase("ext", wanted[0])) if is_told else request


def finish(draft: Draft) -> list[Step]:
    values = draft.values
    values["to"] = format_of(draft, "pdf", "png", "jpg", "csv", "xlsx", "txt")
    has_tables = any(is_table_file(f"a{ending}") for ending in endings_of(draft))
    if values["to"] in ("csv", "xlsx") and not has_tables:
        raise NotYet("convert")
    values |= {"pages": pages} if (pages := pages_of(draft)) else {}
    values |= {"dpi": int(values["dpi"])} if "dpi" in values else {}
    return [draft.step("convert")]
