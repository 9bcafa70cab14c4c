import re

from sayso.commands.common.personal_speech import with_kinds
from sayso.commands.framework.speech import Doubt, Draft
from sayso.commands.framework.step import Step

# What every mask does, so that asking for it adds nothing.
_ALWAYS_DONE = re.compile(
    r"(?:작성자|만든 ?사람|메모|댓글|주석|(?:발표자 ?)?노트|변경 ?(?:추적|내용|이력)"
    r"|뒷? ?자리|뒤|별표|처리|사본|복사본|원본|그대로|두고|지우고|없애고"
    r"|빼고|으?로|이?랑|하고|까지|[은는도만]"
    r"|\b(?:authors?|comments?|(?:speaker )?notes?|track(?:ed)? changes|asterisks?|stars?"
    r"|cop(?:y|ies)|keep(?:ing)?|originals?"
    r"|remov\w+|strip\w*|with(?:out)?|as|an?|and|the|too)\b|\W)+"
)


def finish(draft: Draft) -> list[Step]:
    for phrase in draft.request.all("fact", "how"):
        if _ALWAYS_DONE.fullmatch(phrase.text.lower()):
            draft.request = draft.request.swapped(phrase, None)
        elif phrase.role == "how":
            draft.doubts.append(Doubt("unsupported", phrase.text))
    with_kinds(draft)
    return [draft.step("mask")]
