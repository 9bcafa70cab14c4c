from sayso.commands.common.making_speech import format_of, is_one_each
from sayso.commands.framework.request import Request
from sayso.commands.framework.speech import Draft, Finder, NotYet, Unclear
from sayso.commands.framework.step import Step, parse_line
from sayso.contract.language import tr
from sayso.workspace.names import split_extension


def prepare(request: Request, _: Finder) -> Request:
    """To save each file in a format is to convert it."""
    return request.as_verb("convert") if is_one_each(request) and request.all("ext") else request


def finish(draft: Draft) -> list[Step]:
    """It saves what was shown last."""
    if not draft.last_line or parse_line(draft.last_line)[0].may_change_files:
        raise Unclear(
            tr("Ask for a list or a comparison first.", "저장할 목록이나 비교를 먼저 요청하세요.")
        )
    if draft.last_line.startswith("cat"):
        raise NotYet("convert")
    kind = format_of(draft, "csv", "xlsx", "html") or "xlsx"
    name = draft.values.pop("name", "")
    output = draft.values.pop("folder", "") + (
        name if not name or split_extension(name)[1] else f"{name}.{kind}"
    )
    return [
        draft.step("save", line=draft.last_line, output=output, **({} if name else {"as": kind}))
    ]
