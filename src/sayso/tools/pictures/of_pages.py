"""A PDF's pages as pictures."""

import math
from contextlib import closing
from pathlib import Path

from pypdfium2 import PdfiumError

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.documents.formats import identify
from sayso.documents.model import Source
from sayso.documents.pdf.pdfium import open_page, open_pdf
from sayso.documents.refusals import damaged
from sayso.tools.made import Made, MadeFile, numbered
from sayso.tools.page_lists import chosen_pages
from sayso.tools.pictures.converting import QUALITY
from sayso.tools.pictures.saving import ENDINGS, Extras, encoded

MAX_PAGES = 2_000
_MOST_PIXELS, _LONGEST_SIDE = 50_000_000, 65_000  # a poster gets fewer dots an inch


def pictures_of_pages(source: Source, format: str, pages: str, dpi: int, scratch: str) -> Made:
    """With form values and notes, as a viewer shows them."""
    identify(source)  # refuses one that was cut short
    made = Made()
    with open_pdf(source) as pdf:
        numbers = chosen_pages(pages, len(pdf))
        if len(numbers) > MAX_PAGES:
            raise _too_many(source)
        for number in track(numbers, tr("Drawing pages", "쪽을 그리는 중")):
            try:
                with open_page(pdf, number - 1) as page:
                    size = page.get_size()
                    most = min(math.sqrt(_MOST_PIXELS / math.prod(size)), _LONGEST_SIDE / max(size))
                    scale = min(dpi / 72, most)
                    with closing(page.render(scale)) as bitmap:
                        pixels = bitmap.to_pil().convert("RGB")
            except PdfiumError as error:
                raise damaged(source) from error
            path, extras = f"{scratch}-{number}", Extras(dpi=(scale * 72, scale * 72))
            Path(path).write_bytes(encoded(pixels, format, QUALITY, extras))
            ending = numbered(number, len(pdf)) + ENDINGS[format]
            made.files.append(MadeFile(path, ending, f"{pixels.width}×{pixels.height}"))
    return made


def _too_many(source: Source) -> InputError:
    return InputError(
        tr(
            f"That is past the limit of {MAX_PAGES:,} pictures from one PDF.",
            f"PDF 하나에서 만들 수 있는 그림의 한도({MAX_PAGES:,}장)를 넘습니다.",
        ),
        tr("Choose some of its pages.", "일부 쪽만 고르세요."),
        location=source.name,
        rule_id="input.too_large",
    )
