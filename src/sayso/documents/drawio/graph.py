"""The cells of a draw.io page, with their labels as the editor shows them."""

import html
import re
from collections import defaultdict

from msgspec import Struct

from sayso.documents.marks import marked_text
from sayso.documents.model import Run
from sayso.documents.package import Element, integer
from sayso.documents.symbols.fonts import in_font, symbol_font

_BREAK = re.compile(r"</?(?:br|div|p|li|tr|h\d|hr)\b[^<>]*>", re.IGNORECASE)
_CELL_END = re.compile(r"</t[dh]>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z!][^<>]*>")
_MAY_MARK = re.compile(r"<(?:su[bp]|s|strike|del)\b|line-through|vertical-align|symbol|dings", re.I)
_STRUCK = 8  # a bit of `fontStyle`
_PLACEHOLDER = re.compile(r"%([^%\s]+)%")
_NOT_DATA = {"id", "label", "placeholders", "placeholder", "link", "linkTarget", "treeRoot"}


class Shape(Struct):
    """A layer, a box or a connection. `data` is what Edit Data and the tooltip hold."""

    id: str
    parent: str
    label: str  # `runs` as plain text, with their marks
    runs: list[Run]
    style: dict[str, str]
    data: dict[str, str]
    link: str
    hidden: bool
    is_layer: bool
    ends: tuple[str, str] | None  # of a connection


def read_graph(model: Element, page_values: dict[str, str]) -> list[Shape]:
    """Each shape before those inside it, and those from the top down."""
    inside: dict[str, list[Element]] = defaultdict(list)
    cells = sorted(model.iter("mxCell"), key=_position)
    for cell in cells:
        inside[cell.get("parent", "")].append(cell)
    shapes = []
    seen: set[Element] = set()
    # Every cell is also a start, in case its parent is missing.
    starts = sorted(cells, key=lambda cell: "parent" in cell.attrib)
    pending = [(cell, page_values, False) for cell in reversed(starts)]
    while pending:
        cell, values, is_hidden = pending.pop()
        if cell not in seen:
            seen.add(cell)
            shape, values = _shape(cell, values, is_hidden)
            shapes.append(shape)
            pending += [
                (child, values, shape.hidden) for child in reversed(inside.pop(shape.id, []))
            ]
    return shapes


def _position(cell: Element) -> tuple[float, float]:
    geometry = next(cell.iterchildren("mxGeometry"), cell)
    try:
        return float(geometry.get("y", 0)), float(geometry.get("x", 0))
    except ValueError:
        return 0, 0


def _shape(
    cell: Element, inherited: dict[str, str], is_hidden: bool
) -> tuple[Shape, dict[str, str]]:
    """A cell with data is wrapped in an element that holds its id, label and data."""
    wrapper = cell.getparent()
    own = dict(wrapper.items()) if wrapper is not None and "id" not in cell.attrib else {}
    style = dict(entry.partition("=")[::2] for entry in cell.get("style", "").split(";"))
    data = {key: value for key, value in own.items() if key not in _NOT_DATA and value.strip()}
    label = own.get("label", cell.get("value", ""))
    values = inherited | data if data else inherited
    if own.get("placeholders") == "1":
        shown = set(_PLACEHOLDER.findall(label))
        label = _PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), label)
        data = {key: value for key, value in data.items() if key not in shown}
    runs = _runs(label, style)
    link = own.get("link", "")
    is_edge = cell.get("edge") == "1"
    shape = Shape(
        id=own.get("id", cell.get("id", "")),
        parent=cell.get("parent", ""),
        label=marked_text(runs),
        runs=runs,
        style=style,
        data=data,
        link="" if link.startswith("data:") else link,  # to another page, or an action
        hidden=is_hidden or cell.get("visible") == "0",
        is_layer=not is_edge and cell.get("vertex") != "1",
        ends=(cell.get("source", ""), cell.get("target", "")) if is_edge else None,
    )
    return shape, values


def _runs(label: str, style: dict[str, str]) -> list[Run]:
    is_html = style.get("html") == "1"
    if is_html and _MAY_MARK.search(label):
        from sayso.documents.webpage import fragment_runs

        runs = fragment_runs(label)
    else:
        if is_html:
            label = html.unescape(_TAG.sub("", _CELL_END.sub(" ", _BREAK.sub("\n", label))))
        lines = (" ".join(line.split()) for line in label.splitlines())
        runs = [Run(text)] if (text := "\n".join(filter(None, lines))) else []
    font = symbol_font(style.get("fontFamily", ""))
    is_struck = bool(integer(style.get("fontStyle")) & _STRUCK)
    return [
        Run(in_font(run.text, font), struck=run.struck or is_struck, script=run.script)
        for run in runs
    ]
