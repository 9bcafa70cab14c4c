from sayso.commands.common.speech import CONFLICTS, NEW_FOLDER
from sayso.commands.framework.speech import Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="unzip",
        command="unzip",
        sample=Text("unzip templates.zip", "templates.zip 압축 풀어줘"),
        words=r"\bunzip|\bextract|\bunpack|\bdecompress|풀어|풀고|풀기|해제",
        own_words=r"압축\S* ?(?:풀|해제)|\b(?:unzip|unpack|extract)\b",
        also_said=("zip",),
        takes="things",
        of_kind=(".zip",),
        slots=(NEW_FOLDER,),
        reads_as={"new": "to"},
        options=CONFLICTS,
        typed_only=("encoding",),
    ),
)
