from sayso.commands.common.making_speech import format_of
from sayso.commands.facts.speech import template_of
from sayso.commands.framework.speech import Draft
from sayso.commands.framework.step import Step


def finish(draft: Draft) -> list[Step]:
    from sayso.commands.tables.speech import Columns

    values, facts = draft.values, draft.request.all("fact")
    values |= {"pdf": True} if format_of(draft, "pdf") else {}
    if facts or draft.conditions:
        columns = Columns(draft, {"paths": [values["table"]]})
        named = [phrase.saying(columns.named(phrase.plain)) for phrase in facts]
        values |= {"to": template_of(named, are_labels=False)} if named else {}
        values |= {"where": columns.condition()} if draft.conditions else {}
    return [draft.step("fill")]
