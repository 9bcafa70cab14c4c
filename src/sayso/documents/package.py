"""A zip of XML parts, as Office files and HWPX are, read within stated limits."""

import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple
from urllib.parse import unquote

from lxml import etree

from sayso.documents.model import Source
from sayso.documents.refusals import damaged, encrypted, entities, too_large

__all__ = ["Element", "Package", "Relationship", "damaged", "encrypted", "parse_xml", "too_large"]

Element = etree._Element

MAX_MEMBERS = 50_000
MAX_UNPACKED_BYTES = 4 * 1024**3
MAX_TREE_BYTES = 512 * 1024**2  # of a part that is read whole
MAX_RATIO = 500  # of a part past 20 MB; real XML packs to about a fiftieth at best
_RATIO_FROM_BYTES = 20 * 1024**2


class Relationship(NamedTuple):
    kind: str  # the last word of its type, such as `image` or `hyperlink`
    target: str  # a part's name, or an address that is never followed
    external: bool


class Package:
    """Part names match in any case, as in Office. Close it, or use it in a `with`."""

    def __init__(self, source: Source, file: IO[bytes] | None = None) -> None:
        self.source = source
        with self.reading():
            self.archive = zipfile.ZipFile(file or source.path)
        members = self.archive.infolist()
        self._members = {info.filename.replace("\\", "/").lower(): info for info in members}
        if (
            len(members) > MAX_MEMBERS
            or sum(info.file_size for info in members) > MAX_UNPACKED_BYTES
            or any(
                info.file_size > max(_RATIO_FROM_BYTES, MAX_RATIO * info.compress_size)
                for info in members
            )
        ):
            self.archive.close()
            raise too_large(source)

    def __enter__(self) -> "Package":
        return self

    def __exit__(self, *_: object) -> None:
        self.archive.close()

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._members

    @property
    def parts(self) -> list[str]:
        return [info.filename for info in self._members.values() if not info.is_dir()]

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Wrap the use of a stream from `open`: what a broken file raises becomes our error."""
        try:
            yield
        except (
            zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError,
            etree.XMLSyntaxError,
        ) as error:  # fmt: skip
            raise damaged(self.source) from error

    def open(self, part: str) -> IO[bytes]:
        info = self._members.get(part.lower())
        if info is None:
            raise damaged(self.source)
        if info.flag_bits & 1:
            raise encrypted(self.source)
        return self.archive.open(info)

    def read(self, part: str) -> bytes:
        if part in self and self._members[part.lower()].file_size > MAX_TREE_BYTES:
            raise too_large(self.source)
        with self.reading(), self.open(part) as stream:
            return stream.read()

    def xml(self, part: str) -> Element:
        with self.reading():
            root = parse_xml(self.read(part))
        if root.getroottree().docinfo.doctype:
            raise entities(self.source)
        return root

    def main_part(self) -> str:
        """The document, workbook or presentation of an Office file. Empty in any other zip."""
        targets = self.relationships().values()
        return next((item.target for item in targets if item.kind == "officeDocument"), "")

    def relationships(self, part: str = "") -> dict[str, Relationship]:
        """What `part`, or the package itself, refers to, by id."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", name + ".rels")
        found = {}
        for item in self.xml(listing).iterchildren("{*}Relationship") if listing in self else ():
            target, external = item.get("Target", ""), item.get("TargetMode") == "External"
            if not external:
                target = posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")
                target = target if target in self else unquote(target)
            kind = item.get("Type", "").rpartition("/")[2]
            found[item.get("Id", "")] = Relationship(kind, target, external)
        return found


def parse_xml(data: bytes) -> Element:
    """Entities are not expanded, and nothing is fetched."""
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
