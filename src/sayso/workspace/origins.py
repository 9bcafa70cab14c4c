"""What came from the internet stays marked so, in its copies and in what is made from it.

Office blocks the macros of a marked file, and Windows warns before it runs one.
"""

import os
from collections.abc import Iterable

from sayso import system
from sayso.contract.errors import Refused
from sayso.contract.language import tr
from sayso.workspace.kinds import endings

# These can hold no macro, so they may go to a disk that keeps no marks, as most USB drives.
_INERT = endings("images video audio pdf txt md csv tsv json docx xlsx pptx".split())


def mark_from(sources: Iterable[str], so_far: bytes = b"") -> bytes:
    """The mark for a file that is made from `sources`, and from others with the mark `so_far`."""
    marks = set(map(system.origin_mark, sources)) if system.MARKS_ORIGINS else set()
    return system.mark_for_outputs({so_far, *marks} - {b""})


def needs_mark(name: str, mark: bytes) -> bool:
    """Whether a file of that name would come to be trusted without `mark`."""
    is_blocked = mark and system.mark_for_outputs({mark})
    return bool(is_blocked) and not name.lower().endswith(_INERT)


def put_mark(draft: str, mark: bytes, name: str) -> None:
    """Give `mark` to the file that is to be called `name`."""
    try:
        if mark:
            system.set_origin_mark(draft, mark)
    except OSError as error:
        if needs_mark(name, mark):
            raise would_be_trusted(os.path.basename(name)) from error


def would_be_trusted(shown: str) -> Refused:
    return Refused(
        tr(
            f"It came from the internet, and that disk would lose the block on its macros: {shown}",
            f"인터넷에서 받은 파일인데, 그 디스크에서는 매크로 차단이 풀립니다: {shown}",
        ),
        tr(
            "Choose another disk. If you trust the file, tick Unblock in its Properties first.",
            "다른 디스크를 고르세요. 믿을 수 있는 파일이면 속성에서 '차단 해제'를 먼저 체크하세요.",
        ),
        location=shown,
        rule_id="disk.origin",
    )
