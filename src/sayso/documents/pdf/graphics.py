"""The straight lines, shapes and images that a page draws, and in which order."""

import ctypes
import itertools
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pypdfium2 import PdfMatrix, PdfPage, raw

from sayso.documents.pdf.geometry import Box, Frame, Point, Shade

THICKEST_RULE = 3.5
_MAX_SEGMENTS = 5_000  # of one path; more is a map or an outline
_SMALLEST_CURVE = 12  # points; less is a bullet or a tick
_VAST = 100_000  # points; larger than any page
_MAX_CLIP_SEGMENTS = 40
_MAX_FORM_DEPTH = 15
_SEGMENTS_OF_AN_OUTLINE = 20


class Drawn(NamedTuple):
    """An object, with the forms that hold it and the matrix that they come to."""

    kind: int
    item: Any
    order: int
    matrix: PdfMatrix
    forms: "tuple[Drawn, ...]"


class Shape(NamedTuple):
    kind: int
    item: Any
    order: int
    box: Box


class FontTexts(NamedTuple):
    handle: Any
    texts: list[Any]  # the objects that are set in it


class Graphics(NamedTuple):
    rules: list[Box]
    images: list[Box]  # in the order of `image_objects`
    outlines: int  # curved or filled paths, as letters are that were turned into outlines
    shapes: list[Shape]  # all that has an area
    texts: dict[bytes, Drawn]  # by address
    shades: list[Shade]  # as in `Ink`
    curves: list[Box]


def page_graphics(page: PdfPage, frame: Frame) -> Graphics:
    rules, images, shapes, texts, outlines = [], [], [], {}, 0
    shades: list[Shade] = []
    curves: list[Box] = []
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    to_sides = [*map(ctypes.byref, (left, bottom, right, top))]
    for drawn in _objects(page):
        kind, item, order, matrix, forms = drawn
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            texts[bytes(item)] = drawn
            continue
        raw.FPDFPageObj_GetBounds(item, *to_sides)
        corners = [(left.value, bottom.value), (right.value, top.value)]
        box = frame.box([matrix.on_point(*corner) for corner in corners] if forms else corners)
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            images.append(box)
        if kind != raw.FPDF_PAGEOBJ_SHADING and _is_rule(box):
            rules.append(box)
            continue
        shapes.append(Shape(kind, item, order, box))
        if kind == raw.FPDF_PAGEOBJ_PATH:
            count = raw.FPDFPath_CountSegments(item)
            outlines += count // _SEGMENTS_OF_AN_OUTLINE
            if count > _MAX_SEGMENTS:
                continue
            figures, is_filled, is_outlined = _figures(item, count, matrix)
            if min(box.width, box.height) > _SMALLEST_CURVE and _is_bent(figures):
                curves.append(box)
            whole = [frame.box(figure) for figure in figures if len(figure) >= 4]
            if is_outlined:
                pieces = (ends for figure in figures for ends in itertools.pairwise(figure))
                rules += filter(_is_rule, map(frame.box, pieces))
            else:
                rules += filter(_is_rule, whole)
            if is_filled and whole and (colour := _colour(item)):
                areas = itertools.filterfalse(_is_rule, whole)
                shades += [
                    Shade(a.left, a.top, a.right, a.bottom, colour)
                    for a in areas
                    if a.height < _VAST
                ]
    return Graphics(rules, images, outlines, shapes, texts, shades, curves)


def image_objects(page: PdfPage) -> list[Any]:
    return [drawn.item for drawn in _objects(page) if drawn.kind == raw.FPDF_PAGEOBJ_IMAGE]


def page_objects(page: PdfPage) -> list[Any]:
    """Those at the top level, in the order in which they are drawn."""
    count = raw.FPDFPage_CountObjects(page)
    return [*map(raw.FPDFPage_GetObject, itertools.repeat(page.raw), range(count))]


def by_font(objects: Iterable[Any]) -> tuple[list[FontTexts], list[Any]]:
    """The texts among `objects` and in their forms, and all the others. It measures nothing."""
    fonts: dict[bytes, FontTexts] = {}
    drawings = []

    def sort(items: Iterable[Any], depth: int) -> None:
        for item in items:
            if font := raw.FPDFTextObj_GetFont(item):
                if (key := bytes(font)) not in fonts:
                    fonts[key] = FontTexts(font, [])
                fonts[key].texts.append(item)
            elif depth < _MAX_FORM_DEPTH and (inside := _form_objects(item)):
                sort(inside, depth + 1)
            else:
                drawings.append(item)

    sort(objects, 0)
    return list(fonts.values()), drawings


def is_image_or_outlines(drawing: Any) -> bool:
    """Whether it is among the `images` or the `outlines` of `Graphics`, or could be."""
    is_image: bool = raw.FPDFPageObj_GetType(drawing) == raw.FPDF_PAGEOBJ_IMAGE
    return is_image or bool(raw.FPDFPath_CountSegments(drawing) >= _SEGMENTS_OF_AN_OUTLINE)


def clip_box(drawn: Drawn, frame: Frame, page: Box) -> Box:
    """The part of `page` around the paths that clip the object, or the forms that hold it."""
    box = page
    for one in (drawn, *drawn.forms):
        clip = raw.FPDFPageObj_GetClipPath(one.item)
        for path in range(raw.FPDFClipPath_CountPaths(clip)):
            count = raw.FPDFClipPath_CountPathSegments(clip, path)
            if 0 < count <= _MAX_CLIP_SEGMENTS:
                segments = (raw.FPDFClipPath_GetPathSegment(clip, path, n) for n in range(count))
                own = frame.box([one.matrix.on_point(*point_of(segment)) for segment in segments])
                box = Box(
                    max(box.left, own.left),
                    max(box.top, own.top),
                    min(box.right, own.right),
                    min(box.bottom, own.bottom),
                )
    return box


def point_of(segment: Any) -> Point:
    x, y = ctypes.c_float(), ctypes.c_float()
    raw.FPDFPathSegment_GetPoint(segment, x, y)
    return x.value, y.value


def _is_rule(box: Box) -> bool:
    return min(box.width, box.height) <= THICKEST_RULE and box.width + box.height < _VAST


def _objects(page: PdfPage) -> Iterator[Drawn]:
    """All but the forms, in the order in which they are drawn."""
    orders = itertools.count()

    def walk(items: list[Any], matrix: PdfMatrix, forms: tuple[Drawn, ...]) -> Iterator[Drawn]:
        for item in items:
            drawn = Drawn(raw.FPDFPageObj_GetType(item), item, next(orders), matrix, forms)
            if drawn.kind != raw.FPDF_PAGEOBJ_FORM:
                yield drawn
            elif len(forms) < _MAX_FORM_DEPTH:
                yield from walk(
                    _form_objects(item), _matrix(item).multiply(matrix), (*forms, drawn)
                )

    return walk(page_objects(page), PdfMatrix(), ())


def _form_objects(item: Any) -> list[Any]:
    return [raw.FPDFFormObj_GetObject(item, n) for n in range(raw.FPDFFormObj_CountObjects(item))]


def _matrix(item: Any) -> PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return PdfMatrix.from_raw(matrix)


def _figures(path: Any, count: int, outer: PdfMatrix) -> tuple[list[list[Point]], bool, bool]:
    """The points of each run of straight pieces, and whether the path is filled and outlined."""
    fill, is_outlined = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill, is_outlined)
    matrix = _matrix(path).multiply(outer)
    a, b, c, d, e, f = matrix.get()
    x, y = ctypes.c_float(), ctypes.c_float()
    to_x, to_y = map(ctypes.byref, (x, y))
    figures: list[list[Point]] = []
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        if not figures or raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO:
            figures.append([])
        raw.FPDFPathSegment_GetPoint(segment, to_x, to_y)
        across, up = x.value, y.value
        figures[-1].append((a * across + c * up + e, b * across + d * up + f))
    return figures, bool(fill.value), bool(is_outlined.value)


def _is_bent(figures: list[list[Point]]) -> bool:
    """Each point of a curve is a figure of its own."""
    return sum(len(figure) == 1 for figure in figures) > 2 or any(
        min(abs(x - next_x), abs(y - next_y)) > THICKEST_RULE / 2
        for figure in figures
        for (x, y), (next_x, next_y) in itertools.pairwise(figure)
    )


def _colour(path: Any) -> tuple[int, int, int] | None:
    """None for a fill that does not show on paper."""
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    raw.FPDFPageObj_GetFillColor(path, red, green, blue, alpha)
    colour = red.value, green.value, blue.value
    return colour if min(colour) <= 252 and alpha.value else None
