"""Zip archives of the user's own files, with names that read the same on every system."""

import os
import re
import stat
import struct
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, Literal, NamedTuple

from sayso.contract.errors import InputError, Refused
from sayso.contract.language import size_text, tr
from sayso.contract.progress import track
from sayso.documents import refusals
from sayso.documents.model import Source
from sayso.workspace.disk import pour
from sayso.workspace.kinds import endings
from sayso.workspace.names import nfc

MAX_MEMBERS = 100_000
MAX_DEPTH = 64
MAX_UNPACKED_BYTES = 100 * 1024**3
MAX_RATIO = 200  # of unpacked to packed size, for an archive that unpacks to over 256 MB
_RATIO_FROM_BYTES = 256 * 1024**2

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_UNICODE_PATH = 0x7075
# Windows writes names in the code pages of DOS, which chardetng does not know.
_NAME_ENCODINGS = ("utf-8", "cp949", "cp932", "gb18030", "cp850", "cp852", "cp866")
_PACKED_ALREADY = endings(["video", "zip,7z,gz,jpg,jpeg,png,heic,webp,mp3,m4a,docx,xlsx,pptx,hwpx"])
_FIRST_DATE, _LAST_DATE = (1980, 1, 1, 0, 0, 0), (2107, 12, 31, 0, 0, 0)


class Packed(NamedTuple):
    """A file to put in an archive, or a folder if it has no `source`."""

    name: str
    source: str | None
    size: int
    modified: float


def pack(members: list[Packed], file: BinaryIO) -> None:
    """Names are composed UTF-8 and flagged as such, which Windows and macOS both read."""
    with zipfile.ZipFile(file, "w") as archive:
        for member in track(members, tr("Packing", "압축하는 중")):
            name = nfc(member.name).encode(errors="replace").decode()
            moment = min(max(time.localtime(max(member.modified, 0))[:6], _FIRST_DATE), _LAST_DATE)
            info = zipfile.ZipInfo(name + "/" if member.source is None else name, moment)
            if member.source is None:
                info.external_attr = (stat.S_IFDIR | 0o755) << 16 | stat.FILE_ATTRIBUTE_DIRECTORY
                archive.writestr(info, b"")
                continue
            info.external_attr, info.file_size = (stat.S_IFREG | 0o644) << 16, member.size
            if not name.lower().endswith(_PACKED_ALREADY):
                info.compress_type = zipfile.ZIP_DEFLATED
            with open(member.source, "rb") as source, archive.open(info, "w") as target:
                pour(source, target, member.size, name)


class Member(NamedTuple):
    parts: tuple[str, ...]
    kind: Literal["file", "folder", "link"]
    info: zipfile.ZipInfo

    @property
    def modified(self) -> float:
        return time.mktime((*self.info.date_time, 0, 0, -1))


class Archive:
    """A zip that is safe to unpack. It is open only from the first `extract` until `close`."""

    def __init__(self, source: Source, encoding: str = "") -> None:
        """`encoding` is that of the names which state none. Left empty, it is detected."""
        self._source = source
        self._open: zipfile.ZipFile | None = None
        if not zipfile.is_zipfile(source.path):
            raise _not_a_zip(source)
        with self._reading(), zipfile.ZipFile(source.path) as archive:
            infos = archive.infolist()
        _check_limits(infos, source)
        self.encoding = encoding or _names_encoding(infos)
        members = (self._member(info, _name(info, self.encoding)) for info in infos)
        self.members = _with_folders_told([m for m in members if not _is_litter(m.parts)])

    def drop_top_folder(self, name: str) -> None:
        """So that `photos.zip` does not unpack to `photos/photos`."""
        if all(m.parts[0] == name and (m.parts[1:] or m.kind == "folder") for m in self.members):
            self.members = [member._replace(parts=member.parts[1:]) for member in self.members]

    def extract(self, member: Member, file: BinaryIO) -> None:
        with self._reading():
            self._open = self._open or zipfile.ZipFile(self._source.path)
            with self._open.open(member.info) as packed:
                pour(packed, file, member.info.file_size, member.parts[-1])

    def close(self) -> None:
        if self._open:
            self._open.close()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
            raise refusals.damaged(self._source) from error

    def _member(self, info: zipfile.ZipInfo, name: str) -> Member:
        name = nfc(name).replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if ".." in parts or (parts and re.match(r"/|[A-Za-z]:/", name)):
            raise Refused(
                tr(
                    f"The archive would write outside its folder: {name}",
                    f"풀 폴더 밖에 파일을 쓰려는 압축 파일입니다: {name}",
                ),
                tr("Ask its sender for a new one.", "보낸 사람에게 다시 요청하세요."),
                location=self._source.name,
                rule_id="unzip.outside",
            )
        if len(parts) > MAX_DEPTH:
            raise _past_limit(self._source, tr(f"{MAX_DEPTH} levels", f"폴더 {MAX_DEPTH}단계"))
        if stat.S_ISLNK(info.external_attr >> 16):
            return Member(parts, "link", info)
        return Member(parts, "folder" if name.endswith("/") or _is_folder(info) else "file", info)


def _is_folder(info: zipfile.ZipInfo) -> bool:
    """Some packers mark a folder by its attributes alone, those of DOS or of Unix."""
    attributes = info.external_attr
    is_marked = attributes & stat.FILE_ATTRIBUTE_DIRECTORY or stat.S_ISDIR(attributes >> 16)
    return bool(is_marked) and not info.file_size


def _with_folders_told(members: list[Member]) -> list[Member]:
    """An empty member that others lie beneath is a folder, though nothing marks it as one."""
    above = {member.parts[:end] for member in members for end in range(1, len(member.parts))}
    return [
        m._replace(kind="folder")
        if m.kind == "file" and not m.info.file_size and m.parts in above
        else m
        for m in members
    ]


def _is_litter(parts: tuple[str, ...]) -> bool:
    return not parts or parts[0] == "__MACOSX" or parts[-1] == ".DS_Store"


def _stated_name(info: zipfile.ZipInfo) -> str:
    return _unicode_path(info) or (info.orig_filename if info.flag_bits & _UTF8_NAME else "")


def _name(info: zipfile.ZipInfo, encoding: str) -> str:
    return _stated_name(info) or info.orig_filename.encode("cp437").decode(encoding, "replace")


def _names_encoding(infos: list[zipfile.ZipInfo]) -> str:
    """A name that states no encoding is in its maker's, which all of them together show."""
    names = [info.orig_filename for info in infos if not _stated_name(info)]
    parts = {part for name in names for part in name.split("/") if not part.isascii()}
    if not parts:
        return "utf-8"
    import chardet

    sample = "\n".join(sorted(parts)).encode("cp437")
    found = chardet.detect(
        sample, include_encodings=_NAME_ENCODINGS, no_match_encoding="cp850", compat_names=False
    )
    return found["encoding"] or "cp850"


def _unicode_path(info: zipfile.ZipInfo) -> str:
    """Some packers add the name in UTF-8 as an extra field, after a version and a checksum."""
    extra = info.extra
    while len(extra) >= 4:
        tag, size = struct.unpack_from("<HH", extra)
        if tag == _UNICODE_PATH:
            return extra[9 : 4 + size].decode(errors="replace")
        extra = extra[4 + size :]
    return ""


def _check_limits(infos: list[zipfile.ZipInfo], source: Source) -> None:
    if len(infos) > MAX_MEMBERS:
        raise _past_limit(source, tr(f"{MAX_MEMBERS:,} files", f"파일 {MAX_MEMBERS:,}개"))
    # Members may overlap, so it is the archive's own size that counts.
    by_ratio = max(_RATIO_FROM_BYTES, MAX_RATIO * os.path.getsize(source.path))
    if sum(info.file_size for info in infos) > (most := min(by_ratio, MAX_UNPACKED_BYTES)):
        raise _past_limit(source, size_text(most))
    if any(info.flag_bits & _ENCRYPTED for info in infos):
        raise refusals.encrypted(source)
    # zipfile unpacks the other methods that it knows without a bound on memory.
    if any(info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for info in infos):
        method = tr("It is packed by a method that sayso lacks.", "지원하지 않는 압축 방식입니다.")
        raise _left_to_others(source, method, "input.unsupported")


def _past_limit(source: Source, limit: str) -> InputError:
    message = tr(f"It unpacks to more than {limit}.", f"풀면 한도({limit})를 넘습니다.")
    return _left_to_others(source, message, "input.too_large")


def _not_a_zip(source: Source) -> InputError:
    if source.name.lower().endswith(".zip"):
        return refusals.damaged(source)
    message = tr("This is not a zip.", "zip 파일이 아닙니다.")
    return _left_to_others(source, message, "input.unsupported")


def _left_to_others(source: Source, message: str, rule_id: str) -> InputError:
    remedy = tr("If you trust it, use another program.", "믿을 수 있다면 다른 프로그램으로 푸세요.")
    return InputError(message, remedy, location=source.name, rule_id=rule_id)
