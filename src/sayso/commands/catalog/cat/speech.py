from sayso.commands.framework.speech import Draft
from sayso.commands.framework.step import Step, make_step
from sayso.workspace.kinds import endings

_NO_TEXT = endings(["images", "video", "audio"])


def finish(draft: Draft) -> list[Step]:
    """What has no text to show is listed or opened."""
    path = draft.values["path"]
    if draft.paths.view.is_folder(draft.paths.resolve(path)) or path.lower().endswith(".zip"):
        return [make_step("ls", path=path)]
    return [make_step("open", path=path) if path.lower().endswith(_NO_TEXT) else draft.step("cat")]
