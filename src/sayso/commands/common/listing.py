"""Entries as a table, for `ls`, `find` and the like."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from typing import Annotated, Any, Literal

from sayso.commands.common.paging import window
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result, arg
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.ranks import natural_order
from sayso.commands.selection.select import closest, no_match
from sayso.contract.blocks import Column, Table
from sayso.contract.language import Text, tr
from sayso.contract.report import Finding
from sayso.workspace.entry import Entry
from sayso.workspace.icons import all_icons
from sayso.workspace.kinds import extension_of, kind_label
from sayso.workspace.names import folded, nfc, split_path
from sayso.workspace.view import View

Order = Literal["name", "size", "modified", "kind"]
SortOption = Annotated[
    Order | None,
    arg("The order; largest and newest come first", "정렬 기준 (큰 것, 최근 것부터)"),
]
ReverseOption = Annotated[bool, arg("In the opposite order", "반대 순서로")]

NAME = Column(Text("Name", "이름"), "name")
SIZE = Column(Text("Size", "크기"), "size")
_COLUMNS = (
    NAME,
    Column(Text("Modified", "수정한 때")),
    SIZE,
    Column(Text("Kind", "종류"), saved_only=True),
    Column(Text("File name", "파일 이름"), saved_only=True),
    Column(Text("Folder", "폴더"), saved_only=True),
)
_LAST_SECOND = 32_000_000_000  # Windows knows no date past the year 3000
_ORDERS = {
    ("name", False): Text("by name", "이름순"),
    ("name", True): Text("by name, from the last", "이름 역순"),
    ("size", False): Text("largest first", "큰 것부터"),
    ("size", True): Text("smallest first", "작은 것부터"),
    ("modified", False): Text("newest first", "최근 것부터"),
    ("modified", True): Text("oldest first", "오래된 것부터"),
    ("kind", False): Text("by kind", "종류순"),
    ("kind", True): Text("by kind, from the last", "종류 역순"),
    (None, True): Text("in reverse", "역순"),
}


def moment(seconds: float) -> datetime:
    """The local time, also for a time stamp that no calendar has."""
    return datetime.fromtimestamp(int(min(max(seconds, 0), _LAST_SECOND)))


def when(seconds: float) -> str:
    return moment(seconds).isoformat(" ", "minutes")


def folders_first(entry: Entry) -> tuple[bool, str]:
    return entry.kind != "folder", folded(entry.name)


def in_order(entries: list[Entry], order: Order | None, reverse: bool, view: View) -> list[Entry]:
    """Ties go by name, and a folder is as large as all that it holds. None keeps the order."""
    if order:
        entries = sorted(entries, key=lambda e: (e.kind != "folder", natural_order(e.name)))
    if order == "size":
        entries.sort(key=lambda entry: -view.measure(entry).size)
    elif order == "modified":
        entries.sort(key=lambda entry: -entry.modified)
    elif order == "kind":
        entries.sort(key=_kind_order)
    return entries[::-1] if reverse else entries


def _kind_order(entry: Entry) -> tuple[str, ...]:
    return () if entry.kind == "folder" else (str(kind_label(entry.name)), extension_of(entry.name))


def kind_of(entry: Entry) -> str:
    return tr("Folder", "폴더") if entry.kind == "folder" else str(kind_label(entry.name))


def order_in_words(order: Order | None, reverse: bool) -> str:
    """What follows a step's explanation: ` (largest first)`."""
    words = _ORDERS.get((order, reverse))
    return f" ({words})" if words else ""


def marked(entry: Entry, name: str, icons: dict[str, str]) -> str:
    """`name` after the entry's icon, with `/` for a folder and `@` for a link."""
    icon = f"{icons[entry.path]} " if entry.path in icons else ""
    return icon + nfc(name) + {"folder": "/", "link": "@"}.get(entry.kind, "")


def nothing_found(selection: Selection, context: Context, **defaults: bool) -> Result:
    """For a command that only looks, a selection that matches nothing is no error."""
    message = no_match(context)
    near = closest(selection, context, **defaults)
    finding = Finding("selection.empty", "info", message, suggestion=near.suggestion)
    return Result(findings=[finding], offers=near.offers)


def listing(
    entries: Sequence[Entry],
    context: Context,
    name: Callable[[Entry], str],
    limit: int,
    offset: int,
    *,
    measure_folders: bool = False,
) -> Result:
    shown, more = window(entries, limit, offset)
    icons, show = all_icons(), context.view.bounds.show
    folders = cache(lambda folder: nfc(show(folder)))
    records: list[dict[str, Any]] = []
    rows = []
    for entry in shown:
        modified = moment(entry.modified)
        size = context.view.measure(entry).size if measure_folders else entry.size
        records.append(
            {
                "path": show(entry.path),
                "type": entry.kind,
                "size": size,
                "modified": modified.isoformat(" ", "minutes"),
                "icon": icons.get(entry.path, ""),
            }
        )
        known_size = size if entry.kind == "file" or measure_folders else None
        folder, own_name = split_path(entry.path)
        details = kind_of(entry), nfc(own_name), folders(folder)
        rows.append((marked(entry, name(entry), icons), modified, known_size, *details))
    return Result(
        blocks=[Table(Text("Files", "파일 목록"), _COLUMNS, rows), *more.blocks],
        data={"entries": records, "total": len(entries)},
        subjects=[entry.path for entry in entries],
        offers=more.offers,
    )
