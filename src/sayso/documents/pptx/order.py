"""The order in which a person reads the shapes on a slide."""

from typing import NamedTuple, TypeVar

from sayso.documents.package import Element, integer

Item = TypeVar("Item")

_OVERLAP = 0.1  # of a box, at each edge: frames often reach into their neighbours
_ALIKE = 0.8  # gaps this near the widest are cut at the same time, as between a grid's rows
_MOST_BOXES = 300  # more make a map or a drawing, which has no columns


class Box(NamedTuple):
    top: int
    left: int
    height: int
    width: int


def box_of(shape: Element) -> Box | None:
    """Where a shape says that it is. A placeholder may leave that to its layout."""
    if (offset := next(shape.iter("{*}off"), None)) is None or (size := offset.getnext()) is None:
        return None
    numbers = offset.get("y"), offset.get("x"), size.get("cy"), size.get("cx")
    return Box(*map(integer, numbers))


def reading_order(placed: list[tuple[Box, Item]]) -> list[Item]:
    """Cuts at the widest gap, across or down, so that what stands together stays together."""
    placed = sorted(placed, key=lambda pair: pair[0][:2])
    if not 1 < len(placed) <= _MOST_BOXES:
        return [item for _, item in placed]
    rows, row_gap = _cut(placed, 0)
    columns, column_gap = _cut(placed, 1)
    groups = columns if column_gap > row_gap else rows
    if len(groups) == 1:  # they overlap, as on a background picture
        groups = [placed[:1], placed[1:]]
    return [item for group in groups for item in reading_order(group)]


def _cut(placed: list[tuple[Box, Item]], axis: int) -> tuple[list[list[tuple[Box, Item]]], float]:
    """The groups between the widest gaps along one axis, and the widest gap."""
    ordered = sorted(placed, key=lambda pair: pair[0][axis])
    gaps: list[float] = []
    reach = firm_reach = float("-inf")
    for box, _ in ordered:
        start, length = box[axis], box[axis + 2]
        is_clear = gaps and start + length * _OVERLAP >= firm_reach
        gaps.append(max(start - reach, 1) if is_clear else 0)
        reach = max(reach, start + length)
        firm_reach = max(firm_reach, start + length * (1 - _OVERLAP))
    widest = max(gaps)
    groups: list[list[tuple[Box, Item]]] = []
    for gap, pair in zip(gaps, ordered, strict=True):
        if not groups or gap > widest * _ALIKE:
            groups.append([])
        groups[-1].append(pair)
    return groups, widest
