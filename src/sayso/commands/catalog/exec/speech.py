from sayso.commands.framework.speech import Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="exec",
        command="exec",
        sample=Text("run hello.ejs", "hello.ejs 실행해줘"),
        words=r"\brun\b|\bexec|script|실행|돌려|스크립트",
        own_words=r"실행[해시]|\brun □",
        takes="each",
    ),
)
