"""Kinds of file, by extension."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from sayso.contract.errors import UsageError
from sayso.contract.language import Text, tr
from sayso.workspace.names import split_extension


class FileKind(NamedTuple):
    label: Text
    extensions: frozenset[str]


def _kind(en: str, ko: str, extensions: str) -> FileKind:
    return FileKind(Text(en, ko), frozenset(extensions.split()))


_WORD = "doc docx docm dot dotx rtf odt pages"
_HANGUL = "hwp hwpx hwt"
_SHEETS = "xls xlsx xlsm xlsb ods numbers cell"
_SLIDES = "ppt pptx pptm pps ppsx odp key show"

KINDS = {
    "documents": _kind(
        "Documents", "문서", f"{_WORD} {_HANGUL} {_SHEETS} {_SLIDES} pdf txt md csv tsv epub drawio"
    ),
    "images": _kind(
        "Images",
        "사진",
        "jpg jpeg png gif bmp webp heic heif tif tiff svg ico avif dng cr2 nef arw",
    ),
    "video": _kind("Videos", "동영상", "mp4 mov avi mkv wmv webm m4v mpg mpeg flv 3gp"),
    "audio": _kind("Audio", "음악", "mp3 wav m4a aac flac ogg wma opus aiff"),
    "archives": _kind("Archives", "압축", "zip 7z rar tar gz tgz bz2 xz egg alz"),
    "installers": _kind("Installers", "설치 파일", "exe msi dmg pkg deb rpm apk appimage iso"),
    "code": _kind(
        "Code", "코드", "py js ts ejs java c cpp h cs go rs sh sql html css json xml yaml yml"
    ),
    "fonts": _kind("Fonts", "글꼴", "ttf otf ttc woff woff2"),
    "word": _kind("Word", "워드", _WORD),
    "hangul": _kind("Hangul", "한글", _HANGUL),
    "excel": _kind("Excel", "엑셀", _SHEETS),
    "spreadsheets": _kind("Spreadsheets", "스프레드시트", f"{_SHEETS} csv tsv"),
    "slides": _kind("Slides", "발표 자료", _SLIDES),
    "text": _kind("Text", "텍스트", "txt"),
    "temporary": _kind("Temporary", "임시", "tmp temp crdownload part"),
}
OTHER = Text("Other", "기타")
# Of the kinds that hold an extension, the last one here names it.
_LABELS = {
    extension: kind.label
    for kind in (
        *KINDS.values(),
        _kind("PDF", "PDF", "pdf"),
        FileKind(KINDS["excel"].label, KINDS["spreadsheets"].extensions),
        FileKind(KINDS["text"].label, frozenset({"txt", "md"})),
    )
    for extension in kind.extensions
}
_SYNONYMS = {
    "images": "photos pictures 이미지 그림",
    "video": "videos movies 영상",
    "audio": "music 오디오",
    "slides": "powerpoint presentations 파워포인트 발표자료",
}
_BY_WORD = {
    word: kind
    for name, kind in KINDS.items()
    for word in (name, kind.label.ko, *_SYNONYMS.get(name, "").split())
}
_PROPER = ("Word", "Hangul", "Excel")
_LONGEST_USUAL = 4  # letters of an extension
_SPELLINGS = {word: pair for pair in (("jpg", "jpeg"), ("tif", "tiff")) for word in pair}


def extension_of(name: str) -> str:
    """In lower case and without its dot. Empty for a name that has none."""
    return split_extension(name)[1][1:].lower()


def kind_label(name: str) -> Text:
    """The one kind that a file is sorted and counted under."""
    stem, _, extension = name.rpartition(".")
    return _LABELS.get(extension.lower(), OTHER) if stem else OTHER


def endings(kinds: list[str]) -> tuple[str, ...]:
    """The lower-case name endings for words such as `images`, `pdf`, `.JPG` or `pdf,docx`."""
    words = (part.strip().lower() for kind in kinds for part in kind.split(","))
    return tuple("." + extension for word in words for extension in _extensions(word))


def kind_in_words(word: str) -> str:
    """What goes before "files": `PDF`, `image`, `Excel`."""
    kind = _named(word.strip().lower())
    if kind is None:
        return word.strip().lstrip("*.").upper()
    en, ko = kind.label
    return tr(en if en in _PROPER else en.lower().removesuffix("s"), ko.removesuffix(" 파일"))


def _named(word: str) -> FileKind | None:
    spellings = (word, word + "s", word.removesuffix("s"))
    return next(filter(None, map(_BY_WORD.get, spellings)), None)


def _extensions(word: str) -> Iterable[str]:
    if kind := _named(word):
        return kind.extensions
    extension = word.lstrip("*.")
    if re.search(r"[\s;|/*?]", extension):  # several kinds, or a pattern
        raise _not_a_kind(
            word, tr("Put commas between kinds: pdf,docx", "종류는 쉼표로 구분하세요: pdf,docx")
        )
    if len(word) > _LONGEST_USUAL or not word.isascii():
        _check_not_a_slip(word)
    return _SPELLINGS.get(extension, [extension])


def _check_not_a_slip(word: str) -> None:
    """Taken for an extension, the slip in `--except-kind imagse` would spare nothing."""
    from difflib import get_close_matches

    near = get_close_matches(word, _BY_WORD, n=1, cutoff=0.8)
    if word[0] not in "*." and (near or not word.isascii()):
        known = ", ".join(near or KINDS)
        raise _not_a_kind(
            word,
            tr(
                f"Use {known}, or an extension with its dot.",
                f"점으로 시작하는 확장자나 다음을 쓰세요: {known}",
            ),
        )


def _not_a_kind(word: str, remedy: str) -> UsageError:
    return UsageError(tr(f"Not a kind of file: {word}", f"파일 종류가 아닙니다: {word}"), remedy)
