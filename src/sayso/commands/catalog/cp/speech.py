from sayso.commands.common.speech import CONFLICTS, NEW_FOLDER, transfer_steps
from sayso.commands.framework.speech import Slot, Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="cp",
        is_everyday=True,
        command="cp",
        sample=Text("copy {file} to {folder}", "{file} {folder} 폴더에 복사해줘"),
        words=r"\bcp\b|\bcop(?:y|ies)|\bback\b.{0,20}\bup\b|\bbackup|\bduplicate\b|\bclone|복사|복제|복붙|백업|사본|카피",
        own_words=r"복사[하해한만]|복사\W*$|^back ?up|\bcop(?:y|ies) (?:□|it|the|to|file)",
        takes="things",
        slots=(NEW_FOLDER, Slot("new", "new_name")),
        options=CONFLICTS,
        finish=lambda draft: transfer_steps(draft, "cp"),
    ),
)
