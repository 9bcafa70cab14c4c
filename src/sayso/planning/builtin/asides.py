"""An aside may say anything, so a condition hides there best. These checks look for one."""

import re
from collections.abc import Iterator

from sayso.planning.builtin import cues
from sayso.planning.builtin.clause import Span
from sayso.planning.builtin.labels import FILTER_ROLES
from sayso.planning.builtin.scene import Scene
from sayso.workspace.names import folded

_NARROWS = (
    r"빼고|제외하|[것거건]만|파일만|한해|한하여|한정|짜리|\b(?:only (?:if|the|those|files)|except"
    r"|unless|exclud\w+|inode|permission|owned by|accessed|skipping"
    r"|(?:older|newer|larger|bigger|smaller) than)\b"
)
# Beside a condition or "all", these set some of the files apart.
_SETS_APART = (
    r"있어야|[두둬놔]야|놔[두둬]|남[겨기]|살[려리]|건드리|면 안 ?[돼되됩]|해당 ?없|만요?$"
    r"|\b(?:ones|stays?|spare|must(?: ?n[o']?t| not)|hands off|not (?:the|those))\b|\bonly$"
)
_WAITS = (
    r"[되하오나지리으시가주]면요?$|때까지|[되오나]는 ?대로$|기다려(?:$| ?[줘주봐])|물어보고"
    r"|(?:확인|허락|승인|결재)\S* ?(?:받고|후|뒤)"
    r"|(?:마다|뒤에|후에?|다음에|고 나서|그때|[을할될] ?때|퇴근 ?때|요일에?| 시)요?$"
    r"|pending|subject to|provided|assuming|(?:as|so) (?:long|soon) as(?! (?:possible|you can))"
    r"|^ask|\bask me\b|^wait (?:for|until|till)|\b(?:until|till|not before)\b"
    r"|^(?:but |and )?(?:presuming|supposing|contingent|should the|in the event"
    r"|the (?:moment|minute))\b"
    r"|^(?:if|when|once|unless|after) (?!you (?:get|can|have|would|could|don)|possible|it'?s)"
)
_WITHDRAWS = (
    r"무시해|보류|절대|농담|장난(?!으로| 아니)|^아[냐니]|^됐|생각 좀|생각해 ?보니|말고요?$"
    r"|[내제]가 (?:직접|할게)|하려다|말았어|모르겠어$|잘못 보[냈낸]|다른 창|아직은? ?(?:말|안|아니)"
    r"|kidding|joking|no circumstances|no means|^never(?! again| want| prompt)|hold (?:off|on)"
    r"|ignore (?:this|that|me)|disagree|refused|not (?:just )?yet|second thoughts?"
    r"|used to(?: \w+)?$|apparently|commands? to|not (?:cop|mov)"
)
# A reason is a sentence. These are the shapes of a condition or a manner.
_NO_REASON = (
    r"(?:(?<![다지그나])만|[것거건]|걸어서|잠가서)요?$|(?:[하있없되쓰]는|[된힌]|나온|끝난|나간)$"
    r"|^(?:but |and )?(?:whose|where|whichever|each|every|just the|belonging"
    r"|(?:keep|preserv)ing(?! .*time))\b"
    r"|^without (?:the|me|being)\b|ones only|(?:need to|must) (?:contain|be)\b"
)
_A_REASON = r"(?:[서요다음함임용]|니까|때문)$|^(?:i|we|it|they|for|because|since)\b"
_FILE_NAME = re.compile(r"[^\s,(]+\.[A-Za-z][A-Za-z0-9]{1,4}")


def names_in(scene: Scene, asides: list[Span]) -> Iterator[list[str]]:
    """For each file's name in the asides, the paths that have it."""
    for span in asides:
        for name in _FILE_NAME.findall(span.text):
            yield list(scene.names.called(folded(name)))


def is_more_than_an_aside(scene: Scene, span: Span) -> bool:
    words = span.text.lower().strip(" ,.!()[]")
    if re.search(_NARROWS, words) or (len(words.split()) < 4 and re.search(cues.A_MANNER, words)):
        return True
    if span.before.endswith((" or ", "거나 ")):
        return True
    if span.start not in scene.used and re.search(f"{_WAITS}|{_WITHDRAWS}|{_NO_REASON}", words):
        return True
    selects = scene.clause.all("all", *FILTER_ROLES) or not scene.clause.all("file", "it", "new")
    if not selects or scene.clause.all("except"):
        return False
    is_bracketed = span.text.startswith(("(", "[")) or span.before.endswith(("(", "["))
    if is_bracketed and not re.search(_A_REASON, words):
        return True
    is_afterwards = any(other.start < span.start for other in scene.clause.all("in", *FILTER_ROLES))
    return is_afterwards and bool(re.search(_SETS_APART, words) or any(names_in(scene, [span])))
