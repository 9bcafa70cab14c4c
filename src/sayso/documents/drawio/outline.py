"""A page's shapes as a nested list, its connections as a table, and both as a Mermaid graph."""

import re
from collections import defaultdict
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from sayso.documents.drawio.graph import Shape
from sayso.documents.model import Block, Code, Paragraph, Row, Run, RunKind, Table

_MAX_DEPTH = 20
_ARROWS = {"→": "-->", "↔": "<-->", "—": "---"}
_DASHED = {"→": "-.->", "↔": "<-.->", "—": "-.-"}
_OUTLINES = {"rhombus": '{"%s"}', "ellipse": '(["%s"])', "cylinder": '[("%s")]'}
_MERMAID_SYNTAX = re.compile(r'["#<>&`|%]')


class _Connection(NamedTuple):
    start: str
    arrow: str
    end: str
    label: str
    dashed: bool


def outline(shapes: list[Shape]) -> list[Block]:
    edges = {shape.id: shape for shape in shapes if shape.ends}
    labels: dict[str, list[str]] = defaultdict(list)
    for shape in shapes:  # a connection's labels may be cells of their own
        if shape.ends or shape.parent in edges:
            labels[shape.id if shape.ends else shape.parent].append(_described(shape))
    connections = [_connection(edge, labels[key]) for key, edge in edges.items()]
    connected = {key for item in connections for key in (item.start, item.end)}
    boxes = [shape for shape in shapes if not shape.ends and shape.parent not in edges]
    shown = [box for box in boxes if box.label or box.data or box.id in connected]
    numbers = count(1)
    names = {box.id: box.label or f"({_kind(box)} {next(numbers)})" for box in shown}
    depths = _depths(boxes, names)
    blocks: list[Block] = [
        Paragraph(_runs(box, names[box.id]), marker="-", depth=depths[box.id]) for box in shown
    ]
    rows = [
        Row([names.get(item.start, ""), item.arrow, names.get(item.end, ""), item.label])
        for item in connections
        if item.label or item.start in names or item.end in names
    ]
    if rows:
        blocks.append(Table([Row(["From", "", "To", "Label"]), *rows]))
    if nodes := [box for box in shown if box.label or not box.is_layer]:
        blocks.append(Code(_mermaid(nodes, depths, connections), "mermaid"))
    return blocks


def _runs(box: Shape, name: str) -> list[Run]:
    """`name` stands for a box with neither a label nor data."""
    rest = (_described(box) or name).removeprefix(box.label)
    kind: RunKind = "hidden" if box.hidden else "text"
    return [replace(run, link=box.link, kind=kind) for run in (*box.runs, Run(rest)) if run.text]


def _described(shape: Shape) -> str:
    data = "; ".join(f"{key}: {value}" for key, value in shape.data.items())
    text = f"{shape.label} ({data})".strip() if data else shape.label
    return f"{text} (hidden)".strip() if shape.hidden and shape.ends else text


def _kind(shape: Shape) -> str:
    """Such as `ellipse`, which stands for a shape with no label."""
    bare = next((key for key, value in shape.style.items() if key and not value), "shape")
    return shape.style.get("shape", bare).rpartition(".")[2]


def _depths(boxes: list[Shape], names: dict[str, str]) -> dict[str, int]:
    """A group or layer with no name adds no level."""
    depths: dict[str, int] = {}
    for box in boxes:
        depth = depths[box.parent] + (box.parent in names) if box.parent in depths else 0
        depths[box.id] = min(depth, _MAX_DEPTH)
    return depths


def _connection(edge: Shape, labels: list[str]) -> _Connection:
    start, end = edge.ends or ("", "")
    at_start = edge.style.get("startArrow", "none") != "none"
    at_end = edge.style.get("endArrow", "classic") != "none"
    if at_start and not at_end:
        start, end = end, start
    arrow = "↔" if at_start and at_end else "→" if at_start or at_end else "—"
    label = "\n".join(filter(None, labels))
    return _Connection(start, arrow, end, label, edge.style.get("dashed") == "1")


def _mermaid(nodes: list[Shape], depths: dict[str, int], connections: list[_Connection]) -> str:
    ids = {node.id: f"n{number}" for number, node in enumerate(nodes, 1)}
    levels = [depths[node.id] for node in nodes]
    lines = ["flowchart TD"]
    opened: list[int] = []
    for node, level, following in zip(nodes, levels, [*levels[1:], 0], strict=True):
        indent, text = "  " * (len(opened) + 1), _quoted(node.label or _kind(node))
        if following > level:
            lines.append(f'{indent}subgraph {ids[node.id]}["{text}"]')
            opened.append(level)
            continue
        form = next((form for name, form in _OUTLINES.items() if name in _kind(node)), '["%s"]')
        lines.append(indent + ids[node.id] + form % text)
        while opened and opened[-1] >= following:
            lines.append("  " * len(opened) + "end")
            opened.pop()
    for item in connections:
        if item.start in ids and item.end in ids:
            arrow = (_DASHED if item.dashed else _ARROWS)[item.arrow]
            label = f'|"{_quoted(item.label)}"|' if item.label else ""
            lines.append(f"  {ids[item.start]} {arrow}{label} {ids[item.end]}")
    return "\n".join(lines)


def _quoted(text: str) -> str:
    return _MERMAID_SYNTAX.sub(lambda found: f"#{ord(found[0])};", text).replace("\n", "<br>")
