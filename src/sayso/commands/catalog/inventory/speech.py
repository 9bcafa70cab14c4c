from sayso.commands.common.making_speech import format_of, settle_output
from sayso.commands.facts.speech import fact_of
from sayso.commands.framework.speech import Draft
from sayso.commands.framework.step import Step
from sayso.contract.language import tr


def finish(draft: Draft) -> list[Step]:
    values = draft.values
    if facts := [fact_of(phrase.plain) for phrase in draft.request.all("fact")]:
        values["columns"] = ",".join(dict.fromkeys(["name", *facts]))
    kind = format_of(draft, "csv", "xlsx")
    if kind or values.keys() & {"output", "folder"}:
        settle_output(draft, f".{kind or 'xlsx'}", tr("inventory", "목록"))
    return [draft.step("inventory")]
