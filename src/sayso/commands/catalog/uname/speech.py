from sayso.commands.framework.speech import Speech
from sayso.contract.language import Text

SPEECH = (
    Speech(
        verb="uname",
        command="uname",
        sample=Text("what system is this?", "시스템 정보 알려줘"),
        words=r"시스템|컴퓨터|운영|버전|사양|커널|\bos\b|system|computer|machine|kernel|platform",
        reads_as={"in": ""},
    ),
)
