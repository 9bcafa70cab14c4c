"""A page's picture made ready for OCR: straightened, and with its ruled lines taken out.

Tesseract reads little inside a ruled table. The lines also give the table back its cells.
"""

import math
from contextlib import closing

import numpy as np
from numpy.typing import NDArray
from pypdfium2 import PdfDocument, raw

from sayso.documents.pdf.geometry import Box
from sayso.documents.pdf.pdfium import open_page

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_DPI, _MAX_PIXELS = 300, 40_000_000
_INK = 170
_SLOPES = sorted(np.linspace(-0.05, 0.05, 101), key=abs)  # to three degrees either way
_SHORTEST_ACROSS, _SHORTEST_DOWN, _THICKEST = 30, 11, 3  # points


def rendered(pdf: PdfDocument, index: int, *, with_text: bool) -> tuple[Pixels, float]:
    """The page in grey, and its pixels to a point."""
    with open_page(pdf, index) as page:
        for text in () if with_text else page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
            raw.FPDFPageObj_SetIsActive(text, False)
        scale = min(_DPI / 72, math.sqrt(_MAX_PIXELS / max(math.prod(page.get_size()), 1)))
        with closing(page.render(scale, grayscale=True, draw_annots=False)) as bitmap:
            return bitmap.to_numpy().reshape(bitmap.height, bitmap.width).copy(), scale


def straightened(pixels: Pixels) -> Pixels:
    """Turned, by two shears, to the slope at which its ink falls into the fewest rows."""
    ys, xs = np.nonzero(pixels[:, ::8] < _INK)

    def sharpness(slope: float) -> float:
        rows = np.rint(ys - slope * 8 * xs).astype(int) + pixels.shape[1]
        return float(np.square(np.bincount(rows).astype(float)).sum())

    slope = float(max(_SLOPES, key=sharpness))
    return _sheared(_sheared(pixels.T, slope).T, -slope)


def _sheared(pixels: Pixels, slope: float) -> Pixels:
    middle = len(pixels) / 2
    return np.array([np.roll(row, -round(slope * (n - middle))) for n, row in enumerate(pixels)])


def without_rules(pixels: Pixels, scale: float) -> tuple[Pixels, list[Box]]:
    """`scale` is pixels to a point. A stroke down is a rule only between two rules across."""
    ink = pixels < _INK
    cleaned, across = pixels.copy(), np.zeros_like(ink)
    rules = []
    for y, start, end in _thin_runs(ink, _SHORTEST_ACROSS * scale, round(_THICKEST * scale)):
        across[max(y - 2, 0) : y + 3, max(start - 2, 0) : end + 2] = True
        rules.append(Box(start / scale, y / scale, end / scale, y / scale))
    for x, start, end in _thin_runs(ink.T, _SHORTEST_DOWN * scale, round(_THICKEST * scale)):
        if across[start, x] and across[end - 1, x]:
            cleaned[start:end, max(x - 2, 0) : x + 3] = 255
            rules.append(Box(x / scale, start / scale, x / scale, end / scale))
    cleaned[across] = 255
    return cleaned, rules


def _thin_runs(ink: Mask, shortest: float, thickest: int) -> list[tuple[int, int, int]]:
    """Each long stretch of ink along a row, with paper on both sides: its row, start and end."""
    wide = ink.copy()  # a scanned line wanders by a pixel
    wide[1:] |= ink[:-1]
    wide[:-1] |= ink[1:]
    rows, edges = np.nonzero(np.diff(wide, axis=1, prepend=False, append=False))
    runs = np.column_stack([rows[::2], edges[::2], edges[1::2]])
    last = len(ink) - 1
    return [
        (row, start, end)
        for row, start, end in runs[runs[:, 2] - runs[:, 1] >= shortest].tolist()
        if ink[[max(row - thickest, 0), min(row + thickest, last)], start:end].mean() < 0.2
    ]
