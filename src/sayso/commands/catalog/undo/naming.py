"""The plan that words such as "the rename" or "지운 파일" mean, which need not be the last."""

import re

from sayso.commands.framework.speech import Draft
from sayso.contract.errors import Refused
from sayso.contract.language import tr
from sayso.workspace import journal
from sayso.workspace.names import split_path
from sayso.workspace.standing import stands

# Words for a job that was done, and the commands that do it.
_JOBS = {
    r"지[운웠워]|삭제|없[앤앴]|버[린렸]|\b(?:delet|remov|trashed|eras)": ("rm", "duplicates"),
    r"이름\S* ?(?:바[꾼꿨꾸꿔]|변경)|\brenam": ("rename", "mv"),
    r"옮[긴겼]|이동|\bmoved\b|(?:the|that|last) move\b": ("mv", "organize", "flatten"),
    r"복사|\bcopied|(?:the|that|last) copy": ("cp",),
    r"정리[한했]|\b(?:tidy|tidied|organi[sz])": ("organize", "mv", "flatten", "duplicates", "rm"),
    r"압축[한했]|\bzipp|(?:the|that|last) zip\b": ("zip", "shrink"),
    r"압축\S* ?(?:[푼풀]|해제)|\b(?:unzip|unpack)": ("unzip",),
    r"합[친쳤]|취합|병합|\b(?:merg|combin)": ("combine",),
    r"나[눈눴]|분할|\bsplit": ("split",),
    r"변환|\bconver[st]": ("convert", "doc2md"),
}
# In "잘못 옮겨 버렸어" nothing was thrown away, and "삭제해줘" asks for what is still to be done.
_NOT_A_JOB_DONE = r"(?<=[어아여겨해꿔쳐워]) ?버[린렸]|삭제 ?해 ?[줘주]|지워 ?[줘주]"


def plan_named(draft: Draft) -> journal.Entry | None:
    """The latest that did the job which is named. None if no job is, or it is the last plan's."""
    words = re.sub(_NOT_A_JOB_DONE, "", draft.request.filler)
    commands = {name for said, names in _JOBS.items() if re.search(said, words) for name in names}
    if not commands:
        return None
    top = draft.paths.view.bounds.root or draft.paths.cwd
    plans = (e for e in journal.entries() if not e.is_undo and e.concerns(top) and stands(e))
    later = 0
    for plan in plans:
        if _did(plan, commands):
            return plan if later else None
        later += 1
    if not later:
        return None
    raise Refused(
        tr(
            "Nothing of that kind is left to undo here. Nothing was changed.",
            "말씀하신 종류의 작업 중에는 되돌릴 것이 없습니다. 바뀐 것은 없습니다.",
        ),
        tr('Ask "what did I do?" to see the plans.', '"작업 기록 보여줘"라고 하면 볼 수 있습니다.'),
    )


def _did(plan: journal.Entry, commands: set[str]) -> bool:
    done = commands & journal.commands_of(journal.original(plan).id)
    if done != {"mv"} or {"rename", "organize"} <= commands:
        return bool(done)
    # `mv` both moves and renames.
    moves = [action for action in journal.done_actions(plan.id) if action.kind == "move"]
    part = 1 if "rename" in commands else 0
    return any(split_path(one.before)[part] != split_path(one.after)[part] for one in moves)
