from sayso.commands.framework.speech import Option, Slot, Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="log",
        command="log",
        sample=Text("show sayso's log", "sayso 로그 보여줘"),
        words=r"\blogs?\b|로그",
        reads_as={"top": "", "kind": ""},
        slots=(Slot("count", "limit", "number"),),
        typed_only=("follow",),
        options=(
            Option(
                r"errors?|에러|오류",
                {"level": "error"},
                Text("show sayso's error log", "에러 로그 보여줘"),
            ),
            Option(
                r"warn\w*|경고", {"level": "warn"}, Text("show the warning log", "경고 로그 보여줘")
            ),
            Option(
                r"debug|디버그",
                {"level": "debug"},
                Text("show the debug log", "디버그 로그 보여줘"),
            ),
        ),
    ),
)
