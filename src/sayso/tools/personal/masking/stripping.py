"""Removes who wrote a document, and what was said beside it: comments, notes, tracked changes."""

import re

from sayso.documents.package import Element, name_of
from sayso.tools.office_replace.replacing.previews import blank_like
from sayso.tools.personal.masking.parts import Parts, remove, remove_all
from sayso.tools.personal.masking.tracked import accept_in_hangul, accept_in_word

# A signature names its signer, a template's path its user, and a thumbnail shows the first page.
# Excel makes its chain of formulas anew, and calls one that names a plain cell damaged.
_UNLINKED = {
    "comments", "commentsExtended", "commentsIds", "commentsExtensible", "people",
    "threadedComment", "person", "revisionHeaders", "usernames", "calcChain",
    "notesSlide", "commentAuthors", "authors", "changesInfo", "revisionInfo",
    "thumbnail", "origin", "attachedTemplate",
}  # fmt: skip
_WORD_MARK = re.compile(rb"<\w+:(?:ins|del|move|comment|cell|perm|trackRev|\w+Change\b)")
_NAMES_A_PERSON = re.compile(
    r"author|owner|editor|reviewer|creator|manager|checked|setby|user|작성|담당|검토|승인|소유",
    re.I,
)
_HANGUL_AUTHORS = ("creator", "lastsaveby")
_NOTE_SHAPE = re.compile(
    rb"<(\w+):shape\b(?:(?!</\1:shape>).)*?ObjectType=[\"']Note[\"'].*?</\1:shape>", re.DOTALL
)
_SHAPE = re.compile(rb"<\w+:(?:shape|rect|oval|line|group)\b")


def strip_office(parts: Parts) -> None:
    emptied = [part for part in parts.names if _loses_every_shape(parts, part)]
    parts.unlink(_UNLINKED, emptied)
    package = parts.package
    properties = [
        part
        for kind in ("core-properties", "extended-properties", "extendedProperties")
        for part in package.related("", kind)
    ]
    for part in (name for name in parts.names if name.endswith(".xml")):
        if part in properties or part.startswith(("docProps/", "customXml/item")):
            with parts.editing(part) as root:
                _remove_authors(root)
        elif part.startswith("word/") and _WORD_MARK.search(parts.read(part)):
            with parts.editing(part) as root:
                accept_in_word(root)
        elif part.startswith(("xl/workbook", "xl/pivotCache/pivotCacheDefinition")):
            with parts.editing(part) as root:
                _remove_users(root)


def _loses_every_shape(parts: Parts, part: str) -> bool:
    """The boxes of a sheet's notes are drawn in a part that need not be well-formed XML."""
    if not (part.startswith("xl/") and part.endswith(".vml")):
        return False
    rest, notes = _NOTE_SHAPE.subn(b"", parts.read(part))
    if notes:
        parts.changed[part] = rest
    return notes > 0 and not _SHAPE.search(rest)


def _remove_authors(root: Element) -> None:
    for element in root.iter("{*}creator", "{*}lastModifiedBy", "{*}Manager"):
        element.text = None
    for element in root.iterfind(".//{*}UserInfo/*"):  # SharePoint's
        element.text = None
    for element in root.findall("{*}property"):
        if _NAMES_A_PERSON.search(element.get("name", "")):
            remove(element)


def _remove_users(root: Element) -> None:
    """Excel notes who last refreshed or reserved a workbook, and the folder that it was in."""
    root.attrib.pop("refreshedBy", None)
    for sharing in root.iter("{*}fileSharing"):
        sharing.attrib.pop("userName", None)
    for holder in root.findall("{*}AlternateContent"):
        if any(name_of(element) == "absPath" for element in holder.iter()):
            remove(holder)


def strip_hangul(parts: Parts) -> None:
    for part in parts.names:
        if part.endswith(".hpf"):
            with parts.editing(part) as root:
                remove_all(root, "creator")
                for meta in root.iter("{*}meta"):
                    meta.text = None if meta.get("name") in _HANGUL_AUTHORS else meta.text
        elif part.startswith("Contents/") and part.endswith(".xml"):
            with parts.editing(part) as root:
                accept_in_hangul(root)
        elif part.startswith("Preview/"):  # the start of the text as it was, and its picture
            parts.changed[part] = blank_like(parts.read(part)) or b"\r\n"
