"""Entries as a table, for `ls`, `find` and the like."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from sayso.commands.framework.context import Context, window
from sayso.commands.framework.declaration import Result
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.select import closest
from sayso.contract.language import size_text, tr
from sayso.contract.report import Finding
from sayso.contract.screen import columns
from sayso.workspace.entry import Entry
from sayso.workspace.icons import all_icons
from sayso.workspace.names import folded, nfc


def when(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(max(seconds, 0)))


def folders_first(entry: Entry) -> tuple[bool, str]:
    return entry.kind != "folder", folded(entry.name)


def marked(entry: Entry, name: str, icons: dict[str, str]) -> str:
    """`name` after the entry's icon, with `/` for a folder and `@` for a link."""
    icon = f"{icons[entry.path]} " if entry.path in icons else ""
    return icon + nfc(name) + {"folder": "/", "link": "@"}.get(entry.kind, "")


def nothing_found(selection: Selection, context: Context, **defaults: bool) -> Finding:
    message = tr("Nothing matches.", "조건에 맞는 것이 없습니다.")
    near = closest(selection, context, **defaults)
    return Finding("selection.empty", "info", message, suggestion=near)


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
        size = size_text(entry.size) if entry.kind == "file" else ""
        rows.append((modified, size, marked(entry, name(entry), icons)))
    return Result(
        output="\n".join(filter(None, [columns(rows, right=[1]), *more])),
        data={"entries": records, "total": len(entries)},
        subjects=[entry.path for entry in entries],
    )
