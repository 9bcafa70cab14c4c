"""Checks that do not trust the model. Whatever they find is asked about, never acted on."""

import re
from functools import cache

from sayso.planning.builtin.labels import CHANGING
from sayso.planning.builtin.scene import Scene
from sayso.planning.builtin.clause import Clause, Span, words_in
from sayso.planning.builtin.tagger import load

SURE_OF_CHANGE = 0.8
SURE_OF_READING = 0.55
_SURE_OF_ROLE = 0.55
_SURE_OF_FILLER = 0.7

_HARMLESS_ROLES = ("", "why", "wrong", "all", "it", "dirs")
_WONDERS = re.compile(
    r"면 어떻게|면 어찌|면 무슨|해도 (?:되나|될까|괜찮|돼\?)|[워겨꿔]도 (?:되나|될까|괜찮|돼\?)|할까 ?말까|[울길꿀]까 ?(?:말까|고민)"
    r"|what (?:if|happens|would|will)|is it (?:safe|ok)|should i\b|how (?:do|can|would) i\b"
)
_FORBIDS = re.compile(
    r"지[는도]? ?(?:마|말)|면 안|금지|\b(?:do ?n[o']?t|never|shouldn'?t|mustn'?t)\b(?! (?:need|want|mind|forget))"
)
_NEGATES = re.compile(
    r"빼고|제외|말고|아닌|않[은는]|없는|남기|남겨|\b(?:not|no|non|except|but|without|unless|other than|exclud\w+)\b|n't"
)
# An aside may say anything, but these words mean that it is no aside.
_NARROWS = re.compile(
    r"빼고|제외하|[것거건]만|파일만|\b(?:only (?:if|the|those|files)|except|unless|exclud\w+|skipping"
    r"|(?:older|newer|larger|bigger|smaller) than)\b"
)
_NEVER_FILLER = re.compile(
    r"\b(?:permission|owne[dr]|access|symlink|symbolic|link|inode|executable|readable|writable|unused"
    r"|unnecessary|useless|important|junk|old|large|big|small|huge|some|few|half|random|tomorrow|tonight"
    r"|later|daily|weekly|tar|gzip|depth|permanently|shred)s?\b"
    r"|권한|소유|필요 ?없는|쓸데|안 ?쓰는|중요한|오래된|옛날|(?<![가-힣])(?:큰|작은|몇)(?![가-힣])|절반|아무거나|대충|내일|나중|이따|매[일주달]|영구"
)
_REMOVES = re.compile(
    r"지[워우울운웠]|삭[제재]|샥제|없[애앨]|버[려리릴]|날[려리]|치[워우]|휴지통|제거|폐기|파기|비[워우]|딜리트|쓰레기통|정리"
    r"|\b(?:de?l|d[el]{2,3}[ea]?te?|r[em]{2,3}o?v|rm|trash|eras|wip|bin|rid|discard|toss|drop|purg|nuk|kill|clear|clean|dump"
    r"|junk|throw|unlink|destroy|scrap|ditch|chuck|gone|zap|empt|lose|can go|prun|eliminat|axe|recycle|dispos|blow)"
)


def wonders(clause: Clause) -> bool:
    """Whether a clause that would change files only asks about it, or forbids it."""
    words = _masked(clause)
    return clause.intent in CHANGING and bool(_WONDERS.search(words) or _FORBIDS.search(words))


def _masked(clause: Clause) -> str:
    start = clause.spans[0].start
    letters = list(clause.text.lower())
    for span in clause.spans:
        if span.role:
            letters[span.start - start : span.end - start] = "□" * (span.end - span.start)
    return "".join(letters)


def unplaced(scene: Scene, *, changes: bool) -> list[str]:
    """The words of the clause that its steps do not account for."""
    clause = scene.clause
    found = [
        span.text
        for span in clause.spans
        if span.start not in scene.used and span.role not in _HARMLESS_ROLES
    ]
    if clause.shares[clause.intent] < (SURE_OF_CHANGE if changes else SURE_OF_READING):
        found.append(clause.text)
    if not changes:
        return found
    words = _masked(clause)
    if clause.intent in ("rm", "dedupe") and not _REMOVES.search(clause.spans[0].request.lower()):
        found.append(clause.text)
    if not clause.all("except", "wrong", "flat"):
        found += _NEGATES.findall(words)
    found += _NEVER_FILLER.findall(words) + re.findall(r"\d+", words)
    for span in clause.spans:
        found += _span_doubts(scene, span)
    return found


def _span_doubts(scene: Scene, span: Span) -> list[str]:
    if span.role == "why":
        return (
            [span.text]
            if span.confidence < _SURE_OF_ROLE or _NARROWS.search(span.text.lower())
            else []
        )
    if span.role:
        return []
    strange = unfamiliar(span.text) + re.findall(
        r"\S+\.[a-z]{2,4}\b|[*/]\S+", span.text.replace("/dir", " ")
    )
    return strange or (
        [span.text] if span.confidence < _SURE_OF_FILLER and len(span.text) > 2 else []
    )


def unfamiliar(text: str) -> list[str]:
    """The words that no training sentence has as mere filler."""
    return [word for word in words_in(text) if not _is_familiar(word)]


@cache
def _korean_stems() -> frozenset[str]:
    return frozenset(word[:2] for word in load().familiar if not word.isascii())


def _is_familiar(word: str) -> bool:
    familiar = load().familiar
    if word in familiar:
        return True
    if not word.isascii():
        # Endings are without number, and a particle may be stuck to the front.
        stems = _korean_stems()
        return word[:2] in stems or any(
            word[:cut] in familiar and word[cut : cut + 2] in stems
            for cut in (1, 2)
            if len(word) > cut + 1
        )
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    stem = re.sub(r"(?:ing|ed|es|s|ly)$", "", word)
    return bool(familiar & {stem, stem + "e"}) or (
        len(word) > 3
        and process.extractOne(word, familiar, scorer=OSA.distance, score_cutoff=1) is not None
    )
