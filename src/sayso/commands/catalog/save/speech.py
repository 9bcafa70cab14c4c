import re

from sayso.commands.framework.speech import Draft, NotYet, Unclear
from sayso.commands.framework.step import Step, parse_line
from sayso.contract.language import tr
from sayso.workspace.names import split_extension

_TYPES = {"xlsx": "엑셀|excel|xls|sheet|workbook|시트|표", "csv": "csv", "html": "html|웹|web|page"}


def finish(draft: Draft) -> list[Step]:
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
