"""A formula's names for sheets and table columns, and its quoted texts."""

import re
from collections.abc import Callable

from sayso.tools.office_replace.marks import unmarked
from sayso.workspace.names import folded

# A name such as ★요약 needs no quotes. Listed by what it is not, which compiles far faster.
_LETTER = r"[^\0-\-/:-@\[-^`{-\xa0]"
# `A:C!` is a span of sheets, but the `A1:` of `S!A1:S!A5` is a cell.
_SPAN_START = rf"(?<![!$])(?![A-Za-z]{{1,3}}\d+:){_LETTER}+:"
_BARE = rf"(?:{_SPAN_START})?{_LETTER}+"
_SHEET = rf"(?<!\]|{_LETTER})(?:'(?P<quoted>(?:[^']|'')+)'|(?P<bare>{_BARE}))!"
_TOKEN = re.compile(rf'"(?P<text>(?:[^"]|"")*)"|{_SHEET}|\[(?P<column>(?:[^\[\]\']|\'.)+)\]')
_IN_TEXT = re.compile(_SHEET)
_TEXT_AS_ADDRESS = re.compile(r"INDIRECT\(|HYPERLINK\(|!\$?[A-Z]{1,3}\$?\d+[\"':]", re.IGNORECASE)


class Renames:
    """New names by folded old name, as Excel ignores case."""

    def __init__(self) -> None:
        self.sheets: dict[str, str] = {}
        self.columns: dict[str, str] = {}

    def sheet(self, name: str) -> str:
        return self.sheets.get(folded(name), name)

    def formula(self, formula: str, edit_text: Callable[[str], str] = str) -> str:
        def token(found: re.Match[str]) -> str:
            if (text := found["text"]) is None:
                return self._column(found) if found["column"] else self._prefix(found)
            new = _IN_TEXT.sub(self._prefix, text)
            # As in INDIRECT("Sheet!A1"). Elsewhere, "Sheet!" is only an exclamation.
            if new == text or not _TEXT_AS_ADDRESS.search(formula):
                new = edit_text(text.replace('""', '"')).replace('"', '""')
            return f'"{new}"'

        return _TOKEN.sub(token, formula)

    def _prefix(self, found: re.Match[str]) -> str:
        old = (found["bare"] or found["quoted"].replace("''", "'")).split(":")
        new = [self.sheet(name) for name in old]
        return found[0] if new == old else "'" + ":".join(new).replace("'", "''") + "'!"

    def _column(self, found: re.Match[str]) -> str:
        new = self.columns.get(folded(re.sub("'(.)", r"\1", found["column"])))
        if new is None or found["column"].startswith("#"):
            return found[0]
        name = "[" + re.sub(r"[\[\]#'@]", r"'\g<0>", new) + "]"
        follows_table = re.match(r"[\w.]", found.string[found.start() - 1 : found.start()])
        needs_brackets = unmarked(new) != unmarked(new).strip()
        return f"[{name}]" if follows_table and needs_brackets else name
