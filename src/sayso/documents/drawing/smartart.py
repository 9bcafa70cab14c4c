"""SmartArt as the outline that its text pane shows."""

from collections import defaultdict

from sayso.documents.drawing.text import one_line
from sayso.documents.model import Block, Paragraph
from sayso.documents.package import Element, integer


def outline(data: Element) -> list[Block]:
    texts = {point.get("modelId", ""): one_line(point) for point in data.iter("{*}pt")}
    children: dict[str, list[str]] = defaultdict(list)
    for link in sorted(data.iter("{*}cxn"), key=lambda link: integer(link.get("srcOrd"))):
        if link.get("type", "parOf") == "parOf":
            # The arrows before and after a node may be labelled too.
            points = [link.get(key, "") for key in ("parTransId", "destId", "sibTransId")]
            children[link.get("srcId", "")] += points
    placed = {point for points in children.values() for point in points}
    found: list[Block] = []
    roots_first = sorted(texts, key=lambda point: point in placed)
    waiting = [(point, 0) for point in reversed(roots_first)]
    while waiting:
        point, depth = waiting.pop()
        if runs := texts.pop(point, []):
            found.append(Paragraph(runs, marker="-", depth=depth))
        waiting += [(child, depth + bool(runs)) for child in reversed(children.pop(point, []))]
    return found
