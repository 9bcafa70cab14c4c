from sayso.commands.common.transfer_speech import with_extension
from sayso.commands.framework.speech import Draft, NotYet
from sayso.commands.framework.step import Step
from sayso.workspace.names import split_extension


def finish(draft: Draft) -> list[Step]:
    if name := draft.values.pop("archive", ""):
        if split_extension(name)[1].lower() not in ("", ".zip") or name.lower() in (
            "7z",
            "rar",
            "tar",
        ):
            raise NotYet
        draft.values["to"] = draft.values.get("to", "").removeprefix("./") + with_extension(
            name, ".zip"
        )
    chosen = draft.chosen() if draft.values.get("each") else []
    if len(chosen) == 1 and chosen[0].kind == "folder":  # each of one folder is each thing in it
        has_folders = any(e.kind == "folder" for e in draft.paths.view.children(chosen[0].path))
        draft.values["type"] = "folders" if has_folders else "files"
    return [draft.step("zip")]
