from sayso.commands.common.speech import REMOVING
from sayso.commands.framework.speech import Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="rm",
        is_everyday=True,
        command="rm",
        sample=Text("delete {file}", "{file} 지워줘"),
        words=REMOVING,
        own_words=r"지[워우]|삭제|\b(?:delet|remov)(?:e|es|ing)\b",
        also_said=("mv",),
        takes="things",
        removes=True,
    ),
)
