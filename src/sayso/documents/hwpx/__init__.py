"""HWPX (OWPML), the XML format of 한글."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from sayso.documents.hwpx.body import Body
from sayso.documents.hwpx.styles import Styles, read_styles
from sayso.documents.model import Document, Picture, ReadOptions, Source
from sayso.documents.package import Element, Package, name_of
from sayso.documents.refusals import damaged

_MANIFEST, _HEADER = "Contents/content.hpf", "Contents/header.xml"
_TEXT_PART = re.compile(r"Contents/(section|masterpage)(\d{1,9})\.xml", re.IGNORECASE)
_PROPERTIES = {
    "title": "title", "creator": "author", "CreatedDate": "created", "ModifiedDate": "modified",
}  # fmt: skip


@contextmanager
def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    with Package(source) as package:
        manifest = list(package.xml(_MANIFEST).iter("{*}*")) if _MANIFEST in package else []
        items = {e.get("id", ""): e.get("href", "") for e in manifest if name_of(e) == "item"}
        pictures = {
            key: Picture(part, partial(package.read, part) if part in package else None)
            for key, part in items.items()
        }
        styles = read_styles(package.xml(_HEADER)) if _HEADER in package else Styles()
        body = Body(
            source,
            options,
            styles,
            pictures,
            chart=lambda part: package.xml(part) if part in package else None,
        )
        spine = [items.get(e.get("idref", ""), "") for e in manifest if name_of(e) == "itemref"]
        sections = map(package.xml, _text_parts(package, spine))
        yield Document("hwpx", body.read(sections), body.losses, _properties(manifest))


def _text_parts(package: Package, spine: list[str]) -> list[str]:
    """Sections in the spine's order, then any that it omits, then the master pages (바탕쪽)."""
    stored = sorted(
        filter(None, map(_TEXT_PART.fullmatch, package.parts)),
        key=lambda found: (found[1].lower() != "section", int(found[2])),
    )
    listed = [part for part in spine if _TEXT_PART.fullmatch(part)]
    parts = {part.lower(): part for part in [*listed, *(found[0] for found in stored)]}
    if not parts:
        raise damaged(package.source)
    return list(parts.values())


def _properties(manifest: list[Element]) -> dict[str, str]:
    values = {element.get("name") or name_of(element): element.text for element in manifest}
    return {ours: text for theirs, ours in _PROPERTIES.items() if (text := values.get(theirs))}
