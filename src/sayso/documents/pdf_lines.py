"""Text that a line end cuts in a PDF.

A PDF does not say whether a line ends between words or inside one, so its reader has to guess
at spaces and paragraphs. A search does not rely on that guess.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import accumulate

from sayso.documents.matching import plain
from sayso.documents.model import Source

HYPHENATION = r"(?:-\n)?"
_PAGE = re.compile(r"page (\d+)")
_HYPHEN_MARK = re.compile("[\x02\ufffe]\n?")  # PDFium's, for a hyphen at the end of a line


def cut_matches(
    source: Source, pattern: re.Pattern[str], known: Counter[str]
) -> Iterator[tuple[str, re.Match[str]]]:
    """The matches across lines, with their pages, beyond those `known` at each place."""
    return cut_matches_in(list(_pages(source)), pattern, known)


def cut_matches_in(
    pages: list[str], pattern: re.Pattern[str], known: Counter[str]
) -> Iterator[tuple[str, re.Match[str]]]:
    """As `cut_matches`, in the `page_lines` of every page."""
    starts = [0, *accumulate(map(len, pages))]
    matches = defaultdict(list)
    for found in pattern.finditer("".join(pages)):
        matches[bisect_right(starts, found.start())].append(found)
    seen: Counter[int] = Counter()
    for place, count in known.items():
        if page := _PAGE.match(place):
            seen[int(page[1])] += count
    for number, on_page in matches.items():
        cut = [found for found in on_page if "\n" in found[0]]
        for found in cut[: max(len(on_page) - seen[number], 0)]:
            yield f"page {number}", found


def page_lines(text: str) -> str:
    """PDFium's text of a page as it is searched: plain, with every line ended."""
    return plain(_HYPHEN_MARK.sub("-\n", text.replace("\r\n", "\n"))) + "\n"


def _pages(source: Source) -> Iterator[str]:
    from pypdfium2 import PdfiumError

    from sayso.documents.pdf.pdfium import open_page, open_pdf

    with open_pdf(source) as pdf:
        for index in range(len(pdf)):
            text = ""
            # The reader has named a page that is damaged.
            with (
                suppress(PdfiumError),
                open_page(pdf, index) as page,
                closing(page.get_textpage()) as letters,
            ):
                text = letters.get_text_range(errors="replace")
            yield page_lines(text)
