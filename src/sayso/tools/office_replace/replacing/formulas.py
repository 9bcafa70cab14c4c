"""A formula's names for sheets and table columns, and its quoted texts."""

import re
from collections.abc import Callable

from sayso.tools.office_replace.marks import unmarked
from sayso.workspace.names import folded

_SHEET = r"(?<![\]\w.])(?:'(?P<quoted>(?:[^']|'')+)'|(?P<bare>[\w.]+(?::[\w.]+)?))!"
_TOKEN = re.compile(rf'"(?P<text>(?:[^"]|"")*)"|{_SHEET}|\[(?P<column>(?:[^\[\]\']|\'.)+)\]')
_IN_TEXT = re.compile(_SHEET)


class Renames:
    """New names by folded old name, as Excel ignores case."""

    def __init__(self) -> None:
        self.sheets: dict[str, str] = {}
        self.columns: dict[str, str] = {}

    def sheet(self, name: str) -> str:
        return self.sheets.get(folded(name), name)

    def formula(self, formula: str, edit_text: Callable[[str], str] = str) -> str:
        def token(found: re.Match[str]) -> str:
            if found["text"] is not None:
                return self._text(found["text"], edit_text)
            return self._column(found) if found["column"] else self._prefix(found)

        return _TOKEN.sub(token, formula)

    def _text(self, text: str, edit_text: Callable[[str], str]) -> str:
        followed = _IN_TEXT.sub(self._prefix, text)  # as in INDIRECT("Sheet!A1")
        if followed == text:
            followed = edit_text(text.replace('""', '"')).replace('"', '""')
        return f'"{followed}"'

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
