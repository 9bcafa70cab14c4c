"""A package that is being edited, and the removal of parts without leaving a loose end."""

import posixpath
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from lxml import etree

from sayso.documents.package import Element, Package, name_of, reference

_TYPES = "[Content_Types].xml"


class Parts:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.changed: dict[str, bytes] = {}
        self.removed: set[str] = set()

    @property
    def names(self) -> list[str]:
        return [part for part in self.package.parts if part not in self.removed]

    def read(self, part: str) -> bytes:
        return self.changed[part] if part in self.changed else self.package.read(part)

    @contextmanager
    def editing(self, part: str) -> Iterator[Element]:
        root = self.package.parsed(self.read(part))
        before = written(root)
        yield root
        if (after := written(root)) != before:
            self.changed[part] = after

    def unlink(self, kinds: Collection[str], targets: Collection[str] = ()) -> None:
        """Removes these relationships, and then each part that nothing leads to any more."""
        reached, waiting = {_TYPES.lower()}, [""]
        own_names = {part.lower(): part for part in self.package.parts}
        for part in waiting:
            links = self.package.relationships(part)
            gone = {i for i, link in links.items() if link.kind in kinds or link.target in targets}
            reached.add(_listing(part).lower())
            if gone:
                self._remove_references(part, own_names[_listing(part).lower()], gone)
            for link in (link for key, link in links.items() if key not in gone):
                if (target := link.target.lower()) in own_names.keys() - reached:
                    reached.add(target)
                    waiting.append(own_names[target])
        unreached = own_names.keys() - reached
        self.removed |= {own_names[part] for part in unreached}
        with self.editing(own_names.get(_TYPES.lower(), _TYPES)) as types:
            for entry in list(types):
                if entry.get("PartName", "").lstrip("/").lower() in unreached:
                    remove(entry)

    def _remove_references(self, part: str, listing: str, gone: set[str]) -> None:
        with self.editing(listing) as root:
            for link in [link for link in root if link.get("Id") in gone]:
                remove(link)
        data = self.read(part) if part else b""
        if not any(
            f'id="{key}"'.encode() in data or f"id='{key}'".encode() in data for key in gone
        ):
            return
        if b"<legacyDrawing " in data[-100_000:] and part.startswith("xl/"):
            self.changed[part] = _without_legacy_drawing(data, gone)
            return
        with self.editing(part) as root:
            for element in [one for one in root.iter("{*}*") if reference(one) in gone]:
                holder = element.getparent()
                remove(holder if holder is not None and name_of(holder) == "ext" else element)


def _without_legacy_drawing(sheet: bytes, gone: set[str]) -> bytes:
    """A sheet may be too large for a tree."""
    start = sheet.rindex(b"<legacyDrawing ")
    end = sheet.index(b">", start) + 1
    end += len(b"</legacyDrawing>") if sheet[end - 2 : end] != b"/>" else 0
    is_gone = any(f'"{key}"'.encode() in sheet[start:end].replace(b"'", b'"') for key in gone)
    return sheet[:start] + sheet[end:] if is_gone else sheet


def _listing(part: str) -> str:
    folder, name = posixpath.split(part)
    return f"{folder}/_rels/{name}.rels".lstrip("/")


def written(root: Element) -> bytes:
    return etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True)


def remove(element: Element) -> None:
    """The text after it stays."""
    parent, before = element.getparent(), element.getprevious()
    if parent is None:
        return
    if element.tail:
        holder, side = (parent, "text") if before is None else (before, "tail")
        setattr(holder, side, (getattr(holder, side) or "") + element.tail)
    parent.remove(element)


def remove_all(root: Element, *names: str) -> None:
    etree.strip_elements(root, *(f"{{*}}{name}" for name in names), with_tail=False)
