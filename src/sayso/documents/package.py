"""A zip of XML parts, as Office files and HWPX are, read within stated limits."""

import io
import os
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import IO, NamedTuple
from urllib.parse import unquote

from lxml import etree

from sayso.contract.errors import InputError
from sayso.documents.allowance import MAX_RATIO, MAX_XML_BYTES, Allowance
from sayso.documents.model import Source
from sayso.documents.refusals import damaged, encrypted, entities, too_deep, too_large

Element = etree._Element

MAX_MEMBERS = 50_000
MAX_TREE_BYTES = 512 * 1024**2  # of a part that is read whole
_RATIO_FROM_BYTES = 20 * 1024**2  # of one part
_MOST_NAMES = 10_000
_PARSER = etree.XMLParser(resolve_entities=False, no_network=True)
_REFERENCE_SPACES = (
    "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}",
    "{http://purl.oclc.org/ooxml/officeDocument/relationships}",
)
_PROPERTIES = {
    "title": "title", "subject": "subject", "creator": "author", "keywords": "keywords",
    "description": "description", "created": "created", "modified": "modified",
}  # fmt: skip


class Relationship(NamedTuple):
    kind: str  # the last word of its type, such as `image` or `hyperlink`
    target: str  # a part's name, or an address that is never followed
    external: bool


class Package:
    """Part names match in any case, as in Office. Close it, or use it in a `with`."""

    def __init__(
        self, source: Source, data: bytes | None = None, allowance: Allowance | None = None
    ) -> None:
        """A package inside the file is given as `data`, with the file's `allowance`."""
        self.source = source
        self.allowance = allowance or Allowance(source)
        self.streamed: set[str] = set()  # the parts that have been counted against it as streams
        self._relationships: dict[str, dict[str, Relationship]] = {}
        with self.reading():
            self.archive = zipfile.ZipFile(source.path if data is None else io.BytesIO(data))
        members = self.archive.infolist()
        self._members = {info.filename.replace("\\", "/").lower(): info for info in members}
        try:
            self.allowance.unpack(sum(info.file_size for info in members))
            if len(members) > MAX_MEMBERS or any(
                info.file_size > max(_RATIO_FROM_BYTES, MAX_RATIO * info.compress_size)
                for info in members
            ):
                raise too_large(source)
        except InputError:
            self.archive.close()
            raise

    def __enter__(self) -> "Package":
        return self

    def __exit__(self, *_: object) -> None:
        self.archive.close()

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._members

    @property
    def parts(self) -> list[str]:
        names = (info.filename for info in self._members.values())
        return [name for name in names if name and not name.endswith("/")]

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Wrap the use of a stream from `open`: what a broken file raises becomes our error."""
        try:
            yield
        except etree.XMLSyntaxError as error:
            raise xml_refusal(error, self.source) from error
        except (
            zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError,
        ) as error:  # fmt: skip
            raise damaged(self.source) from error

    def open(self, part: str) -> IO[bytes]:
        info = self._members.get(part.lower())
        if info is None or info.header_offset < 0:
            raise damaged(self.source)
        if info.flag_bits & 1:
            raise encrypted(self.source)
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged(self.source)
        return self.archive.open(info)

    def size(self, part: str) -> int:
        """Unpacked, as the archive states it."""
        return self._members[part.lower()].file_size if part in self else 0

    def read(self, part: str) -> bytes:
        size = self.size(part)
        is_prose = part.endswith(".xml") and not part.startswith("xl/")
        if size > (MAX_XML_BYTES if is_prose else MAX_TREE_BYTES):
            raise too_large(self.source)
        with self.reading(), self.open(part) as stream:
            return stream.read(size + 1)  # with no size, zipfile unpacks past the stated one

    def xml(self, part: str) -> Element:
        return self.parsed(self.read(part))

    def parsed(self, data: bytes) -> Element:
        """A part that has been read, as a tree."""
        with self.reading():
            root = parse_xml(self.allowance.hold(data))
        if root.getroottree().docinfo.doctype:
            raise entities(self.source)
        return root

    def main_part(self) -> str:
        """The document, workbook or presentation of an Office file. Empty in any other zip."""
        return next(iter(self.related("", "officeDocument")), "")

    def related(self, part: str, kind: str) -> list[str]:
        """The parts of one kind that `part` refers to, and that are there."""
        items = self.relationships(part).values()
        return [item.target for item in items if item.kind == kind and item.target in self]

    def properties(self) -> dict[str, str]:
        """An Office file's title, author and dates."""
        return {
            _PROPERTIES[name_of(item)]: item.text
            for part in self.related("", "core-properties")
            for item in self.xml(part)
            if name_of(item) in _PROPERTIES and item.text
        }

    def relationships(self, part: str = "") -> dict[str, Relationship]:
        """What `part`, or the package itself, refers to, by id."""
        if part not in self._relationships:
            self._relationships[part] = self._read_relationships(part)
        return self._relationships[part]

    def _read_relationships(self, part: str) -> dict[str, Relationship]:
        folder, name = posixpath.split(part)
        listing = f"{folder}/_rels/{name}.rels".lstrip("/")
        found = {}
        for item in self.xml(listing).iterchildren("{*}Relationship") if listing in self else ():
            target, external = item.get("Target", ""), item.get("TargetMode") == "External"
            if not external:
                target = _resolved(folder, target)
                target = target if target in self else unquote(target)
            kind = item.get("Type", "").rpartition("/")[2]
            found[item.get("Id", "")] = Relationship(kind, target, external)
        return found


@lru_cache(maxsize=256)  # every slide names the same few layouts
def _resolved(folder: str, target: str) -> str:
    return posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")


def read_whole(source: Source) -> bytes:
    """A file that is no package, within the limit of a part that is read whole."""
    if os.path.getsize(source.path) > MAX_TREE_BYTES:
        raise too_large(source)
    with open(source.path, "rb") as file:
        return file.read()


def parse_xml(data: bytes) -> Element:
    """Entities are not expanded, and nothing is fetched."""
    return etree.fromstring(data, _PARSER)


def xml_refusal(error: etree.XMLSyntaxError, source: Source) -> InputError:
    """A sound file that is past one of the parser's limits is not called damaged."""
    # The older libxml2 of Windows has no code for these two.
    if error.msg.startswith("Excessive depth"):
        return too_deep(source)
    if error.msg.startswith("Maximum entity amplification"):
        return too_large(source)
    limits = (etree.ErrorTypes.ERR_RESOURCE_LIMIT, etree.ErrorTypes.ERR_NO_MEMORY)
    return too_large(source) if error.code in limits else damaged(source)


def name_of(element: Element) -> str:
    """An element's name without its namespace, which differs in Strict files."""
    return _LOCAL_NAMES[element.tag]


class _LocalNames(dict[object, str]):
    def __missing__(self, tag: object) -> str:
        if len(self) > _MOST_NAMES:
            self.clear()
        name = self[tag] = tag.rpartition("}")[2] if isinstance(tag, str) else ""  # or a comment
        return name


_LOCAL_NAMES = _LocalNames()


def reference(element: Element, name: str = "id") -> str:
    """The id of the relationship in an attribute such as `r:id` or `r:embed`."""
    usual, strict = _REFERENCE_SPACES
    return element.get(usual + name) or element.get(strict + name) or ""


def is_true(flag: str | None) -> bool:
    return flag in ("1", "true")


def integer(text: str | None, default: int = 0) -> int:
    """An attribute's number. Office passes over one that is not a number."""
    try:
        return int(text) if text else default
    except ValueError:
        return default
