import re

from sayso.commands.framework.speech import Draft, NotYet, Slot, Speech, Unclear
from sayso.commands.framework.step import Step, parse_line
from sayso.contract.language import Text, tr
from sayso.workspace.names import split_extension

_TYPES = {"xlsx": "엑셀|excel|xls|sheet|workbook|시트|표", "csv": "csv", "html": "html|웹|web|page"}


def _finish(draft: Draft) -> list[Step]:
    """It saves what was shown last."""
    if not draft.last_line or parse_line(draft.last_line)[0].may_change_files:
        raise Unclear(
            tr("Ask for a list or a comparison first.", "저장할 목록이나 비교를 먼저 요청하세요.")
        )
    if draft.last_line.startswith("cat"):
        raise NotYet("convert")
    said = draft.values.pop("type", "excel").lower()
    kind = next((kind for kind, words in _TYPES.items() if re.search(words, said)), None)
    if kind is None:
        raise NotYet("convert")
    name = draft.values.pop("name", "")
    output = draft.values.pop("folder", "") + (
        name if not name or split_extension(name)[1] else f"{name}.{kind}"
    )
    return [
        draft.step("save", line=draft.last_line, output=output, **({} if name else {"as": kind}))
    ]


SPEECH = (
    Speech(
        verb="save",
        command="save",
        sample=Text("save that as an Excel file", "엑셀로 저장해줘"),
        words=r"\bsave|\bexport|저장|내보내|뽑아|만들어",
        also_said=("convert", "table", "split"),
        slots=(Slot("ext", "type"), Slot("new", "name"), Slot("to", "folder", "destination")),
        reads_as={"in": "to", "kind": "ext"},
        finish=_finish,
        finished=("line", "output", "as"),
    ),
)
