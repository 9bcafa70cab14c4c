from sayso.commands.common.speech import LOOKING, PAGING, SORTING
from sayso.commands.framework.speech import Draft, Speech
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import Text


def _finish(draft: Draft) -> list[Step]:
    """`ls` takes one path. What is chosen by a condition is found, in that folder alone."""
    values = {key: value for key, value in draft.values.items() if (key, value) != ("type", "all")}
    paths = values.pop("paths")
    if len(paths) > 1 or values.keys() - {"hidden", "sort", "reverse"}:
        return [make_step("find", **{"recursive": False} | draft.values)]
    return [make_step("ls", path=paths[0], **values)]


SPEECH = (
    Speech(
        verb="ls",
        is_everyday=True,
        command="ls",
        sample=Text("what's in {folder}?", "{folder} 폴더에 뭐 있어?"),
        words=rf"list|\bls\b|files|목록|리스트|파일|{LOOKING}",
        takes="place",
        options=SORTING,
        finish=_finish,
        finished=("path", "hidden"),
        typed_only=PAGING,
    ),
)
