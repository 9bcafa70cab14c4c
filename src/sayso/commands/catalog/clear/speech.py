from sayso.commands.framework.speech import Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="clear",
        command="clear",
        sample=Text("clear the screen", "화면 지워줘"),
        words=r"화면|터미널|콘솔|클리어|screen|terminal|console|window|clear|cls",
    ),
)
