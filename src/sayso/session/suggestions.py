"""What the terminal and the page offer while a person types."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sayso.commands.framework import registry
from sayso.commands.framework.fields import fields_of
from sayso.commands.framework.rehearsal import view_for
from sayso.commands.framework.words import quote
from sayso.contract.errors import SaysoError
from sayso.contract.language import Text
from sayso.session.session import Session
from sayso.workspace.names import folded, nfc
from sayso.workspace.paths import Paths

EXAMPLE_REQUESTS = (
    Text("what's in this folder?", "여기 뭐가 있어?"),
    Text("make a folder called Receipts", "영수증 폴더 만들어줘"),
    Text(
        "move the PDFs in Downloads older than a month to Archive",
        "다운로드에서 한 달 넘은 PDF를 보관 폴더로 옮겨줘",
    ),
    Text("sort Downloads into folders by kind", "다운로드 폴더를 종류별로 정리해줘"),
    Text("combine the Excel files in Orders into one", "Orders 폴더 엑셀 파일 하나로 합쳐줘"),
    Text("total 합계 by 항목 in 경비내역.xlsx", "경비내역 엑셀 항목별로 합계 내줘"),
    Text(
        "rename the files in Bills to 거래처_작성일자",
        "Bills 폴더 파일 이름을 거래처_작성일자로 바꿔줘",
    ),
    Text("mask the personal data in 참가자.xlsx", "참가자 엑셀에서 개인정보 가려줘"),
    Text("which documents mention 위약금?", "위약금 얘기가 나오는 문서 찾아줘"),
    Text("find duplicate files", "중복 파일 찾아줘"),
    Text("sort Downloads by kind every Friday", "매주 금요일마다 다운로드 폴더 종류별로 정리해줘"),
)


# The word being typed: from an open quote, or else from the last space.
_LAST_WORD = re.compile(r'(?:"[^"]*"\S*\s+|[^"\s]\S*\s+)*(.*)', re.DOTALL)


class Option(NamedTuple):
    text: str
    shown: str
    meaning: str


def completions(session: Session, before_cursor: str) -> tuple[str, list[Option]]:
    """The word being typed, and the commands, options or names that could replace it."""
    step = before_cursor.rpartition("&&")[2].lstrip()
    word = found[1] if (found := _LAST_WORD.match(step)) else ""
    return word, list(_options(session, step, word))


def _options(session: Session, step: str, word: str) -> Iterator[Option]:
    if word == step:
        for command in registry.offered_at(session.door):
            if command.name.startswith(word):
                yield Option(command.name + " ", command.name, str(command.summary))
    elif word.startswith("-"):
        for command in registry.family(step.split()[0]):
            for field in fields_of(command.arguments):
                if field.option.startswith(word) and not field.parameter.positional:
                    yield Option(field.option, field.option, str(field.parameter.help))
    for name in names_starting(session, word.replace('"', "")):
        yield Option(quote(name), name, "")


def names_starting(session: Session, typed: str, most: int = 200) -> list[str]:
    """The paths that complete `typed`. A folder ends in a slash."""
    folder, slash, start = typed.rpartition("/")
    view = view_for(session.bounds, session.door)
    try:
        place = Paths(view, session.situation.cwd).folder(folder + slash or ".")
        entries = view.children(place, hidden=start.startswith("."))
    except SaysoError:
        return []
    start = folded(start)
    return sorted(
        folder + slash + nfc(entry.name) + "/" * (entry.kind == "folder")
        for entry in entries
        if folded(entry.name).startswith(start)
    )[:most]
