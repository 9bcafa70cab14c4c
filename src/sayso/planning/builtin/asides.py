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
    r"있어야|[두둬놔]야|놔[두둬]|남[겨기]|건드리|면 안 ?[돼되됩]|해당 ?없|만요?$"
    r"|\b(?:ones|stays?|spare|must(?: ?n[o']?t| not)|hands off|not (?:the|those))\b|\bonly$"
)
_DEPENDS = (
    r"(?:[시으되하나]|[끝지]나)면$|때까지|[되오나]는 ?대로$|기다려(?:$| ?[줘주봐])|무시해|보류|절대"
    r"|물어보고|(?:확인|허락|승인|결재)\S* ?(?:받고|후|뒤)|농담|장난(?!으로| 아니)"
    r"|pending|subject to|provided|assuming|(?:as|so) (?:long|soon) as(?! (?:possible|you can))"
    r"|kidding|joking|^ask|commands? to|no circumstances|no means|^never(?! again| want| prompt)"
    r"|^wait (?:for|until|till)|hold (?:off|on)|ignore (?:this|that|me)"
    r"|disagree|refused|not (?:just )?yet"
    r"|^(?:if|when|once|until|unless|after) (?!you (?:get|can|have|would|could|don)|possible|it'?s)"
)
# A reason is a sentence. These are the shapes of a condition, a time or a manner.
_NO_REASON = (
    r"(?:(?<![다지그나])만|마다|뒤에|후에?|다음에|고 나서|그때|[되하오나지리으시가주]면|[것거건]"
    r"|[을할될] ?때| 시|걸어서|잠가서|말고)요?$"
    r"|(?:[하있없되쓰]는|[된힌]|나온|끝난|나간)$|아직은? ?(?:말|안|아니)"
    r"|^(?:but |and )?(?:whose|where|whichever|each|every|just the|belonging|presuming|supposing"
    r"|contingent|should the|in the event|the (?:moment|minute)|(?:keep|preserv)ing(?! .*time))\b"
    r"|^without (?:the|me|being)\b|\b(?:until|till|not before|second thoughts?|ones only|ask me)\b"
)
_A_REASON = r"(?:[서요다음함임용]|니까|때문)$|^(?:i|we|it|they|for|because|since)\b"
_FILE_NAME = re.compile(r"[^\s,(]+\.[A-Za-z][A-Za-z0-9]{1,4}")


def names_in(scene: Scene, asides: list[Span]) -> Iterator[list[str]]:
    """For each file's name in the asides, the paths that have it."""
    for span in asides:
        for name in _FILE_NAME.findall(span.text):
            yield list(scene.names.containing(f"\0{folded(name)}\0"))


def is_more_than_an_aside(scene: Scene, span: Span) -> bool:
    words = span.text.lower().strip(" ,.!()[]")
    if re.search(_NARROWS, words) or (len(words.split()) < 4 and re.search(cues.A_MANNER, words)):
        return True
    if span.start not in scene.used and re.search(f"{_DEPENDS}|{_NO_REASON}", words):
        return True
    selects = scene.clause.all("all", *FILTER_ROLES) or not scene.clause.all("file", "it", "new")
    if not selects or scene.clause.all("except"):
        return False
    is_bracketed = span.text.startswith(("(", "[")) or span.before.endswith(("(", "["))
    if is_bracketed and not re.search(_A_REASON, words):
        return True
    is_afterwards = any(other.start < span.start for other in scene.clause.all("in", *FILTER_ROLES))
    return is_afterwards and bool(re.search(_SETS_APART, words) or any(names_in(scene, [span])))
