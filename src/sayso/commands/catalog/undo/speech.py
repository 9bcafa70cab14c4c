import re
from itertools import islice

from sayso.commands.common.reversal import stands
from sayso.commands.common.speech import UNDOING, brought_back
from sayso.commands.framework.request import OBJECTS
from sayso.commands.framework.speech import Draft, Option, Slot, Speech
from sayso.commands.framework.step import Step
from sayso.contract.language import Text
from sayso.workspace import journal
from sayso.workspace.amounts import parse_moment

_THE_LOT = r"^(?!.*(?:방금|just|last))(?=.*(?:전부|모두|모든|싹|다 |everything|\ball\b|the lot))"


def _finish(draft: Draft) -> list[Step]:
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


SPEECH = (
    Speech(
        verb="undo",
        is_everyday=True,
        command="undo",
        sample=Text("undo that", "방금 거 취소"),
        words=rf"{UNDOING}|돌려|살려|복구|물러",
        also_said=("rm", "mv", "cp", "zip", "unzip", "rename", "exec"),
        slots=(Slot("count", "count", "number"),),
        reads_as={"top": ""},
        options=(
            Option(
                r"anyway|regardless|force|그래도|강제로|억지로",
                {"force": True},
                Text("undo it anyway", "그래도 되돌려줘"),
            ),
            Option(
                r"(?:plan|number|no\.) ?#|# ?번(?: 작업)?",
                {"plan": "#"},
                Text("undo plan 1", "1번 작업 되돌려줘"),
            ),
            Option(
                r"today|오늘", {}, Text("undo everything I did today", "오늘 한 거 전부 되돌려줘")
            ),
        ),
        finish=_finish,
        finish_roles=OBJECTS,
        finished=("only",),
    ),
)
