import re

from sayso.commands.common.making_speech import TABLES
from sayso.commands.common.transfer_speech import with_extension
from sayso.commands.framework.request import Request
from sayso.commands.framework.speech import Draft, Finder, NotYet
from sayso.commands.framework.step import Step
from sayso.workspace.names import split_extension


def prepare(request: Request, _: Finder) -> Request:
    """Files that are bundled into a PDF or a table are combined; archived in a folder, moved."""
    if any(name.plain.endswith((".pdf", *TABLES)) for name in request.all("new")):
        return request.as_verb("combine")
    only_archives = request.says(r"\barchive □") and not re.search("zip|compress", request.text)
    return request.as_verb("mv") if only_archives and request.all("to") else request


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
