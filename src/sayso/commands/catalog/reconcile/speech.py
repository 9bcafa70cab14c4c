import re

from sayso.commands.common.making_speech import format_of, settle_output
from sayso.commands.common.table_files import is_table_file
from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.speech import Doubt, Draft, Finder, Unclear, Values
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import tr

_AS_A_KEY = r"\b(?:by|on|using|per) (?:the |their )?□|□(?:[을를]? ?기준|으?로|별| (?:열|칸|column))"


def prepare(request: Request, _: Finder) -> Request:
    """Only a column that is said to be gone by is the key. Others are what is asked about."""

    def read(phrase: Phrase) -> Phrase | None:
        if phrase.role not in ("by", "fact") or not (phrase.before or phrase.after):
            return phrase
        is_a_key = re.search(_AS_A_KEY, f"{phrase.before}□{phrase.after}")
        return phrase.as_role("by") if is_a_key else None

    return request.mapped(read)


def finish(draft: Draft) -> list[Step]:
    """Documents that are no tables are compared as documents."""
    from sayso.commands.tables.row_speech import condition_on_either
    from sayso.commands.tables.speech import Columns

    values = draft.values
    files = [draft.paths.label(entry.path) for entry in draft.chosen()]
    if len(files) != 2:
        raise Unclear(tr("Which two should I compare?", "어느 두 개를 비교할까요?"), "file")
    has_a_folder = sorted(entry.kind for entry in draft.chosen()) == ["file", "folder"]
    tables = list(filter(is_table_file, files))
    if len(tables) + has_a_folder != len(files):
        draft.doubts += [Doubt("unsupported", p.text) for p in draft.request.all("where", "except")]
        return [make_step("design-diff", files=files)]
    kind = format_of(draft, "csv", "xlsx")
    if kind or values.keys() & {"output", "folder"}:
        settle_output(draft, f".{kind or 'xlsx'}", tr("reconciled", "대조"))
    more: Values = {}
    if "key" in values:
        more["key"] = [Columns(draft, {"paths": tables[:1]}).named(values["key"])]
    draft.request = draft.request.mapped(
        lambda p: p if p.role in ("where", "except", "if") else None
    )
    if draft.request.phrases:
        more |= condition_on_either(draft, tables)
    more |= {key: values[key] for key in values.keys() & {"output"}}
    return [make_step("reconcile", first=files[0], second=files[1], **more)]
