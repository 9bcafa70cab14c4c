"""The straight lines and the images that a page draws."""

import ctypes
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from pypdfium2 import PdfMatrix, PdfPage, raw

from sayso.documents.pdf.geometry import Box, Frame, Point

THICKEST_RULE = 3.5
_MAX_SEGMENTS = 5_000  # of one path; more is a map or an outline
_MAX_FORM_DEPTH = 15


class Graphics(NamedTuple):
    rules: list[Box]
    images: list[Box]  # in the order of `image_objects`
    shapes: int  # curved or filled paths, as letters are that were turned into outlines


def page_graphics(page: PdfPage, frame: Frame) -> Graphics:
    rules, images, shapes = [], [], 0
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    for kind, item, matrix in _objects(page):
        raw.FPDFPageObj_GetBounds(item, left, bottom, right, top)
        corners = [(left.value, bottom.value), (right.value, top.value)]
        box = frame.box([matrix.on_point(*corner) for corner in corners])
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            images.append(box)
        if _is_rule(box):
            rules.append(box)
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            count = raw.FPDFPath_CountSegments(item)
            shapes += count // 20
            if count <= _MAX_SEGMENTS:
                rules += filter(_is_rule, map(frame.box, _strokes(item, count, matrix)))
    return Graphics(rules, images, shapes)


def image_objects(page: PdfPage) -> list[Any]:
    return [item for kind, item, _ in _objects(page) if kind == raw.FPDF_PAGEOBJ_IMAGE]


def _is_rule(box: Box) -> bool:
    return min(box.width, box.height) <= THICKEST_RULE and box.width + box.height < 100_000


def _objects(page: PdfPage) -> Iterator[tuple[int, Any, PdfMatrix]]:
    """Paths and images, each with the matrix of the forms that hold it."""

    def walk(
        items: list[Any], matrix: PdfMatrix, depth: int
    ) -> Iterator[tuple[int, Any, PdfMatrix]]:
        for item in items:
            kind = raw.FPDFPageObj_GetType(item)
            if kind in (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE):
                yield kind, item, matrix
            elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _MAX_FORM_DEPTH:
                count = raw.FPDFFormObj_CountObjects(item)
                inside = [raw.FPDFFormObj_GetObject(item, index) for index in range(count)]
                yield from walk(inside, _matrix(item).multiply(matrix), depth + 1)

    count = raw.FPDFPage_CountObjects(page)
    return walk([raw.FPDFPage_GetObject(page.raw, n) for n in range(count)], PdfMatrix(), 0)


def _matrix(item: Any) -> PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return PdfMatrix.from_raw(matrix)


def _strokes(path: Any, count: int, outer: PdfMatrix) -> list[list[Point]]:
    """Each straight piece of an outlined path, or each whole figure of a filled one."""
    fill, is_outlined = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill, is_outlined)
    matrix = _matrix(path).multiply(outer)
    x, y = ctypes.c_float(), ctypes.c_float()
    figures: list[list[Point]] = []
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if not figures or raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO:
            figures.append([])
        figures[-1].append(matrix.on_point(x.value, y.value))
    if is_outlined.value:
        return [list(ends) for figure in figures for ends in pairwise(figure)]
    return [figure for figure in figures if len(figure) >= 4]
