"""Layouts and masters, from which a slide's placeholders take their places and bullets."""

from collections.abc import Iterator
from typing import NamedTuple

from sayso.documents.drawing.text import Bullets, bullets_of, one_line
from sayso.documents.marks import marked_text
from sayso.documents.model import Aside, Block, Paragraph, Run
from sayso.documents.package import Element, Package
from sayso.documents.pptx.order import Box, box_of

_ROLES = {"ctrTitle": "title"} | {role: role for role in ("title", "dt", "ftr", "hdr", "sldNum")}


class Inherited(NamedTuple):
    box: Box | None = None
    bullets: Bullets = {}


def placeholder_of(shape: Element) -> Element | None:
    return next(shape[0].iter("{*}ph"), None) if len(shape) else None


def role_of(placeholder: Element) -> str:
    """A master has one placeholder for each role. Anything else takes after its `body`."""
    return _ROLES.get(placeholder.get("type", ""), "body")


class Templates:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._placeholders: dict[str, dict[str, Inherited]] = {}
        self._fixed_text: dict[str, list[Run]] = {}

    def of(self, slide: str) -> dict[str, Inherited]:
        """What the slide's placeholders inherit, by index and by role."""
        for layout in self._package.related(slide, "slideLayout"):
            masters = self._package.related(layout, "slideMaster")
            return self._read(layout, self._read(masters[0], {}) if masters else {})
        return {}

    def fixed_text(self) -> Iterator[Aside]:
        """What the layouts and masters in use print on their slides, once."""
        lines: list[Block] = [Paragraph(runs) for runs in self._fixed_text.values() if runs]
        if lines:
            yield Aside("other", lines, "Slide master", "slide master")

    def _read(self, part: str, master: dict[str, Inherited]) -> dict[str, Inherited]:
        if part in self._placeholders:
            return self._placeholders[part]
        root = self._package.xml(part)
        body = Inherited(None, bullets_of(root.find("{*}txStyles/{*}bodyStyle")))
        above, own = {"body": body} | master, {}
        for shape in root.iter("{*}sp", "{*}graphicFrame"):
            if (placeholder := placeholder_of(shape)) is None:
                if shape.find(".//{*}fld[@type='slidenum']") is None:
                    runs = one_line(shape)
                    self._fixed_text[marked_text(runs)] = runs
                continue
            box, bullets = above.get(role_of(placeholder), Inherited())
            bullets = {**bullets, **bullets_of(shape.find("{*}txBody/{*}lstStyle"))}
            key = placeholder.get("idx") if master else None
            own[key or role_of(placeholder)] = Inherited(box_of(shape) or box, bullets)
        self._placeholders[part] = above | own
        return self._placeholders[part]
