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
    return [draft.step("zip")]
