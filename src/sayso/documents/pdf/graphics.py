"""The straight lines, shapes and images that a page draws, and in which order."""

import ctypes
import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from pypdfium2 import PdfMatrix, PdfPage, raw

from sayso.documents.pdf.geometry import Box, Frame, Point

THICKEST_RULE = 3.5
_MAX_SEGMENTS = 5_000  # of one path; more is a map or an outline
_MAX_CLIP_SEGMENTS = 40
_MAX_FORM_DEPTH = 15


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


class Graphics(NamedTuple):
    rules: list[Box]
    images: list[Box]  # in the order of `image_objects`
    outlines: int  # curved or filled paths, as letters are that were turned into outlines
    shapes: list[Shape]  # all that has an area
    texts: dict[bytes, Drawn]  # by address


def page_graphics(page: PdfPage, frame: Frame) -> Graphics:
    rules, images, shapes, texts, outlines = [], [], [], {}, 0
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
            outlines += count // 20
            if count <= _MAX_SEGMENTS:
                rules += filter(_is_rule, map(frame.box, _strokes(item, count, matrix)))
    return Graphics(rules, images, outlines, shapes, texts)


def image_objects(page: PdfPage) -> list[Any]:
    return [drawn.item for drawn in _objects(page) if drawn.kind == raw.FPDF_PAGEOBJ_IMAGE]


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
    return min(box.width, box.height) <= THICKEST_RULE and box.width + box.height < 100_000


def _objects(page: PdfPage) -> Iterator[Drawn]:
    """All but the forms, in the order in which they are drawn."""
    orders = itertools.count()

    def walk(items: list[Any], matrix: PdfMatrix, forms: tuple[Drawn, ...]) -> Iterator[Drawn]:
        for item in items:
            drawn = Drawn(raw.FPDFPageObj_GetType(item), item, next(orders), matrix, forms)
            if drawn.kind != raw.FPDF_PAGEOBJ_FORM:
                yield drawn
            elif len(forms) < _MAX_FORM_DEPTH:
                count = raw.FPDFFormObj_CountObjects(item)
                inside = [raw.FPDFFormObj_GetObject(item, index) for index in range(count)]
                yield from walk(inside, _matrix(item).multiply(matrix), (*forms, drawn))

    count = raw.FPDFPage_CountObjects(page)
    return walk([raw.FPDFPage_GetObject(page.raw, n) for n in range(count)], PdfMatrix(), ())


def _matrix(item: Any) -> PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return PdfMatrix.from_raw(matrix)


def _strokes(path: Any, count: int, outer: PdfMatrix) -> list[list[Point]]:
    """Each straight piece of an outlined path, or each whole figure of a filled one."""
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
    if is_outlined.value:
        return [list(ends) for figure in figures for ends in itertools.pairwise(figure)]
    return [figure for figure in figures if len(figure) >= 4]
