from sayso.commands.common.making_speech import TABLES
from sayso.commands.framework.request import Request
from sayso.commands.framework.speech import Draft, Finder
from sayso.commands.framework.step import Step, make_step
from sayso.workspace.kinds import endings

_NO_TEXT = endings(["images", "video", "audio"])


def prepare(request: Request, finder: Finder) -> Request:
    """What someone did "in" some tables is asked of their rows."""
    names = request.all("file")
    is_inside = len(names) == 2 and names[1].before.endswith((" in ", " in the "))
    if is_inside and not finder.called(names[0].plain) and finder.called(names[1].plain, TABLES):
        return request.as_verb("total")
    return request


def finish(draft: Draft) -> list[Step]:
    """What has no text to show is listed or opened."""
    path = draft.values["path"]
    if draft.paths.view.is_folder(draft.paths.resolve(path)) or path.lower().endswith(".zip"):
        return [make_step("ls", path=path)]
    return [make_step("open", path=path) if path.lower().endswith(_NO_TEXT) else draft.step("cat")]
