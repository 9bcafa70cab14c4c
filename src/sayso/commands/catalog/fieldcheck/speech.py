from sayso.commands.framework.speech import Draft
from sayso.commands.framework.step import Step
from sayso.contract.language import tr
from sayso.workspace.names import split_extension


def finish(draft: Draft) -> list[Step]:
    values = draft.values
    if values.pop("mark", False):
        values["annotate"] = split_extension(values["data"])[0] + tr("_checked.xlsx", "_검사.xlsx")
    return [draft.step("fieldcheck validate")]
