from sayso.commands.framework.speech import Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="date",
        command="date",
        sample=Text("what is today's date?", "오늘 며칠이야?"),
        words=r"날짜|며칠|몇 ?[시일월]|요일|시[간각]|date|time is|what time|day is|what day|clock|year",
        reads_as={"during": ""},
    ),
)
