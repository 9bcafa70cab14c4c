import re
from itertools import islice

from sayso.commands.catalog.undo.naming import plan_named
from sayso.commands.common.restore_speech import brought_back
from sayso.commands.framework.speech import Draft
from sayso.commands.framework.step import Step
from sayso.workspace import journal
from sayso.workspace.amounts import parse_moment
from sayso.workspace.standing import stands

_THE_LOT = (
    r"^(?!.*(?:방금|just|last))"
    r"(?=.*(?:전부|모두|모든|싹|(?<![가-힣])다 |everything|\ball\b|the lot))"
)


def finish(draft: Draft) -> list[Step]:
    """ "All of it" is all that was done here today."""
    count, request = draft.values.pop("count", None), draft.request
    if steps := brought_back(draft):
        return steps
    if (
        request.all("it")
        and len(draft.results) == 1
        and request.says(r"□ ?(?:파일)?만|only|just □")
    ):
        return [draft.step("undo", only=[draft.paths.label(draft.results[0])])]
    if not (count or "plan" in draft.values) and (named := plan_named(draft)):
        return [draft.step("undo", plan=named.id)]
    if not (count or re.search(_THE_LOT, request.text)):
        return [draft.step("undo")]
    top = draft.paths.view.bounds.root or draft.paths.cwd
    plans = journal.entries(
        "changes > 0 AND NOT is_undo AND time >= ?", 0 if count else parse_moment("today")
    )
    standing = (entry.id for entry in plans if entry.concerns(top) and stands(entry))
    return [draft.step("undo", plan=plan) for plan in islice(standing, count)] or [
        draft.step("undo")
    ]
