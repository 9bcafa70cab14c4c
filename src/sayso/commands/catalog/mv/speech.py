from sayso.commands.common.personal_speech import of_masked_files
from sayso.commands.common.transfer_speech import transfer_steps
from sayso.commands.framework.request import Request
from sayso.commands.framework.speech import Draft, Finder
from sayso.commands.framework.step import Step


def prepare(request: Request, finder: Finder) -> Request:
    return of_masked_files(request, finder)


def move(draft: Draft) -> list[Step]:
    """To move a folder's files into that very folder is to bring them up from its subfolders."""
    values = draft.values
    if [values.get("to", "").rstrip("/")] == values["paths"] and draft.request.all("deep", "all"):
        del values["to"]
        return [draft.step("flatten", type=None, recursive=None)]
    return transfer_steps(draft, "mv")
