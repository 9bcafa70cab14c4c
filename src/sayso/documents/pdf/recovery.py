"""A second reading of text whose font does not say which letters it draws.

PDFium then gives the glyphs' numbers. pdf-inspector looks them up in the embedded font.
"""

import re
from collections import defaultdict

from sayso.documents.model import Source
from sayso.documents.pdf.geometry import Frame, Point, Word
from sayso.documents.pdf.words import spelled

_OFF_THE_HALF = 0.013  # so that two readings of a baseline at 700.5 round the same way


def second_reading(source: Source, corners: dict[int, Point]) -> dict[int, list[Word]]:
    """The words of each page that it trusts. `corners` are those of the pages' visible boxes."""
    try:
        import pdf_inspector  # which has no build for Windows on ARM

        doubts = pdf_inspector.extract_pages_markdown(source.path, [n - 1 for n in corners])
        items = pdf_inspector.extract_text_with_positions(source.path, list(corners))
    except (ImportError, ValueError):
        return {}
    pages: dict[int, list[Word]] = {n: [] for n in corners if n not in doubts.pages_needing_ocr}
    upright = Frame(0)
    for item in items:
        if item.page not in pages or item.render_mode is None:  # not text
            continue
        (x, y), size = corners[item.page], max(item.font_size, 1)
        left, baseline = upright.point(item.x + x, item.y + y)
        top, bottom = baseline - 0.8 * size, baseline + 0.2 * size
        step = item.width / max(len(item.text), 1)
        for found in re.finditer(r"\S+", item.text):
            start, end = (left + step * offset for offset in found.span())
            word = Word(start, top, end, bottom, spelled(found[0]), bold=item.is_bold)
            pages[item.page].append(word)
    return pages


def mended(words: list[Word], second: list[Word]) -> list[Word]:
    """Each line that has a garbled word gives way to its second reading, if that is whole."""
    first_lines, second_lines = _by_baseline(words), _by_baseline(second)
    result = []
    for baseline, line in first_lines.items():
        other = second_lines.get(baseline, [])
        is_whole = _length(other) >= 0.7 * _length(line) and not any(w.is_garbled for w in other)
        if is_whole and any(word.is_garbled for word in line):
            order = line[0].order
            for word in other:
                middle = (word.left + word.right) / 2
                word.struck = any(w.struck and w.left <= middle <= w.right for w in line)
                word.order, order = order, order + len(word.text) + 1
            line = other
        result += line
    return result


def _by_baseline(words: list[Word]) -> dict[tuple[int, int], list[Word]]:
    lines = defaultdict(list)
    for word in words:
        lines[word.angle, round(word.bottom - 0.2 * word.height + _OFF_THE_HALF)].append(word)
    return lines


def _length(words: list[Word]) -> int:
    return sum(len(word.text) for word in words)
