from sayso.commands.framework.speech import Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="pwd",
        command="pwd",
        sample=Text("where am I?", "지금 어느 폴더야?"),
        words=r"where|path|folder|director|location|어디|어느|경로|위치|폴더",
        reads_as={"in": ""},
    ),
)
