from sayso.commands.framework.speech import Draft, Slot, Speech, Unclear
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import Text, tr
from sayso.workspace.names import split_path


def _finish(draft: Draft) -> list[Step]:
    if "path" in draft.values:
        folder = draft.paths.resolve(draft.values["path"])
    elif draft.request.says(r"나가|올라|뒤로|위로|\b(?:up|back|out|leave|exit)\b"):
        return [make_step("cd", path="..")]
    elif len(draft.results) == 1:
        [folder] = draft.results
        folder = folder if draft.paths.view.is_folder(folder) else split_path(folder)[0]
    else:
        raise Unclear(tr("Which folder should I go to?", "어느 폴더로 갈까요?"), "to")
    return [make_step("cd", path=draft.paths.view.bounds.show(folder))]


SPEECH = (
    Speech(
        verb="cd",
        command="cd",
        sample=Text("go to {folder}", "{folder} 폴더로 가줘"),
        words=r"\bgo\b|enter|navigate|switch|take me|\bup\b|back|이동|들어가|가[서줘자]|나가|올라|뒤로|상위",
        slots=(Slot("to", "path", "folder"),),
        reads_as={"in": "to", "file": "to", "count": ""},
        finish=_finish,
    ),
)
