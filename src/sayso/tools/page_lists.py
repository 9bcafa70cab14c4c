"""Pages as they are typed: `1-3,7`, `5-`, `last`, `r2` (second from the end), `odd`, `all`."""

import re
from collections.abc import Sequence
from itertools import groupby

from sayso.contract.errors import UsageError
from sayso.contract.language import counted, tr

_PAGE = r"r?\d{1,7}|last"
_SPAN = re.compile(rf"({_PAGE})(?:([-~])({_PAGE})?)?")


def page_list(text: str, count: int) -> list[int]:
    """From 1, in the order given. `5-1` runs backwards."""
    named = {
        "all": range(1, count + 1),
        "odd": range(1, count + 1, 2),
        "even": range(2, count + 1, 2),
    }
    pages: list[int] = []
    for part in text.lower().split(","):
        part = re.sub(r"\s*([-~])\s*", r"\1", part.strip())
        if part in named:
            pages += named[part]
        elif span := _SPAN.fullmatch(part):
            first = _number(span[1], count)
            last = _number(span[3] or "last", count) if span[2] else first
            step = 1 if first <= last else -1
            pages += range(first, last + step, step)
        else:
            raise UsageError(
                tr(f"These are not page numbers: {text}", f"쪽 번호가 올바르지 않습니다: {text}"),
                tr("Write them like 1-3,7 or 5-last.", "1-3,7이나 5-last처럼 쓰세요."),
            )
    return pages


def chosen_pages(text: str, count: int) -> list[int]:
    """Each page of `text` once, or all for none. Raises if that leaves no page."""
    # Only `even` can name none, and then it is page 2 that is missing.
    return list(dict.fromkeys(page_list(text or "all", count) or page_list("2", count)))


def _number(page: str, count: int) -> int:
    page = page.replace("last", "r1")
    number = count + 1 - int(page[1:]) if page[0] == "r" else int(page)
    if not 1 <= number <= count:
        raise UsageError(
            tr(
                f"There is no page {page}: it has {counted(count, 'page')}.",
                f"{page}쪽은 없습니다. 모두 {count:,}쪽입니다.",
            ),
            tr(
                "Pages count from 1, whatever is printed on them.",
                "인쇄된 번호와 상관없이 1쪽부터 셉니다.",
            ),
            rule_id="split.no_such_page",
        )
    return number


def spans_of(pages: Sequence[int]) -> list[range]:
    runs = groupby(enumerate(pages), lambda pair: pair[1] - pair[0])
    return [range(run[0][1], run[-1][1] + 1) for run in (list(pairs) for _, pairs in runs)]


def pages_text(pages: Sequence[int], digits: int = 1) -> str:
    """The inverse of `page_list`."""
    ends = (dict.fromkeys((span[0], span[-1])) for span in spans_of(pages))
    return ",".join("-".join(f"{page:0{digits}}" for page in pair) for pair in ends)
