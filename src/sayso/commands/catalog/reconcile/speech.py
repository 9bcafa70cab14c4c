from sayso.commands.common.making_speech import format_of, settle_output
from sayso.commands.common.table_files import is_table_file
from sayso.commands.framework.speech import Draft, Unclear
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import tr


def finish(draft: Draft) -> list[Step]:
    """Documents that are no tables are compared as documents."""
    values = draft.values
    files = [draft.paths.label(entry.path) for entry in draft.chosen()]
    if len(files) != 2:
        raise Unclear(tr("Which two should I compare?", "어느 두 개를 비교할까요?"), "file")
    if not all(map(is_table_file, files)):
        return [make_step("design-diff", files=files)]
    kind = format_of(draft, "csv", "xlsx")
    if kind or values.keys() & {"output", "folder"}:
        settle_output(draft, f".{kind or 'xlsx'}", tr("reconciled", "대조"))
    more = {"key": [values["key"]]} if "key" in values else {}
    more |= {key: values[key] for key in values.keys() & {"output"}}
    return [make_step("reconcile", first=files[0], second=files[1], **more)]
