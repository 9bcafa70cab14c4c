import re

from sayso.commands.common.speech import (
    MAKING,
    with_extension,
)
from sayso.commands.framework.speech import Doubt, Draft, NotYet, Slot, Speech
from sayso.commands.framework.step import Step
from sayso.contract.language import Text

_WRITING = (
    r"\bwrite|\bsave|\bjot|\bnote (?:down|that)|작성|써|쓰고|적어|적고|메모[해하]|저장|기록[해하]"
)
_TEXT = Slot("text", "body", question=Text("What should it say?", "어떤 내용을 쓸까요?"))
_ITS_FILE = {"to": "file", "new": "file", "count": ""}


def _new_files(draft: Draft) -> list[Step]:
    """Writing in a file that is there adds to it."""
    place, kinds = draft.values.pop("place", ""), draft.request.all("kind")
    extension = next(
        (
            f".{p.plain.lstrip('*.').lower()}"
            for p in kinds
            if re.fullmatch(r"\W*(?i:md|csv|json|log)", p.plain)
        ),
        ".txt",
    )
    if any(re.search(r"엑셀|워드|한글|excel|word|ppt|pdf|xls|doc", p.text.lower()) for p in kinds):
        raise NotYet
    steps = []
    for name in draft.values.pop("names"):
        path = place.removeprefix("./") + with_extension(name, extension)
        exists = draft.paths.view.entry(draft.paths.resolve(path))
        adds = exists and "body" in draft.values and not draft.request.says(MAKING)
        steps.append(draft.step("write", path=path, **({"append": True} if adds else {})))
    return steps


def _added(draft: Draft) -> list[Step]:
    draft.doubts += [
        Doubt("unsupported", words)
        for words in re.findall(
            r"맨 ?[위앞]|첫 ?줄|\btop\b|beginning|prepend", draft.request.filler
        )
    ]
    return [draft.step("write")]


SPEECH = (
    Speech(
        verb="write",
        command="write",
        sample=Text(
            'make note.txt that says "Call Kim at 3"', '메모.txt 만들고 "3시 회의"라고 적어줘'
        ),
        words=f"{_WRITING}|{MAKING}",
        slots=(
            Slot(
                "new",
                "names",
                "names",
                Text("What should the file be called?", "파일 이름을 무엇으로 할까요?"),
            ),
            Slot("text", "body"),
            Slot("in", "place", "destination"),
            Slot("icon", "icon"),
        ),
        reads_as={"to": "in", "file": "new", "empty": "", "count": ""},
        finish=_new_files,
        finish_roles=("kind",),
        finished=("path", "instead_of"),
    ),
    Speech(
        verb="append",
        command="write",
        sample=Text('add "Order toner" to todo.txt', 'todo.txt에 "토너 주문" 추가해줘'),
        words=rf"\bappend|\badd\b|추가|덧붙|{_WRITING}",
        takes="each",
        slots=(_TEXT,),
        reads_as=_ITS_FILE,
        fixed={"append": True},
        finish=_added,
    ),
    Speech(
        verb="overwrite",
        command="write",
        sample=Text('overwrite todo.txt with "All done"', 'todo.txt 내용을 "끝"으로 덮어써줘'),
        words=r"overwrit|replac|rewrit|덮어|덮고|교체|대체|바꿔|바꾸|고쳐",
        also_said=("rm",),
        takes="each",
        removes=True,
        slots=(_TEXT,),
        reads_as=_ITS_FILE,
        fixed={"replace": True},
    ),
)
