import re

from sayso.commands.framework.speech import Draft, Unclear
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import tr
from sayso.workspace.names import split_path

_UP = r"상위|\b(?:up|parent)\b"


def finish(draft: Draft) -> list[Step]:
    if "path" in draft.values:
        folder = draft.paths.resolve(draft.values["path"])
        if folder == split_path(draft.paths.cwd)[0] and re.search(_UP, draft.request.text):
            return [make_step("cd", path="..")]
    elif draft.request.says(r"나가|올라|뒤로|위로|\b(?:up|back|out|leave|exit)\b"):
        return [make_step("cd", path="..")]
    elif len(draft.results) == 1:
        [folder] = draft.results
        folder = folder if draft.paths.view.is_folder(folder) else split_path(folder)[0]
    else:
        raise Unclear(tr("Which folder should I go to?", "어느 폴더로 갈까요?"), "to")
    return [make_step("cd", path=draft.paths.view.bounds.show(folder))]
