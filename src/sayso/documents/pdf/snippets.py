"""A scanned form cut into phrases, each as a clean picture of its own.

Tesseract takes a row of cells for one line, so that a cell of two lines, a shaded cell or a
spread-out label comes out as noise. One phrase at a time, it reads them.
"""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageFilter, ImageOps

from sayso.documents.pdf.geometry import Box
from sayso.documents.pdf.scan import Mask, Pixels
from sayso.documents.pdf.tables.grids import find_grids
from sayso.documents.pdf.tables.rules import rules_of

Span = tuple[int, int]

_INSET, _SMALLEST, _LONGEST_STROKE = 1.2, 3.5, 45  # points
_DARK, _INK = 120, 0.72  # a cell darker than this has light letters; ink's share of the paper's
_APART = 1.6  # letter heights of white between two phrases
_MOST = 600


class Snippet(NamedTuple):
    box: Box  # in points
    picture: Image.Image  # black on white, with wide gaps closed


class _Patch(NamedTuple):
    top: int
    left: int
    grey: Pixels
    ink: Mask

    def rows(self, span: Span) -> "_Patch":
        part = slice(*span)
        return _Patch(self.top + span[0], self.left, self.grey[part], self.ink[part])

    def columns(self, span: Span) -> "_Patch":
        part = slice(*span)
        return _Patch(self.top, self.left + span[0], self.grey[:, part], self.ink[:, part])


def snippets(pixels: Pixels, rules: list[Box], scale: float) -> list[Snippet]:
    """`pixels` are without their `rules`. What does not come apart into lines is left out."""
    patches = list(_patches(pixels, rules, scale))
    heights = [end - start for patch in patches for start, end in _spans(patch.ink.any(1), 1)]
    usual = median([height for height in heights if height > _SMALLEST * scale] or [0])
    found = [one for patch in patches for one in _phrases(patch, usual)] if usual else []
    found = [one for one in found if _SMALLEST * scale < len(one.ink) < 1.9 * usual]
    return [_snippet(patch, scale) for patch in found] if len(found) <= _MOST else []


def _patches(pixels: Pixels, rules: list[Box], scale: float) -> Iterator[_Patch]:
    """Each ruled cell, and then the page around them."""
    rest, paper, inset = pixels.copy(), int(np.median(pixels[::8, ::8])), round(_INSET * scale)
    for grid in find_grids(rules_of(rules)):
        for first, last in grid.cells.items():
            box = grid.box(first, last)
            left, top, right, bottom = (
                round(side * scale) for side in (box.left, box.top, box.right, box.bottom)
            )
            inside = rest[top + inset : bottom - inset, left + inset : right - inset]
            if inside.size:
                yield _without_edges(_patch(top + inset, left + inset, inside, scale), inset)
        whole = [round(at * scale) for at in (grid.ys[0], grid.ys[-1], grid.xs[0], grid.xs[-1])]
        rest[
            max(whole[0] - inset, 0) : whole[1] + inset, max(whole[2] - inset, 0) : whole[3] + inset
        ] = paper
    yield _patch(0, 0, rest, scale)


def _patch(top: int, left: int, pixels: Pixels, scale: float) -> _Patch:
    paper = float(np.median(pixels[::3, ::3]))
    if paper < _DARK:
        pixels, paper = 255 - pixels, 255 - paper
    grey = np.minimum(pixels * np.float32(255 / paper), 255).astype(np.uint8)
    ink = np.asarray(Image.fromarray(grey).filter(ImageFilter.BoxBlur(1))) < _INK * 255
    # The edge of the paper, or the side of a box, would join all the lines beside it.
    for column in np.flatnonzero(ink.sum(0) > _LONGEST_STROKE * scale):
        for start, end in _spans(ink[:, column], 1):
            if end - start > _LONGEST_STROKE * scale:
                ink[start:end, max(column - 1, 0) : column + 1] = False
    return _Patch(top, left, grey, ink)


def _without_edges(cell: _Patch, thickest: int) -> _Patch:
    """What is left of a rule would be read as a letter."""
    for ink in (cell.ink, cell.ink.T):
        for start, end in _spans(ink.any(1), 1):
            if end <= thickest or start >= len(ink) - thickest:
                ink[start:end] = False
    return cell


def _spans(inked: ArrayLike, gap: float) -> list[Span]:
    """The stretches of ink that at least `gap` of white parts."""
    at = np.flatnonzero(inked)
    breaks = np.flatnonzero(np.diff(at) > gap)
    starts, ends = (at[:1], at[breaks + 1]), (at[breaks] + 1, at[-1:] + 1)
    return list(zip(np.concatenate(starts).tolist(), np.concatenate(ends).tolist(), strict=True))


def _phrases(patch: _Patch, usual: float, depth: int = 0) -> Iterator[_Patch]:
    """Cut across and down in turn, as columns need not share their lines."""
    lines: list[Span] = []
    for start, end in _spans(patch.ink.any(1), 1):
        if lines and end - lines[-1][0] < 1.25 * usual:  # 을 has white between its parts
            start = lines.pop()[0]
        lines.append((start, end))
    for line in map(patch.rows, lines):
        parts = _spans(line.ink.any(0), _APART * usual)
        if depth and len(lines) == len(parts) == 1:
            yield line.columns(parts[0])
        else:
            yield from (one for part in parts for one in _phrases(line.columns(part), usual, 1))


def _snippet(patch: _Patch, scale: float) -> Snippet:
    height, width = patch.ink.shape
    keep = np.zeros(width, bool)
    for start, end in _spans(patch.ink.any(0), 1):
        keep[max(start - height // 4, 0) : end + height // 4] = True
    picture = ImageOps.autocontrast(Image.fromarray(patch.grey[:, keep]))
    sides = (patch.left, patch.top, patch.left + width, patch.top + height)
    return Snippet(Box(*(side / scale for side in sides)), picture)
