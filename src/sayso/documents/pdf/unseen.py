"""Text that a page holds and no reader sees: cropped, clipped, invisible, blending in or covered.

Positions settle most of it. Where colours or layers decide, the page is drawn with the text and
without it, which few pages need.
"""

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, groupby, product
from operator import attrgetter, sub
from typing import Any

from pypdfium2 import PdfPage, raw

from sayso.documents.pdf.geometry import Box, Frame, Word
from sayso.documents.pdf.graphics import Drawn, Graphics, Shape, clip_box

_Name = ctypes.c_ushort * 128
Colour = tuple[int, int, int, int]  # with its opacity

_PAPER: Colour = (255, 255, 255, 255)
_SAME_SHADE = 10  # of 255
_BAND = 32  # points; shapes are looked up by the bands of the page that they reach into
_LARGEST_PATCH = 0.05  # of the page; a larger picture over text is its scan, or a watermark
_MOST_DRAWINGS = 6
_PIXELS = 900  # of the longer side


class Sight:
    """What can be seen on one page. Boxes are in the frame of `angle`."""

    def __init__(self, page: PdfPage, graphics: Graphics, angle: int) -> None:
        self._page, self._texts, self._angle = page, graphics.texts, angle
        self._frame = Frame(angle)
        left, bottom, right, top = page.get_bbox()
        self._visible = self._frame.box([(left, bottom), (right, top)])
        self._bands: dict[int, list[Shape]] = defaultdict(list)
        for shape in graphics.shapes:
            ends = (
                max(shape.box.top, self._visible.top),
                min(shape.box.bottom, self._visible.bottom),
            )
            if ends[0] < ends[1] < ends[0] + 20_000:
                for band in range(int(ends[0] // _BAND), int(ends[1] // _BAND) + 1):
                    self._bands[band].append(shape)
        self._parts = [ctypes.c_uint() for _ in range(4)]
        self._to_parts = [*map(ctypes.byref, self._parts)]
        self._fills: dict[int, Colour | None] = {}
        self._copies: dict[bytes, list[Any]] = {}
        self._layers: dict[bytes, str] = {}

    def hide(self, words: list[Word]) -> None:
        """Sets `hidden` on those that are not seen."""
        doubted: dict[str, list[Word]] = defaultdict(list)  # by layer
        for key, own in groupby(words, attrgetter("drawn_by")):
            if drawn := self._texts.get(key):
                self._look_at(drawn, own, doubted)
        suspects = [word for word in words if word.hidden]
        if not (suspects or doubted):
            return
        self._find_copies(words, chain(suspects, *doubted.values()))
        doubted[""] += [word for word in suspects if self._copies.get(word.drawn_by)]
        if groups := list(filter(None, doubted.values())):
            self._try(groups[:_MOST_DRAWINGS])

    def _look_at(self, drawn: Drawn, words: Iterable[Word], doubted: dict[str, list[Word]]) -> None:
        layer, colour = self._layer(drawn), self._colour(drawn.item)
        clip = clip_box(drawn, self._frame, self._visible)
        is_like_paper = min(colour[:3]) >= _PAPER[0] - _SAME_SHADE
        for word in words:
            box = word if word.angle == self._angle else self._turned(word)
            y = (box.top + box.bottom) / 2
            is_beside = box.right < clip.left or box.left > clip.right
            if word.hidden or is_beside or not (clip.top < y < clip.bottom or _reaches(box, clip)):
                word.hidden = True
                continue
            shapes = self._shapes_at((box.left + box.right) / 2, y) if self._bands else []
            if word.is_unpainted or not colour[3]:
                # So is the text of a scan, or of letters that are drawn as outlines.
                word.hidden = not any(map(_may_show_letters, shapes))
            elif layer or (self._may_be_lost(drawn, colour, shapes) if shapes else is_like_paper):
                doubted[layer].append(word)

    def _shapes_at(self, x: float, y: float) -> list[Shape]:
        return [
            shape
            for shape in self._bands.get(int(y // _BAND), ())
            if (box := shape.box).left <= x <= box.right and box.top <= y <= box.bottom
        ]

    def _find_copies(self, words: list[Word], suspects: Iterable[Word]) -> None:
        """Of text that is drawn twice PDFium gives only the first, and the second may be seen."""
        unread: dict[tuple[int, ...], list[Any]] = defaultdict(list)
        for key in self._texts.keys() - {word.drawn_by for word in words}:
            unread[_spot(self._texts[key])].append(self._texts[key].item)
        for key in {word.drawn_by for word in suspects} & self._texts.keys() if unread else ():
            x, y, width = _spot(self._texts[key])
            near = product((x - 1, x, x + 1), (y - 1, y, y + 1), (width - 1, width, width + 1))
            self._copies[key] = [item for spot in near for item in unread.get(spot, ())]

    def _turned(self, word: Word) -> Box:
        own = Frame(word.angle)
        corners = [(x, y) for x in (word.left, word.right) for y in (word.top, word.bottom)]
        return self._frame.box([own.point(*corner) for corner in corners])

    def _colour(self, item: Any) -> Colour:
        red, green, blue, opacity = self._parts
        if not raw.FPDFPageObj_GetFillColor(item, *self._to_parts):
            return 0, 0, 0, 255
        return red.value, green.value, blue.value, opacity.value

    def _layer(self, drawn: Drawn) -> str:
        """The name of the optional content that it is in, which may be switched off."""
        for item in (drawn.item, *(form.item for form in drawn.forms)):
            for index in range(raw.FPDFPageObj_CountMarks(item)):
                mark = raw.FPDFPageObj_GetMark(item, index)
                if (key := bytes(mark)) not in self._layers:
                    self._layers[key] = _layer_name(mark)
                if self._layers[key]:
                    return self._layers[key]
        return ""

    def _fill(self, shape: Shape) -> Colour | None:
        """None for a path that is only an outline."""
        if shape.order not in self._fills:
            mode, is_outlined = ctypes.c_int(), ctypes.c_int()
            raw.FPDFPath_GetDrawMode(shape.item, mode, is_outlined)
            self._fills[shape.order] = self._colour(shape.item) if mode.value else None
        return self._fills[shape.order]

    def _may_be_lost(self, text: Drawn, colour: Colour, shapes: list[Shape]) -> bool:
        """Whether it has the colour of what is beneath it, or something is drawn over it."""
        ground: Colour | None = _PAPER
        for shape in shapes:
            is_path = shape.kind == raw.FPDF_PAGEOBJ_PATH
            if shape.order < text.order:
                ground = (self._fill(shape) or ground) if is_path else None
            elif not is_path:
                if _area(shape.box) < _LARGEST_PATCH * _area(self._visible):
                    return True
            elif (fill := self._fill(shape)) and fill[3] == _PAPER[3]:
                return True
        return ground is not None and _is_alike(colour[:3], ground[:3])

    def _try(self, groups: list[list[Word]]) -> None:
        """A word is hidden if its place looks the same without it."""
        scale = min(2, _PIXELS / max(*self._page.get_size(), 1))
        size = [max(math.ceil(side * scale), 1) for side in self._page.get_size()]
        whole, stride = self._drawing(scale)
        for words in groups:
            items = [
                item
                for key in {word.drawn_by for word in words}
                for item in (self._texts[key].item, *self._copies.get(key, ()))
            ]
            for item in items:
                raw.FPDFPageObj_SetIsActive(item, False)
            without, _ = self._drawing(scale)
            for item in items:
                raw.FPDFPageObj_SetIsActive(item, True)
            for word in words:
                rows = self._pixel_rows(word, size, stride)
                word.hidden = all(_is_alike(whole[row], without[row]) for row in rows)

    def _drawing(self, scale: float) -> tuple[bytes, int]:
        with closing(self._page.render(scale, grayscale=True, draw_annots=False)) as bitmap:
            return bytes(bitmap.buffer), bitmap.stride

    def _pixel_rows(self, word: Word, size: list[int], stride: int) -> Iterator[slice]:
        own, inset = Frame(word.angle), min(word.width / 4, word.height / 10)
        x, y, points = ctypes.c_int(), ctypes.c_int(), []
        for across in (word.left + inset, word.right - inset):
            for down in (word.top + word.height / 10, word.bottom - word.height / 10):
                raw.FPDF_PageToDevice(self._page, 0, 0, *size, 0, *own.point(across, down), x, y)
                points.append((min(max(x.value, 0), size[0]), min(max(y.value, 0), size[1] - 1)))
        xs, ys = zip(*points, strict=True)
        for row in range(min(ys), max(ys) + 1):
            yield slice(row * stride + min(xs), row * stride + max(xs) + 1)


def _spot(drawn: Drawn) -> tuple[int, ...]:
    """Where it starts and how wide it is, in whole points."""
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    raw.FPDFPageObj_GetBounds(drawn.item, left, bottom, right, top)
    spot = *drawn.matrix.on_point(left.value, bottom.value), right.value - left.value
    return tuple(round(number) if math.isfinite(number) else 0 for number in spot)


def _reaches(box: Box, clip: Box) -> bool:
    """Whether enough of its height is inside to be read."""
    slack, middle = box.height / 4, (box.top + box.bottom) / 2
    return clip.top - slack <= middle <= clip.bottom + slack and clip.top < clip.bottom


def _may_show_letters(shape: Shape) -> bool:
    is_curved: bool = raw.FPDFPath_CountSegments(shape.item) > 5
    return is_curved or bool(shape.kind == raw.FPDF_PAGEOBJ_IMAGE)


def _layer_name(mark: Any) -> str:
    buffer, size = _Name(), ctypes.c_ulong()

    def text(getter: Any, *key: bytes) -> str:
        if not getter(mark, *key, buffer, ctypes.sizeof(buffer), size):
            return ""
        return bytes(buffer)[: size.value].decode("utf-16-le", "replace").rstrip("\0")

    if text(raw.FPDFPageObjMark_GetName) != "OC":
        return ""
    return text(raw.FPDFPageObjMark_GetParamStringValue, b"Name") or "OC"


def _area(box: Box) -> float:
    return box.width * box.height


def _is_alike(ours: Any, theirs: Any) -> bool:
    return bool(ours == theirs or max(map(abs, map(sub, ours, theirs))) <= _SAME_SHADE)
