from sayso.commands.framework.speech import Draft
from sayso.commands.framework.step import Step, make_step
from sayso.workspace.kinds import endings


def finish(draft: Draft) -> list[Step]:
    """`ls` takes one path. What is chosen by a condition is found, in that folder alone."""
    values = {key: value for key, value in draft.values.items() if (key, value) != ("type", "all")}
    paths = values.pop("paths")
    if len(paths) > 1 or values.keys() - {"hidden", "sort", "reverse"}:
        is_here = draft.request.all("in") or draft.chosen()
        return [make_step("find", **({"recursive": False} if is_here else {}) | draft.values)]
    entry = draft.paths.view.entry(draft.paths.resolve(paths[0], follow=True))
    if entry and entry.name.lower().endswith(endings(["documents"])) and entry.kind == "file":
        return [make_step("cat", path=paths[0])]
    return [make_step("ls", path=paths[0], **values)]
