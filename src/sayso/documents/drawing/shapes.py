"""Whatever is drawn in one part of a package, as blocks."""

import posixpath
from functools import partial

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.drawing.smartart import outline
from sayso.documents.drawing.text import no_links, paragraphs
from sayso.documents.losses import embedded_loss, loss
from sayso.documents.model import Aside, Block, Cell, Picture, Row, Table, plain
from sayso.documents.package import Element, Package, Relationship, integer, name_of, reference
from sayso.documents.rows import cell_of, table_of

_OBJECTS = ("OLEObject", "oleObj", "objectEmbed", "objectLink", "control", "subDoc")
_NO_TEXT = frozenset(
    {"nvSpPr", "nvPicPr", "nvCxnSpPr", "nvGraphicFramePr", "style", "xfrm", "custGeom", "prstGeom"}
    | {"ln", "solidFill", "gradFill", "effectLst", "bodyPr"}
)


class Drawing:
    """An element that is not known gives what is inside it, so no text goes missing.

    Without `chart_data` a chart gives only its titles: in a workbook, its values are in the cells.
    """

    def __init__(
        self, package: Package, part: str, losses: list[Finding], *, chart_data: bool = True
    ) -> None:
        self.package = package
        self._part = part
        self.losses = losses
        self._chart_data = chart_data

    def blocks(self, element: Element, place: str) -> list[Block]:
        name = name_of(element)
        if name in _NO_TEXT:
            return []
        match name:
            case "txBody" | "txbxContent":
                return self.text_box(element, place)
            case "t" | "textpath":  # loose text, and WordArt
                text = element.get("string", element.text or "")
                return [Aside("textbox", [plain(text)], place=place)] if text.strip() else []
            case "AlternateContent":  # the same thing in several forms, the best first
                return next(filter(None, (self.blocks(form, place) for form in element)), [])
            case "tbl":
                return [self._table(element, place)]
            case "chart":
                return self._chart(element, place)
            case "relIds":
                data = self.target(reference(element, "dm"), place)
                return (
                    [Aside("diagram", outline(self.package.xml(data)), "", place)] if data else []
                )
            case "blip" | "imagedata":
                return self._picture(element, place)
            case _ if name in _OBJECTS:
                self.lose_object(element, place)
        found = []
        for child in element:
            found += self.blocks(child, place)
        return found

    def text_box(self, body: Element, place: str) -> list[Block]:
        inside = paragraphs(body, self.link)
        return [Aside("textbox", inside, place=place)] if inside else []

    def link(self, link_id: str) -> Relationship | None:
        return self.package.relationships(self._part).get(link_id)

    def target(self, link_id: str, place: str) -> str:
        """The part that a relationship names. One that is not there is a loss, and gives ``."""
        link = self.link(link_id)
        if link and not link.external and link.target in self.package:
            return link.target
        name = posixpath.basename(link.target) if link else link_id
        message = tr(
            f"Something shown here is not in the file: {name}",
            f"이 자리에 표시될 내용이 파일 안에 없습니다: {name}",
        )
        self.losses.append(loss("missing_part", self.package.source, place, message))
        return ""

    def lose_object(self, element: Element, place: str) -> None:
        link = self.link(reference(element))
        name = element.get("ProgID") or element.get("progId")
        name = name or (posixpath.basename(link.target) if link else name_of(element))
        finding = embedded_loss(self.package.source, place, name)
        if finding not in self.losses[-1:]:  # an object is often given in two forms
            self.losses.append(finding)

    def _table(self, table: Element, place: str) -> Table:
        rows = [
            Row([self._cell(cell) for cell in row.iterchildren("{*}tc")])
            for row in table.iterchildren("{*}tr")
        ]
        return table_of(rows, place)

    def _cell(self, cell: Element) -> Cell | str:
        bodies = [body for body in cell if name_of(body) == "txBody"]
        inside = [block for body in bodies for block in paragraphs(body, self.link)]
        if not (inside and cell.keys()):
            return cell_of(inside)
        columns, rows = integer(cell.get("gridSpan"), 1), integer(cell.get("rowSpan"), 1)
        return Cell(inside, columns, rows) if columns * rows > 1 else cell_of(inside)

    def _chart(self, element: Element, place: str) -> list[Block]:
        from sayso.documents.drawing.chart import chart, is_from_own_cells, lacks_values

        if not (part := self.target(reference(element), place)):
            return []
        root = self.package.xml(part)
        aside = chart(root, with_data=self._chart_data or not is_from_own_cells(root))
        if self._chart_data and lacks_values(root):
            self.losses.append(embedded_loss(self.package.source, place, posixpath.basename(part)))
        aside.place = place
        for shapes in self.package.related(part, "chartUserShapes"):
            for body in self.package.xml(shapes).iter("{*}txBody"):
                aside.blocks += paragraphs(body, no_links)
        return [aside]

    def _picture(self, image: Element, place: str) -> list[Block]:
        link_id = reference(image, "embed") or reference(image) or reference(image, "link")
        if (link := self.link(link_id)) and link.external:
            return [Picture(link.target, None, _alt_text(image), place)]
        if not (link_id and (part := self.target(link_id, place))):
            return []
        read = partial(self.package.read, part)
        key = (self.package, part)
        return [Picture(posixpath.basename(part), read, _alt_text(image), place, key)]


def _alt_text(image: Element) -> str:
    """Word keeps it on the frame around a picture, the others on the picture itself."""
    frames = image.iterancestors("{*}inline", "{*}anchor", "{*}pic", "{*}shape")
    for frame in reversed(list(frames)[:2]):
        for holder in (frame, *frame.iterfind("{*}docPr"), *frame.iterfind("{*}nvPicPr/{*}cNvPr")):
            if text := holder.get("descr") or holder.get("alt") or holder.get("title"):
                return text
    return ""
