"""The arguments of a selection, shared by every command that takes files."""

import os
from typing import Annotated, Literal

from msgspec import field, structs

from sayso.commands.framework.declaration import Arguments, arg
from sayso.workspace.names import nfc

RANKS = ("newest", "oldest", "largest", "smallest")


class Selection(Arguments, kw_only=True):
    """Without a filter, the things named. With one, named folders are places to look in."""

    paths: Annotated[
        list[str],
        arg(
            "Names or globs; with a filter, also folders to look in",
            "이름이나 패턴. 조건이 있으면 찾아볼 폴더",
            positional=True,
        ),
    ] = []
    name: Annotated[
        list[str],
        arg("Part of the name, or a glob such as IMG_*", "이름의 일부 또는 IMG_* 같은 패턴"),
    ] = []
    kind: Annotated[
        list[str],
        arg(
            "An extension, or documents, images, video, audio, archives, word, excel, slides",
            "확장자 또는 documents, images, video, audio, archives, word, excel, slides",
            "--ext",
        ),
    ] = []
    exclude: Annotated[
        list[str],
        arg(
            "Leave out these names, globs or folders",
            "뺄 이름, 패턴, 폴더",
            "--exclude",
            spares=True,
        ),
    ] = field(default=[], name="except")
    except_kind: Annotated[list[str], arg("Leave out these kinds", "뺄 종류", spares=True)] = []
    larger_than: Annotated[
        str, arg("Size, such as 10MB", "이보다 큰 것 (예: 10MB)", narrows=True)
    ] = ""
    smaller_than: Annotated[
        str, arg("Size, such as 1KB", "이보다 작은 것 (예: 1KB)", narrows=True)
    ] = ""
    older_than: Annotated[
        str,
        arg(
            "Changed before: 30d, 6mo, 1y or a date",
            "이전에 수정됨: 30d, 1y, 날짜",
            "--before",
            narrows=True,
        ),
    ] = ""
    newer_than: Annotated[
        str,
        arg(
            "Changed since: 7d, today or a date",
            "이후에 수정됨: 7d, today, 날짜",
            "--since",
            narrows=True,
        ),
    ] = ""
    dated: Annotated[
        str,
        arg(
            "The date for periods and newest or oldest: taken, downloaded, received or a label",
            "기간과 최근·오래된 순의 기준 날짜: taken, downloaded, received 또는 항목 이름",
            narrows=True,
        ),
    ] = "modified"
    empty: Annotated[bool | None, arg("Only what is empty", "빈 것만")] = None
    contains: Annotated[list[str], arg("Text inside the file", "내용에 이 글이 있는 것")] = []
    lacks: Annotated[list[str], arg("Text not inside the file", "내용에 이 글이 없는 것")] = []
    where: Annotated[
        str,
        arg(
            'A condition on facts, such as "Total > 500"',
            '파일 속 값의 조건 (예: "합계금액 > 500000")',
            narrows=True,
        ),
    ] = ""
    newest: Annotated[int, arg("Only the N newest", "가장 최근 N개", minimum=0, narrows=True)] = 0
    oldest: Annotated[int, arg("Only the N oldest", "가장 오래된 N개", minimum=0, narrows=True)] = 0
    largest: Annotated[int, arg("Only the N largest", "가장 큰 N개", minimum=0, narrows=True)] = 0
    smallest: Annotated[
        int, arg("Only the N smallest", "가장 작은 N개", minimum=0, narrows=True)
    ] = 0
    except_newest: Annotated[
        int, arg("All but the N newest", "가장 최근 N개는 뺌", minimum=0, narrows=True)
    ] = 0
    except_oldest: Annotated[
        int, arg("All but the N oldest", "가장 오래된 N개는 뺌", minimum=0, narrows=True)
    ] = 0
    except_largest: Annotated[
        int, arg("All but the N largest", "가장 큰 N개는 뺌", minimum=0, narrows=True)
    ] = 0
    except_smallest: Annotated[
        int, arg("All but the N smallest", "가장 작은 N개는 뺌", minimum=0, narrows=True)
    ] = 0
    type: Annotated[
        Literal["files", "folders", "all"] | None,
        arg("Files, folders or both", "파일, 폴더, 둘 다"),
    ] = None
    recursive: Annotated[bool | None, arg("Look in subfolders too", "하위 폴더까지", "-r")] = None
    hidden: Annotated[bool, arg("Include hidden files", "숨김 파일 포함")] = False
    omit: Annotated[
        list[str],
        arg(
            "Take exactly this path out of what is picked",
            "고른 것 가운데 이 경로만 뺌",
            spares=True,
        ),
    ] = []

    def __post_init__(self) -> None:
        # A slash tells a path from a name, and PowerShell completes `keep.txt` to `.\keep.txt`.
        self.exclude = [text.replace(os.sep, "/") for text in self.exclude]

    @property
    def filters(self) -> list[str]:
        """The conditions that are set."""
        return [name for name, unset in UNSET.items() if getattr(self, name) != unset]

    @property
    def other_date(self) -> str:
        """The fact that its conditions of time go by, unless that is the last change."""
        return "" if self.dated == "modified" else nfc(self.dated)


UNSET = {
    name: unset
    for name, unset in structs.asdict(Selection()).items()
    if name not in ("paths", "recursive", "hidden", "omit")
}


def option_of(condition: str) -> str:
    return "--" + condition.replace("exclude", "except").replace("_", "-")
