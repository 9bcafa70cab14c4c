"""One slide, or its notes page."""

from sayso.contract.report import Finding
from sayso.documents.drawing import Drawing
from sayso.documents.drawing.text import one_line, paragraphs
from sayso.documents.losses import left_out
from sayso.documents.marks import has_marks, searchable_text
from sayso.documents.model import Aside, Block, Paragraph, ReadOptions, Run
from sayso.documents.package import Element, Package, is_true, name_of, reference
from sayso.documents.pptx.order import Box, box_of, reading_order
from sayso.documents.pptx.templates import Inherited, placeholder_of, role_of

_NOWHERE = Box(2**62, 0, 0, 0)  # after all else, in the order of the file
_MARGINS = ("dt", "ftr", "hdr", "sldNum")


class Slide(Drawing):
    def __init__(
        self,
        package: Package,
        part: str,
        losses: list[Finding],
        options: ReadOptions,
        inherited: dict[str, Inherited],
    ) -> None:
        super().__init__(package, part, losses)
        self.root = self.package.xml(part)
        # The shapes and the controls, without the background.
        self._trees = [
            tree
            for data in self.root
            if name_of(data) == "cSld"
            for tree in data
            if name_of(tree) != "bg"
        ]
        self._inherited = inherited
        self._skips_hidden = options.skip_hidden
        self._bullets = Inherited().bullets
        self._margins: list[Block] = []

    def take_title(self) -> str:
        """The title, which `content` then leaves out unless it has a link, equation or mark."""
        for shape in (shape for tree in self._trees for shape in tree if name_of(shape) == "sp"):
            placeholder = placeholder_of(shape)
            if placeholder is not None and role_of(placeholder) == "title":
                runs, special = one_line(shape), shape.iter("{*}hlinkClick", "{*}oMath")
                if next(special, None) is None and not has_marks(runs):
                    shape.clear()
                return searchable_text([run for run in runs if not run.struck]).strip()
        return ""

    def content(self, place: str) -> list[Block]:
        found = [block for tree in self._trees for block in self._group(tree, place)]
        return found + ([Aside("footer", self._margins, place=place)] if self._margins else [])

    def text_box(self, body: Element, place: str) -> list[Block]:
        return paragraphs(body, self.link, self._bullets)

    def _group(self, group: Element, place: str) -> list[Block]:
        placed = []
        for shape in group:
            if (name := name_of(shape)).endswith("Pr") or not len(shape):
                continue
            placeholder = placeholder_of(shape) if name != "grpSp" else None
            role, inherited = "", Inherited()
            if placeholder is not None:
                role = role_of(placeholder)
                inherited = self._inherited.get(role, inherited)
                inherited = self._inherited.get(placeholder.get("idx", ""), inherited)
            self._bullets = inherited.bullets
            if role == "sldNum" and not any(map(str.isalpha, "".join(shape.itertext()))):
                continue
            blocks = self._shape(shape, place)
            if role in _MARGINS:
                self._margins += blocks
            elif blocks:
                placed.append((box_of(shape) or inherited.box or _NOWHERE, blocks))
        return [block for blocks in reading_order(placed) for block in blocks]

    def _shape(self, shape: Element, place: str) -> list[Block]:
        about = next(shape.iter("{*}cNvPr"), shape)
        is_hidden = is_true(about.get("hidden"))
        if is_hidden and self._skips_hidden:
            self.losses.append(left_out("hidden", self.package.source, place))
            return []
        blocks = (self._group if name_of(shape) == "grpSp" else self.blocks)(shape, place)
        for click in about.iterchildren("{*}hlinkClick") if len(about) else ():
            if (link := self.link(reference(click))) and link.external:
                blocks.append(Paragraph([Run(link.target, link=link.target)]))
        return [Aside("other", blocks, "Hidden shape")] if is_hidden and blocks else blocks
