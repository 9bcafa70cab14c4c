"""One page: its blocks, and whether its text layer can be trusted to be all of its text."""

import re
from collections import Counter
from contextlib import ExitStack, closing
from functools import partial

from pypdfium2 import PdfDocument, PdfPage

from sayso.documents.model import Block, Picture, Source
from sayso.documents.pdf.annotations import Annotations
from sayso.documents.pdf.forms import close_script_gaps, mark_doubts
from sayso.documents.pdf.geometry import UNKNOWN, Box, Frame, Ink, Placed, Word, lines_of
from sayso.documents.pdf.glyphless import may_be_missing, restore_lone_letters
from sayso.documents.pdf.graphics import FontTexts, Graphics, by_font, page_graphics
from sayso.documents.pdf.images import image_bytes, image_endings
from sayso.documents.pdf.layout import Layout
from sayso.documents.pdf.pdfium import open_page
from sayso.documents.pdf.positions import SetBlock, SetParagraph
from sayso.documents.pdf.recovery import mended
from sayso.documents.pdf.strikes import with_strikes
from sayso.documents.pdf.unseen import Sight
from sayso.documents.pdf.words import TextLayer
from sayso.documents.pieces import text_of

_SMALLEST_PICTURE = 24  # points; less is an icon or a strip of a sliced image
FEW_LETTERS = 100  # a scan may have a stamp or a page number as real text
_MANY_SHAPES = 60
_NEAR_AN_EDGE = 8  # blocks; footnotes and a footer may follow the last of the text
_MOSTLY_GARBLED = 0.2
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]{2}")


class Page:
    """Raises `PdfiumError` if the page cannot be loaded."""

    def __init__(
        self,
        pdf: PdfDocument,
        number: int,
        source: Source,
        *,
        is_typeset: bool,
        as_form: bool = False,
    ) -> None:
        self._is_typeset, self._as_form = is_typeset, as_form
        self.number, self.place, self._source = number, f"page {number}", source
        with open_page(pdf, number - 1) as page, ExitStack() as texts:
            text_page = texts.enter_context(closing(page.get_textpage()))
            layer = TextLayer(text_page)
            words = layer.words()
            angles = Counter(word.angle for word in words)
            angle = angles.most_common(1)[0][0] if words else page.get_rotation()
            graphics = page_graphics(page, frame := Frame(angle))
            if restore_lone_letters(_fonts_to_check(graphics, words), text_page):
                text_page = texts.enter_context(closing(page.get_textpage()))
                words = TextLayer(text_page).words()
            if as_form:
                close_script_gaps(words, text_page)
            images = graphics.images
            self._pictures = self._place_pictures(page, images)
            self.annotations = Annotations(page, number, words, source)
            Sight(page, graphics, angle).hide(words)
            marked = [frame.box(corners) for corners in self.annotations.struck_out]
            words, rules = with_strikes(words, graphics.rules, marked, angle, text_page.raw)
            self._ink = Ink(rules, graphics.shades, graphics.curves)
            x, y, far_x, far_y = page.get_bbox()
            self.box = frame.box([(x, y), (far_x, far_y)])
            self.corner: tuple[float, float] = x, y
            self._size: tuple[float, float] = page.get_size()
            covered = sum(box.width * box.height for box in images)
            covered /= max(page.get_width() * page.get_height(), 1)
        self.doubts = {"formula"} if layer.has_math else set()  # as `layout_losses` names them
        self.hidden_blocks = self._hidden_blocks([word for word in words if word.hidden], angle)
        words = [word for word in words if not word.hidden]
        letters = sum([len(word.text) for word in words])
        is_drawn = covered > (0.5 if letters else 0.05) or graphics.outlines > _MANY_SHAPES
        self.is_scan = is_drawn and letters < FEW_LETTERS
        self._angle = angle
        self._lay_out(words, angle, self._ink, self._pictures)

    def _place_pictures(self, page: PdfPage, boxes: list[Box]) -> list[Placed]:
        placed = []
        for position, (box, ending) in enumerate(
            zip(boxes, image_endings(page) if boxes else [], strict=True)
        ):
            if min(box.width, box.height) >= _SMALLEST_PICTURE:
                read = partial(
                    image_bytes, page.pdf, self.number - 1, position, ending, self._source
                )
                picture = Picture(
                    f"page{self.number}-{position + 1}.{ending}", read, place=self.place
                )
                placed.append(Placed(box.left, box.top, box.right, box.bottom, [picture]))
        return placed

    def _hidden_blocks(self, words: list[Word], angle: int) -> list[Block]:
        """They are laid out apart, as they may lie under what is seen."""
        legible = [word for word in words if word.text.strip(UNKNOWN)]
        return Layout(self._source, legible, angle, Ink()).blocks([]) if legible else []

    def _lay_out(self, words: list[Word], angle: int, ink: Ink, pictures: list[Placed]) -> None:
        text = "".join([word.text for word in words])
        self.garbled_share = text.count(UNKNOWN) / max(len(text), 1)
        self._words = words if self.garbled_share else []
        self.is_mostly_garbled = self.garbled_share >= _MOSTLY_GARBLED
        if self.is_mostly_garbled:  # then the letters beside an unknown one are wrong too
            lines = (line.words for line in lines_of(words))
            words = [w for line in lines if not any(w.is_garbled for w in line) for w in line]
        legible = [word for word in words if word.text.strip(UNKNOWN)]
        layout = Layout(
            self._source, legible, angle, ink, is_typeset=self._is_typeset, as_form=self._as_form
        )
        self.blocks: list[Block] = layout.blocks(pictures)
        if layout.composer.guessed_a_space:
            self.doubts.add("wrap")
        if _RIGHT_TO_LEFT.search(text):
            self.doubts.add("direction")
        self.composer, self.positions = layout.composer, _near_edges(layout.positions(self.blocks))
        self.composer.keep_only([one for one in self.positions if isinstance(one, SetParagraph)])
        self.sizes = Counter([round(word.height * 2) / 2 for word in words])

    def remove(self, blocks: set[int]) -> None:
        """Those with these ids."""
        self.blocks = [block for block in self.blocks if id(block) not in blocks]
        self.positions = [item for item in self.positions if id(item.block) not in blocks]

    def use_second_reading(self, words: list[Word]) -> None:
        self._lay_out(mended(self._words, words), self._angle, self._ink, self._pictures)

    def use_scan(self, words: list[Word], rules: list[Box]) -> None:
        """Real text stays, unless it is garbled or is an earlier OCR's copy of the same words."""
        seen = "".join(word.text for word in words)
        if self._as_form:
            mark_doubts(words)
        pictures = [block for block in self.blocks if isinstance(block, Picture)]
        typed = [
            block
            for block in self.blocks
            if not self.is_mostly_garbled and "".join(text_of([block]).split()) not in seen
        ]
        self._lay_out(words, 0, Ink(rules), [])
        self.box = Box(0, 0, *self._size)  # OCR measures from the corner of its picture
        self.blocks = [*typed, *self.blocks, *pictures]


def _fonts_to_check(graphics: Graphics, words: list[Word]) -> list[FontTexts]:
    """On most pages each text starts a word or has its font in the file, which spares the work."""
    texts = graphics.texts
    unread, _ = by_font(texts[key].item for key in texts.keys() - {w.drawn_by for w in words})
    if not any(map(may_be_missing, unread)):
        return []
    return by_font(text.item for text in texts.values())[0]


def _near_edges(positions: list[SetBlock]) -> list[SetBlock]:
    """The first and the last, in reading order and from the top."""
    orders = positions, sorted(positions, key=lambda item: item.top)
    near = {id(item) for row in orders for item in (*row[:_NEAR_AN_EDGE], *row[-_NEAR_AN_EDGE:])}
    return [item for item in positions if id(item) in near]
