from sayso.commands.framework.speech import Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="redo",
        command="redo",
        sample=Text("redo that", "취소한 거 다시 실행해줘"),
        words=r"\bredo|\bagain|다시|재실행",
        also_said=("exec", "rm", "mv"),
        typed_only=("plan", "force", "only"),
    ),
)
