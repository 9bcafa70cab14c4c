from sayso.commands.framework.speech import Slot, Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="learned",
        command="words list",
        sample=Text("what have you learned?", "기억하고 있는 단어 보여줘"),
        words=r"learn|remember|taught|words|배[운웠]|기억|학습|외[운우]|단어|가르",
    ),
    Speech(
        verb="forget",
        command="words forget",
        sample=Text("forget what 카톡 means", "카톡이라는 말은 잊어줘"),
        words=r"forget|unlearn|잊|기억",
        slots=(Slot("text", "word", question=Text("Which word?", "어느 말을 잊을까요?")),),
        reads_as={"file": "text", "in": "text", "part": "text"},
    ),
)
TYPED_ONLY = ("words learn",)  # an offer, after an answer has shown what a word means
