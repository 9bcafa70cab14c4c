"""Opens a PDF that is to be rewritten, within stated limits, and saves one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import pikepdf
from pikepdf import Array, Dictionary, Name, Object, Pdf

from sayso.contract.errors import InputError
from sayso.contract.language import size_text, tr
from sayso.contract.report import Finding
from sayso.documents import refusals
from sayso.documents.formats import identify
from sayso.documents.losses import loss
from sayso.documents.model import Source

MAX_BYTES = 1024**3
MAX_PAGES = 20_000


@contextmanager
def open_pdf(source: Source) -> Iterator[Pdf]:
    """Damage that shows only when the pages are read raises `InputError` too."""
    check_limits(source.name, size=os.path.getsize(source.path))
    if identify(source) != "pdf":
        raise refusals.unrecognised(source)
    try:
        with Pdf.open(source.path, access_mode=pikepdf.AccessMode.mmap) as pdf:
            if pdf.is_encrypted:
                raise _protected(source)
            if not pdf.pages:
                raise refusals.damaged(source)
            check_limits(source.name, pages=len(pdf.pages))
            yield pdf
    except pikepdf.PasswordError as error:
        raise refusals.encrypted(source) from error
    except pikepdf.PdfError as error:
        is_locked = "encryption" in str(error)  # by a handler other than the standard one
        raise (refusals.drm if is_locked else refusals.damaged)(source) from error


def save_pdf(pdf: Pdf, path: str, *, version: str = "", packed: bool = False) -> None:
    """The same pages always give the same bytes. Streams are copied as they are."""
    packing = pikepdf.ObjectStreamMode.generate if packed else pikepdf.ObjectStreamMode.disable
    # A file object, as with a name pikepdf would write a hidden file beside it first.
    with open(path, "wb") as file:
        pdf.save(
            file,
            min_version=version,
            deterministic_id=True,
            fix_metadata_version=False,
            object_stream_mode=packing,
            compress_streams=packed,
            stream_decode_level=pikepdf.StreamDecodeLevel.generalized if packed else None,
        )


def check_limits(name: str, *, size: int = 0, pages: int = 0) -> None:
    if size > MAX_BYTES or pages > MAX_PAGES:
        most = size_text(MAX_BYTES)
        raise InputError(
            tr(
                f"That is past the limit of {most} or {MAX_PAGES:,} pages for a PDF.",
                f"PDF의 한도({most}, {MAX_PAGES:,}쪽)를 넘습니다.",
            ),
            tr("Work on it in parts.", "나누어서 작업하세요."),
            location=name,
            rule_id="input.too_large",
        )


def items_of(array: Object | None) -> list[Dictionary]:
    """The dictionaries in what should be an array of them."""
    return [one for one in array if isinstance(one, Dictionary)] if isinstance(array, Array) else []


def part_of(owner: Object, key: str) -> Dictionary:
    """The dictionary under `key`, or an empty one."""
    part = owner.get(key)
    return part if isinstance(part, Dictionary) else Dictionary()


def fields_in(pdf: Pdf) -> Iterator[Dictionary]:
    """Every node of the form's tree, parents first."""
    waiting, seen = items_of(part_of(pdf.Root, "/AcroForm").get("/Fields")), set()
    while waiting:
        field = waiting.pop()
        if not field.is_indirect or field.objgen not in seen:
            seen.add(field.objgen)
            yield field
            waiting += items_of(field.get("/Kids"))


def void_signatures(pdf: Pdf, source: Source) -> list[Finding]:
    """No signature outlasts a rewriting. Its stamp stays, and its claim on the bytes goes."""
    if Name.AcroForm not in pdf.Root:
        return []
    signed = [field for field in fields_in(pdf) if "/ByteRange" in part_of(field, "/V")]
    for field in signed:
        del field["/V"]
    if Name.Perms in pdf.Root:
        del pdf.Root["/Perms"]
    message = tr(
        "It is digitally signed, and the signature will not hold in the new file.",
        "전자서명된 문서인데, 새 파일에서는 서명이 유효하지 않습니다.",
    )
    remedy = tr(
        "Where the signature matters, send the original.", "서명이 필요하면 원본을 보내세요."
    )
    return [loss("signature", source, "", message, remedy)] if signed else []


def repairs(pdf: Pdf, source: Source) -> list[Finding]:
    """Ask once the pages have been read."""
    if not any("damaged" in str(warning) for warning in pdf.get_warnings()):
        return []
    message = tr(
        "It is damaged, and was repaired as it was read.", "손상된 파일을 복구해 읽었습니다."
    )
    remedy = tr("Look through the result.", "결과를 한번 훑어보세요.")
    return [Finding("input.repaired", "warning", message, source.name, suggestion=remedy)]


def _protected(source: Source) -> InputError:
    return InputError(
        tr(
            "The file opens without a password, but is encrypted against changes.",
            "암호 없이 열리지만, 고치지 못하도록 암호화된 파일입니다.",
        ),
        tr(
            "Ask its author for a copy without protection.",
            "보호를 푼 사본을 작성자에게 요청하세요.",
        ),
        location=source.name,
        rule_id="input.encrypted",
    )
