from sayso.commands.common.speech import (
    CONFLICTS,
    NEW_FOLDER,
    PUTTING,
    RENAMING,
    TIDYING,
    transfer_steps,
)
from sayso.commands.framework.speech import Slot, Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="mv",
        is_everyday=True,
        command="mv",
        sample=Text("move {file} to {folder}", "{file} {folder} 폴더로 옮겨줘"),
        words=r"\bmv\b|\bmov(?:e|ing)|\btransfer|\brelocat|\bsend|\barchive (?:the|my|all|it|th[eo]se)"
        rf"|옮|이동|보내|보관[해하]|{PUTTING}|{RENAMING}|{TIDYING}",
        own_words=r"옮[겨기]|\bmoves?\b",
        also_said=("rename",),
        takes="things",
        slots=(NEW_FOLDER, Slot("new", "new_name")),
        options=CONFLICTS,
        finish=lambda draft: transfer_steps(draft, "mv"),
    ),
)
