"""Which of several files with the same contents is the one to keep."""

import os
import re

from sayso import system
from sayso.workspace.entry import Entry
from sayso.workspace.names import nfc, split_path

_COPY_MARK = re.compile(r"\(\d{1,2}\)|(?<![a-z])copy(?![a-z])|사본", re.IGNORECASE)
# Whole words, so that Templates and 임시총회 are ordinary folders.
_SPARE_FOLDER = re.compile(
    r"(?<![a-z])(back[ _-]?ups?|bak|bkup|downloads?|te?mp|temporary|cache|copy|copies|old|trash)"
    r"(?![a-z])"
    r"|백업|다운로드|받은 ?파일|사본|휴지통|임시(폴더|파일|저장|보관|함)?(?![가-힣])",
    re.IGNORECASE,
)
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")


def original_first(group: list[Entry]) -> list[Entry]:
    """Outside backup, download and temporary folders; not named as a copy; then the first made."""
    shared = os.path.commonpath([split_path(entry.path)[0] for entry in group])

    def rank(entry: Entry) -> tuple[bool, bool, float, float, int, str]:
        folders = _CAMEL_HUMP.sub(" ", nfc(split_path(entry.path)[0][len(shared) :]))
        # A copy often keeps the time of its original, but is always born later.
        birth = (system.born(entry.origin) / 1e9 if entry.origin else 0) or float("inf")
        return (
            _SPARE_FOLDER.search(folders) is not None,
            _COPY_MARK.search(nfc(entry.name)) is not None,
            min(entry.modified, birth) // 60,
            birth,
            len(entry.path),
            entry.path,
        )

    return sorted(group, key=rank)
