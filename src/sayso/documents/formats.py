"""What a file really is, by its content. One that cannot be read is refused with the cause."""

import os
import re
from typing import TYPE_CHECKING, Literal

from sayso.contract.errors import InputError
from sayso.documents import refusals
from sayso.documents.model import Source
from sayso.documents.text import is_text

if TYPE_CHECKING:
    from sayso.documents.package import Package

Format = Literal[
    "docx", "xlsx", "pptx", "doc", "xls", "ppt", "pdf", "hwpx", "hwp", "drawio",
    "rtf", "eml", "html", "text",
]  # fmt: skip

_EXTENSIONS: dict[Format, str] = {
    "docx": "docx docm dotx dotm",
    "xlsx": "xlsx xlsm xltx xltm",
    "pptx": "pptx pptm ppsx ppsm potx",
    "doc": "doc",
    "xls": "xls",
    "ppt": "ppt pps",
    "pdf": "pdf",
    "hwpx": "hwpx",
    "hwp": "hwp hwt",
    "drawio": "drawio dio",
    "rtf": "rtf",
    "eml": "eml mht mhtml",
}
_CLAIMS = {f".{end}": format for format, ends in _EXTENSIONS.items() for end in ends.split()}
_MAIN_FOLDERS: dict[str, Format] = {"word": "docx", "xl": "xlsx", "ppt": "pptx"}
JSON_LINES = (".jsonl", ".ndjson")
ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how such a file starts
_HEAD_BYTES = 8192
_TAIL_BYTES = 65_536
# The wrappers of Fasoo, SoftCamp, MarkAny and NASCA.
_DRM = re.compile(rb"\x9b DRMONE|SCDSA\d|<DOCUMENT ?SAFER|<## NASCA DRM")
_DRAWIO = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*<(?:mxfile|mxGraphModel|svg\b[^>]*=.&lt;mxfile)"
)
_HTML = re.compile(rb"<(?:html|table|!doctype html)\b", re.IGNORECASE)
_RTF = b"{\\rtf"
_HEADER = rb"(?:\xef\xbb\xbf)?\s*(?:From .*\n)?[A-Za-z][\w-]*:"
_MIME = re.compile(
    _HEADER + rb"(?:[^\r\n]*\r?\n(?![\r\n]))+?(?i:MIME-Version|Content-Transfer-Encoding):"
)
_OTHERS = {
    rb"\x89PNG": "PNG",
    rb"\xff\xd8\xff": "JPEG",
    rb"(?s).{,200}<HWPML": "HWPML",
    rb"(?s).{,200}<\?mso-application": "Office XML",
}


def claimed_format(name: str) -> Format | None:
    """The document format that a file's name promises."""
    if name.lower().endswith((".drawio.svg", ".drawio.xml")):
        return "drawio"
    return _CLAIMS.get(os.path.splitext(name)[1].lower())


def starts_like_document(head: bytes) -> bool:
    """Whether a file with these first bytes is worth identifying, whatever its name."""
    return head.startswith((ZIP, OLE, b"%PDF-", _RTF)) or _MIME.match(head) is not None


def identify(source: Source) -> Format:
    """`html` is only ever a web page under the name .xls or .doc. Other web pages are `text`."""
    with open(source.path, "rb") as file:
        head = file.read(_HEAD_BYTES)
    claimed = claimed_format(source.name)
    if head.startswith((ZIP, b"PK\x05\x06")):
        return _zip_format(source)
    if head.startswith(OLE):
        from sayso.documents.compound import compound_format

        return compound_format(source)
    if head.startswith(b"%PDF-") or (claimed == "pdf" and b"%PDF-" in head[:1024]):
        _check_pdf_ends(source)
        return "pdf"
    if _DRAWIO.match(head):
        return "drawio"
    if head.startswith(_RTF):
        return "rtf"
    if (claimed == "eml" and re.match(_HEADER, head)) or (not claimed and _MIME.match(head)):
        return "eml"
    if head.startswith(b"HWP Document File V"):
        raise refusals.old_hwp(source)
    if _DRM.match(head):
        raise refusals.drm(source)
    return _text_format(source, head, claimed)


def is_document(source: Source) -> bool:
    """By its content, for a file whose name does not say so: a diagram as .xml, a PDF as .dat."""
    try:
        return identify(source) != "text"
    except (InputError, OSError):
        return False


def _text_format(source: Source, head: bytes, claimed: Format | None) -> Format:
    if is_text(head) and claimed is None:
        return "text"
    if not head:
        raise refusals.empty(source)
    if other := next((name for mark, name in _OTHERS.items() if re.match(mark, head)), None):
        raise refusals.unsupported(source, other)
    if not is_text(head):
        raise refusals.unsupported(source) if claimed is None else refusals.unrecognised(source)
    format: Format = "html" if _HTML.search(head.replace(b"\0", b"")) else "text"
    # Many systems export a web page or tab-separated text under these names, and Office opens it.
    if claimed in ("xls", "rtf", "eml") or (claimed, format) == ("doc", "html"):
        return format
    raise refusals.mislabelled(source, format)


def _zip_format(source: Source) -> Format:
    from sayso.documents.package import Package

    try:
        package = Package(source)
    except InputError:
        if claimed_format(source.name) is None:
            raise refusals.unsupported(source, "ZIP") from None
        raise
    with package:
        return package_format(package)


def package_format(package: "Package") -> Format:
    """As `identify`, for a file that is open already."""
    source = package.source
    if "Contents/content.hpf" in package or "Contents/section0.xml" in package:
        manifest = "META-INF/manifest.xml"
        if manifest in package and b"encryption-data" in package.read(manifest):
            raise refusals.encrypted(source)
        return "hwpx"
    main = package.main_part()
    if main.endswith(".bin"):
        raise refusals.unsupported(source, "XLSB")
    if format := _MAIN_FOLDERS.get(main.partition("/")[0].lower()):
        return format
    if "content.xml" in package:
        raise refusals.unsupported(source, "OpenDocument")
    if not main and "[Content_Types].xml" in package:
        raise refusals.damaged(source)
    raise refusals.unsupported(source, "ZIP")


def _check_pdf_ends(source: Source) -> None:
    """PDF libraries quietly rebuild what is left of a cut file, which gives half a result."""
    with open(source.path, "rb") as file:
        file.seek(max(0, os.path.getsize(source.path) - _TAIL_BYTES))
        _, mark, after = file.read().rpartition(b"%%EOF")
    if not mark or b" obj" in after:
        raise refusals.damaged(source)
