"""Checks that do not trust the model. Whatever they find is asked about, never acted on."""

import re
from collections.abc import Iterator
from functools import cache

from sayso.planning.builtin.clause import Clause, Span, words_in
from sayso.planning.builtin.labels import CHANGING, FILTER_ROLES, NO_ACTION
from sayso.planning.builtin.scene import Scene
from sayso.planning.builtin.tagger import load

_SURE_OF_CHANGE = 0.8
_SURE_OF_READING = 0.55
_SURE_OF_SPAN = 0.5
_SURE_OF_FILLER = 0.8
_PARTICLE = re.compile("(?<=..)(?:[을를은는도랑와과]|하고|이랑)$")

# Mixing these up does no harm, as the spans decide what the step is.
_ALIKE = (
    {"ls", "find", "count", "tree", "du", "cat", "open", "grep"},
    {"write", "append"},
    {"mv", "rename"},
)
_FILE_WORDS = (
    r"파일|폴더|디렉|문서|여기|용량|크기|file|folder|dir|doc|here|space|size|disk|storage|/"
)
# These take no arguments, so only their own words show that they were meant.
_NEEDS_A_CUE = {
    "date": r"오늘|지금|현재|금일|날짜|며칠|몇 ?[시일월]|요일|시[간각]|date|time|day|clock|year|month",
    "uname": r"시스템|컴|운영|버전|기기|사양|커널|윈도|맥|os|pc|system|computer|machine|kernel|version|uname"
    r"|platform|windows|mac|linux|architecture|hardware|device|laptop",
}
_HARMLESS_ROLES = ("", "why", "wrong", "all", "it", "dirs")
_WONDERS = re.compile(
    r"면 (?:어떻게|어찌|무슨)|[해워겨꿔]도 (?:되나|될까|괜찮을|돼\?)|까 ?(?:말까|고민)"
    r"|what (?:if|happens|would|will)|is it (?:safe|ok)|should i\b|how (?:do|can|would) i\b"
)
_FORBIDS = re.compile(
    r"지[는도]? ?(?:마(?!지)|말[아라기자것])|면 안 ?[돼되됩](?!\S*\?|[나까])|금지"
    r"|\b(?:do ?n[o']?t|never|shouldn'?t|mustn'?t)\b(?! (?:need|want|mind|forget))"
)
_NEGATES = re.compile(
    r"빼고|제외|말고|아닌|않[은는]|없는|남기|남겨"
    r"|\b(?:not|no|non|except|but|without|unless|other than|exclud\w+|keep)\b|n't(?! (?:need|want))"
)
_SOME = re.compile(r"\b(?:one|some|any|half|first|last|few|most) of\b|일부|하나만|몇")
_TAKES_BACK = re.compile(
    r"아니|말고|아참|잠깐|잘못|대신|아 |sorry|i mean|\bno\b|not\b|wait|oops"
    r"|actually|rather|instead|scratch|make that|\ber\b"
)
_DENIED = re.compile(r"\b(?:not|instead of|rather than)(?: \w+){0,2} \W?$")
_CORRECTS = re.compile(
    r"(?<![가-힣])아니(?![가-힣])|아니다|sorry|i mean|\bwait\b|oops|scratch that"
)
# An aside may say anything, but these words mean that it is no aside.
_NARROWS = re.compile(
    r"빼고|제외하|[것거건]만|파일만|\b(?:only (?:if|the|those|files)|except|unless"
    r"|exclud\w+|skipping|(?:older|newer|larger|bigger|smaller) than)\b"
)
_NEVER_FILLER = re.compile(
    r"\b(?:permission|owne[dr]|access|symlink|symbolic|link|inode|executable|readable|writable"
    r"|unused|unnecessary|useless|important|old|large|big|small|huge|few|half|random|tomorrow"
    r"|tonight|later|daily|weekly|tar|gzip|depth|shred)s?\b|\d+"
    r"|권한|소유|필요 ?없는|쓸데|안 ?쓰는|중요한|오래된|옛날|(?<![가-힣])(?:큰|작은|몇)(?![가-힣])"
    r"|절반|아무거나|내일|나중|이따|매[일주달]"
)
_REMOVES = re.compile(
    r"지[워우울운웠]|삭[제재]|샥제|없[애앨]|버[려리릴]|날[려리]|치[워우]|휴지통|제거|폐기|파기|비[워우]"
    r"|딜리트|쓰레기통|정리|ㅅㅈ|\b(?:de?l|d[el]{2,3}[ea]?te?|r[em]{2,3}o?v|rm|trash|eras|wip|bin|rid"
    r"|discard|toss|drop|purg|nuk|kill|clear|clean|dump|junk|throw|unlink|destroy|scrap|ditch|chuck"
    r"|gone|zap|empt|lose|can go|prun|eliminat|axe|recycle|dispos|blow)"
)
# A verb of one of these in a clause about another means that a step went missing.
_VERBS = {
    ("rm", "dedupe", "rename", "replace", "overwrite", "restore", "undo", "purge", "clear"): (
        r"지[워우]|삭제|\b(?:delete|remove)\b"
    ),
    ("cp", "dedupe", "zip"): r"복사[하해한]|^back ?up|\bcopy (?:□|it|the)",
    ("zip", "unzip"): r"압축[하해]|\b(?:un)?zip (?:□|it|the|up)",
    ("mv", "cd", "organize", "rename", "rm", "doc2md", "undo", "restore"): r"옮[겨기]|\bmove\b",
}


def wonders(clause: Clause) -> bool:
    """Whether a clause that would change files only asks about it, or forbids it."""
    words = clause.filler
    return clause.intent in CHANGING and bool(_WONDERS.search(words) or _FORBIDS.search(words))


def unplaced(scene: Scene, *, changes: bool) -> Iterator[str]:
    """The words of the clause that its steps do not account for."""
    clause = scene.clause
    request = clause.spans[0].request.lower()
    for span in clause.spans:
        if span.start not in scene.used and span.role not in _HARMLESS_ROLES:
            yield span.text
    alike = next((group for group in _ALIKE if clause.intent in group), {clause.intent})
    sureness = sum(clause.shares[intent] for intent in alike)
    if clause.intent not in CHANGING and sum(clause.shares[intent] for intent in NO_ACTION) < 0.1:
        sureness += 0.2  # it is about files for sure, and looking does no harm
    if sureness < (_SURE_OF_CHANGE if clause.intent in CHANGING else _SURE_OF_READING):
        yield clause.text
    narrows = changes or clause.all(*FILTER_ROLES)
    if narrows and not clause.all("except", "wrong", "flat") and clause.intent != "dedupe":
        yield from (word for word in _NEGATES.findall(clause.filler) if word not in scene.accounted)
    if clause.intent in _NEEDS_A_CUE and not re.search(_NEEDS_A_CUE[clause.intent], request):
        yield clause.text
    elif clause.intent in ("find", "count", "du") and not _is_about_files(scene):
        yield clause.text
    if changes:
        yield from _wording_doubts(clause)
        for span in clause.spans:
            yield from _span_doubts(scene, span)


def _is_about_files(scene: Scene) -> bool:
    """People count, measure and look for many things that are not files."""
    clause = scene.clause
    named = any(scene.fit(span.plain) or "." in span.plain for span in clause.all("file", "in"))
    is_new = not (named or scene.referent.intent or clause.all("it", *FILTER_ROLES))
    return not is_new or bool(re.search(_FILE_WORDS, clause.text.lower()))


def _wording_doubts(clause: Clause) -> Iterator[str]:
    words, request = clause.filler, clause.spans[0].request.lower()
    if clause.intent in ("rm", "dedupe") and not _REMOVES.search(request):
        yield clause.text
    yield from (text for text in clause.texts("it", "all") if _SOME.search(text.lower()))
    yield from _NEVER_FILLER.findall(words)
    for span in clause.all("wrong"):
        # What is taken back is followed by a word that says so, or is denied outright.
        if not (_TAKES_BACK.search(span.text.lower() + span.after) or _DENIED.search(span.before)):
            yield span.text
    if not clause.all("wrong"):
        yield from _CORRECTS.findall(words.partition("□")[2].rpartition("□")[0])
    for intents, verbs in _VERBS.items():
        if clause.intent not in intents and not clause.all("wrong"):
            yield from (found[0].rstrip("□ ") for found in re.finditer(verbs, words))


def _span_doubts(scene: Scene, span: Span) -> list[str]:
    if span.confidence < _SURE_OF_SPAN and re.search(r"\w\w", span.text):
        return [span.text]
    if span.role == "why":
        return [span.text] if _NARROWS.search(span.text.lower()) else []
    if span.role:
        return []
    # Beside a file that is named outright, a strange word can narrow nothing, but may name another.
    narrows = scene.clause.all("all", *FILTER_ROLES) or span.confidence < _SURE_OF_FILLER
    strange = [word for word in words_in(span.text) if not _is_familiar(word)]
    names = re.findall(r"\S+\.[a-z]{2,4}\b|\*\S*", span.text)
    return names + [word for word in strange if narrows or scene.fit(_PARTICLE.sub("", word))]


@cache
def _korean_stems() -> frozenset[str]:
    return frozenset(word[:2] for word in load().familiar if not word.isascii())


def _is_familiar(word: str) -> bool:
    """Whether some training sentence has `word`, or nearly it, as mere filler."""
    familiar = load().familiar
    if word in familiar or len(word) == 1:
        return True
    if not word.isascii():
        # Endings are without number, and a particle may be stuck to the front.
        word = word.removeprefix("들")
        cuts = [0, *(cut for cut in (1, 2) if word[:cut] in familiar and len(word) > cut + 1)]
        return len(word) == 1 or any(word[cut : cut + 2] in _korean_stems() for cut in cuts)
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    stem = re.sub(r"(?:ing|ed|es|s|ly)$", "", word)
    return bool(familiar & {stem, stem + "e"}) or (
        len(word) > 3
        and bool(process.extractOne(word, familiar, scorer=OSA.distance, score_cutoff=1))
    )
