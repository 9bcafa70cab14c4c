from sayso.commands.common.speech import PAGING
from sayso.commands.framework.speech import Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="history",
        command="history",
        sample=Text("what have I changed?", "지금까지 한 작업 보여줘"),
        words=r"histor|\bdid\b|done|chang|기록|내역|이력|했|한 ?[일거작]",
        reads_as={"in": "", "during": "", "top": "", "newer": ""},
        typed_only=PAGING,
    ),
)
