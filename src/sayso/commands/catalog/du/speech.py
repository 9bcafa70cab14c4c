from sayso.commands.common.speech import PAGING
from sayso.commands.framework.speech import Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="du",
        is_everyday=True,
        command="du",
        sample=Text("what takes up the most space?", "용량 많이 차지하는 게 뭐야?"),
        words=r"space|size|big|large|heavy|room|storage|용량|크기|공간|메가|기가",
        takes="place",
        deep=True,
        # It lists what is inside, largest first.
        reads_as={"dirs": "", "both": "", "top": "", "count": "", "deep": "", "how": ""},
        typed_only=PAGING,
    ),
)
