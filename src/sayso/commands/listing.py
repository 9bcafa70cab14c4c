"""Entries as a table, for `ls`, `find` and the like."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from sayso.commands.context import Context, window
from sayso.commands.declaration import Result
from sayso.contract.language import size_text
from sayso.contract.screen import columns
from sayso.workspace.entry import Entry
from sayso.workspace.icons import all_icons
from sayso.workspace.names import nfc


def when(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(max(seconds, 0)))


def listing(
    entries: Sequence[Entry],
    context: Context,
    name: Callable[[Entry], str],
    limit: int,
    offset: int,
) -> Result:
    shown, more = window(entries, limit, offset)
    icons = all_icons()
    records: list[dict[str, Any]] = []
    rows = []
    for entry in shown:
        icon, modified = icons.get(entry.path, ""), when(entry.modified)
        path = context.view.bounds.show(entry.path)
        records.append(
            {
                "path": path,
                "type": entry.kind,
                "size": entry.size,
                "modified": modified,
                "icon": icon,
            }
        )
        mark = {"folder": "/", "link": "@"}.get(entry.kind, "")
        size = size_text(entry.size) if entry.kind == "file" else ""
        rows.append((modified, size, f"{icon} {nfc(name(entry))}{mark}".removeprefix(" ")))
    return Result(
        output="\n".join(filter(None, [columns(rows, right=[1]), *more])),
        data={"entries": records, "total": len(entries)},
        subjects=[entry.path for entry in entries],
    )
