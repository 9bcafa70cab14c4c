"""Who on a list has sent a table: by the names of the files and sheets, or by their records."""

import re
from collections.abc import Iterable, Iterator, Sequence

from sayso.contract.language import josa, tr
from sayso.contract.report import Finding
from sayso.documents.tables.frames import ROW
from sayso.documents.tables.model import fold, tidy
from sayso.tools.tables.parts import Part
from sayso.tools.tables.stack import Stack
from sayso.tools.tables.sums import COUNTS_ROWS
from sayso.workspace.names import nfc

_UNIT = re.compile(r"(?i)(?<=..)\s*(?:팀|부|과|실|지점|센터|team|department|dept)$")
_TITLE = re.compile(r"(?i)(?:제출|대상|소속|담당)? ?(?:팀|부서|지점|처|team|department|branch)")
_MOST_VALUES = 5_000


def expected(part: Part) -> dict[str, str]:
    """Each name of the list, with its place. A first column that only counts is passed over."""
    header = part.table.header
    counts = COUNTS_ROWS.match(header[0]) or fold(header[0]) in ("no", "no.", "번호")
    at = 1 if counts and header[1:] else 0
    cells = list(zip(part.records[str(at)], part.records[ROW], strict=True))
    # A list may start with its first team, and no header.
    if _UNIT.search(header[at]) and not _TITLE.fullmatch(header[at]):
        cells.insert(0, (header[at], part.table.header_row))
    return {tidy(text): part.location(row, at) for text, row in cells if text and text.strip()}


def missing(names: dict[str, str], files: Iterable[str], stack: Stack) -> Iterator[Finding]:
    """`files` are all that were given, as one that cannot be read was still sent."""
    sent = _in_records(list(names), stack)
    for text in {*files, *(part.table.name for part in stack.parts)}:
        sent |= _named_in(text, {name: name for name in names}) or _named_in(
            text, {name: _UNIT.sub("", name) for name in names}
        )
    for name in (name for name in names if name not in sent):
        yield Finding(
            "combine.missing",
            "warning",
            tr(f"Nothing came from {name}.", f"{josa(name, '은/는')} 제출하지 않았습니다."),
            names[name],
            expected=name,
        )


def _named_in(text: str, spellings: dict[str, str]) -> set[str]:
    """The longest name goes first, so that `연구개발팀` is not also `개발팀`."""
    found, text = set(), nfc(text)
    for name, spelling in sorted(spellings.items(), key=lambda pair: -len(pair[1])):
        letters = re.findall(r"[^\W_]", spelling)
        edges = [
            r"\d" if edge.isdigit() else "[a-z]" if edge.isascii() else "\0"
            for edge in (letters[:1] + letters[-1:])
        ]
        if letters:
            pattern = rf"(?i)(?<!{edges[0]})" + r"[\W_]*".join(letters) + f"(?!{edges[1]})"
            text, count = re.subn(pattern, "\0", text)
            found |= {name} if count else set()
    return found


def _in_records(names: Sequence[str], stack: Stack) -> set[str]:
    """In the one column that holds most of the names."""
    by_key = {fold(name): name for name in names}
    columns = (stack.written(name).texts.drop_nulls().unique() for name in stack.names)
    found = (
        {by_key[key] for key in map(fold, values) if key in by_key}
        for values in columns
        if len(values) <= max(_MOST_VALUES, len(names))
    )
    return max(found, key=len, default=set())
