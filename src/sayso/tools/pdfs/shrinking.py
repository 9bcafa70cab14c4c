"""A smaller copy of a PDF. Only its pictures lose anything; text and drawings stay as they are."""

import os
import shutil
from bisect import bisect_left
from functools import cache

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.contract.report import Finding
from sayso.documents.model import Source
from sayso.tools.made import Made, MadeFile
from sayso.tools.pdfs.images import Drawn, Jpeg, as_jpeg, pictures_in, remove_locations, replace
from sayso.tools.pdfs.opening import open_pdf, repairs, save_pdf, void_signatures
from sayso.tools.size_limits import Limits, not_smaller, out_of_reach

# Dots an inch and JPEG quality, from fit for print to just legible.
_LEVELS = ((300, 85), (200, 80), (150, 75), (150, 60), (120, 55), (100, 50), (85, 45), (72, 35))
_USUAL_LEVEL = 2
_LEGIBLE_DPI = 100
_SLACK = 256  # bytes, for lengths and offsets that are written differently


def shrink_pdf(source: Source, limits: Limits, scratch: str) -> Made:
    if limits.of_pixels and not limits.size:
        raise _has_no_width(source)
    before = os.path.getsize(source.path)
    with open_pdf(source) as pdf:
        findings, pictures, dpi = void_signatures(pdf, source), pictures_in(pdf), 0
        is_located = remove_locations(pdf)
        if before <= limits.size and not is_located:
            return _unchanged(source, limits, scratch)
        save_pdf(pdf, scratch, packed=True)
        room, packed = min(before, limits.size or before), os.path.getsize(scratch)
        if pictures and (not limits.size or packed > room):
            dpi = _shrink_pictures(pictures, packed + _SLACK - room if limits.size else None)
            save_pdf(pdf, scratch, packed=True)
        findings += repairs(pdf, source)
    after = os.path.getsize(scratch)
    least = after if is_located else min(before, after)  # the original would give its location
    if limits.size and least > limits.size:
        why = tr(
            "The rest is text, fonts, or pictures that would be illegible.",
            "나머지는 글과 글꼴이거나, 더 줄이면 알아볼 수 없는 그림입니다.",
        )
        raise out_of_reach(source, limits.size, least + _SLACK, why)
    if not is_located and (after > before or (after > 0.98 * before and not limits.size)):
        return _unchanged(source, limits, scratch)
    if 0 < dpi < _LEGIBLE_DPI:
        message = tr(
            f"Its pictures are down to {dpi} dpi, so small print in a scan may be hard to read.",
            f"그림이 {dpi}dpi까지 줄어, 스캔한 작은 글씨는 읽기 어려울 수 있습니다.",
        )
        findings.append(Finding("shrink.coarse", "warning", message, source.name))
    return Made([MadeFile(scratch, ".pdf", f"{dpi} dpi" if dpi else "")], findings)


def _shrink_pictures(pictures: list[Drawn], to_save: int | None) -> int:
    """Takes the best level that saves so many bytes, or else the last. Gives its dpi, if used."""

    @cache
    def jpegs(level: int) -> list[tuple[Drawn, Jpeg]]:
        each = track(pictures, tr("Shrinking pictures", "그림을 줄이는 중"))
        return [(drawn, jpeg) for drawn in each if (jpeg := as_jpeg(drawn, *_LEVELS[level]))]

    def saved(level: int) -> int:
        return sum(drawn.stored - len(jpeg.data) for drawn, jpeg in jpegs(level))

    levels = range(len(_LEVELS) - 1)
    level = _USUAL_LEVEL if to_save is None else bisect_left(levels, to_save, key=saved)
    for drawn, jpeg in jpegs(level):
        replace(drawn, jpeg)
    return _LEVELS[level][0] if jpegs(level) else 0


def _unchanged(source: Source, limits: Limits, scratch: str) -> Made:
    shutil.copyfile(source.path, scratch)
    return Made([MadeFile(scratch, ".pdf")], [not_smaller(source, limits)])


def _has_no_width(source: Source) -> InputError:
    return InputError(
        tr("A PDF has no size in pixels.", "PDF에는 픽셀 크기가 없습니다."),
        tr("Give a size such as 2MB, or none.", "2MB 같은 용량을 정하거나, 한도 없이 줄이세요."),
        location=source.name,
        rule_id="input.unsupported",
    )
