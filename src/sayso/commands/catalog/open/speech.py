from sayso.commands.framework.speech import Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="open",
        command="open",
        sample=Text("open {file} in its program", "{file} 프로그램으로 열어줘"),
        words=r"\bopen|\blaunch|열어|열고|열기|띄워|실행",
        takes="each",
        reads_as={"in": "file", "to": "file"},
        also_said=("exec", "convert"),
    ),
)
