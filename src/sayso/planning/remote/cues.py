"""Which commands a request may need, going by its words. A miss costs one more call, no more."""

import re
from collections import Counter
from typing import Any

from sayso.commands.framework.declaration import Command
from sayso.workspace.names import folded

REMOVING = (
    r"\brm\b|remov|delet|eras|trash|\bbin\b|discard|\brid\b|throw|toss|wipe|purge|dedup"
    r"|지워|지우|지운|삭제|제거|없애|버려|버리|휴지통|날려"
)

# What people say, beyond the words of a command's own summary and tasks.
_CUES = {
    "cat": r"read|content|\bsays?\b|내용|읽|보여",
    "cd": r"\bgo\b|enter|navigate|switch|이동|들어가|가서|가줘|가자|상위",
    "cp": r"cop(y|ies)|back ?up|duplicate|복사|복제|백업|사본",
    "design-diff": r"compar|diff|비교|차이|달라|바뀐",
    "doc2md": r"markdown|\bmd\b|convert|마크다운|변환",
    "du": r"space|size|big|large|용량|크기|공간",
    "duplicates": r"duplicat|dedup|identical|중복|똑같",
    "exec": r"\brun\b|execut|script|\.ejs|실행|스크립트",
    "fieldcheck validate": r"check|validat|verif|검사|검증|점검",
    "find": r"find|search|where|how many|count|찾|검색|어디|몇",
    "grep": r"mention|contain|search|inside|언급|들어간|들어 ?있|포함|검색",
    "ls": r"list|show|what|목록|뭐|보여",
    "mkdir": r"(make|create|new).*(folder|director)|(폴더|디렉[토터]리).*(만들|생성)|새 폴더",
    "mv": r"mov(e|ing)|\bput\b|rename|옮|이동|넣어|이름",
    "office-replace": r"replac|substitut|치환|바꿔|바꾸|교체",
    "open": r"open|launch|열어|띄워",
    "organize": r"organi[sz]|tidy|sort|clean|정리|분류",
    "rename": r"renam|prefix|suffix|number|이름|파일명|번호|확장자",
    "rm": REMOVING + r"|clean|정리|치워",
    "trash restore": r"restor|recover|bring.*back|복원|복구|살려",
    "undo": r"undo|revert|되돌|취소|원래대로",
    "unzip": r"unzip|extract|unpack|풀어|풀고|해제",
    "write": r"writ|note|append|\badd\b|(make|create).*(file|\.txt)"
    r"|작성|써|적어|메모|추가|파일.*만들",
    "zip": r"\bzip|compress|\bpack|압축|묶어",
}
_EVERYDAY = ("cd", "mkdir", "ls", "cat", "write", "mv", "find")


def likely_commands(request: str, commands: list[Command[Any]]) -> list[Command[Any]]:
    """Those that the request hints at, best first, and then the everyday ones."""
    request = folded(request)
    said = _stems(request)
    described = {command.name: _stems(_description(command)) for command in commands}
    spread = Counter(stem for stems in described.values() for stem in stems)

    def score(command: Command[Any]) -> float:
        name = command.name
        named = re.search(rf"(?<![a-z.]){re.escape(name)}(?![a-z])", request)
        cued = name in _CUES and re.search(_CUES[name], request)
        shared = sum(1 / spread[stem] for stem in said & described[name] if spread[stem] <= 3)
        return 3 * bool(named or cued) + min(shared, 2) + 0.1 * (name in _EVERYDAY)

    return sorted(filter(score, commands), key=score, reverse=True)


def _description(command: Command[Any]) -> str:
    return folded(" ".join(part for text in (command.summary, *command.tasks) for part in text))


def _stems(text: str) -> set[str]:
    """The starts of words, which endings and particles leave alone."""
    return set(re.findall(r"\b(?:[a-z]{4,5}|[가-힣]{2})", text))
