"""Checks that do not trust the model. Whatever they find is asked about, never acted on."""

import re
from collections.abc import Iterator

from sayso.planning.builtin import cues
from sayso.planning.builtin.asides import is_more_than_an_aside
from sayso.planning.builtin.clause import Clause, Span, words_in
from sayso.planning.builtin.familiar import is_familiar
from sayso.planning.builtin.labels import (
    CHANGING,
    CLOSED_ROLES,
    FILTER_ROLES,
    IDLE_ROLES,
    NO_ACTION,
)
from sayso.planning.builtin.lists import unlisted
from sayso.planning.builtin.places import pointer
from sayso.planning.builtin.scene import Scene

_SURE_OF_CHANGE = 0.8
_SURE_OF_READING = 0.75
_SURE_OF_SPAN = 0.5
# No name in the workspace can bear these out, and a condition taken for one of them is lost.
_SURE_OF_ROLE = {"why": 0.85, "new": 0.65}
_CERTAIN = 0.97
_CONFIRMED = 0.25  # what a plain word, or being harmless, adds to an intent's share

# Mixing these up does no harm, as the spans decide what the step is.
_ALIKE = (
    {"ls", "find", "count", "tree", "du", "cat", "open", "grep"},
    {"write", "append"},
    {"mv", "rename"},
    {"undo", "restore"},
)
# "Keep one of each"; "no, take that back"; "메모 남겨줘".
_TAKE_NO = ("dedupe", "undo", "restore", "write", "append", "overwrite")
_PARSED_ROLES = ("older", "newer", "bigger", "smaller", "empty", "how", "aside")
_HARMLESS_ROLES = (*IDLE_ROLES, "all", "it", "dirs")


def wonders(clause: Clause) -> bool:
    """Whether a clause that would change files only asks or tells about it, or forbids it."""
    no_request = f"{cues.WONDERS}|{cues.FORBIDS}|{cues.TELLS}"
    return clause.intent in CHANGING and bool(re.search(no_request, clause.wording))


def unplaced(scene: Scene, *, changes: bool) -> Iterator[str]:
    """The words of the clause that its steps do not account for."""
    clause = scene.clause
    for span in clause.spans:
        if span.start not in scene.used and span.role not in _HARMLESS_ROLES:
            yield span.text
    if not _is_sure(clause) or not _is_about_files(scene):
        yield clause.text
    narrows = changes or clause.all(*FILTER_ROLES)
    if narrows and not clause.all("except", "wrong", "flat") and clause.intent not in _TAKE_NO:
        negations = re.findall(cues.NEGATES, clause.wording)
        yield from (word for word in negations if word not in scene.accounted)
    yield from re.findall(cues.COMPARES, clause.filler)
    if not re.search(cues.LEAVES_OUT, clause.spans[0].request.lower()):
        yield from (span.text for span in clause.all("except") if span.confidence < _CERTAIN)
    if changes:
        yield from () if scene.only_looks else _wording_doubts(clause)
        yield from unlisted(scene) if clause.intent in CHANGING else ()
        for span in clause.main_spans:
            yield from _span_doubts(scene, span)
    else:
        yield from _reading_doubts(clause)


def _is_sure(clause: Clause) -> bool:
    alike = next((group for group in _ALIKE if clause.intent in group), {clause.intent})
    share = sum(clause.shares[intent] for intent in alike)
    is_a_request = sum(clause.shares[intent] for intent in NO_ACTION) < 0.1
    if clause.intent not in CHANGING:
        return share + _CONFIRMED * is_a_request >= _SURE_OF_READING
    has_its_verb = clause.intent in cues.VERBS and clause.says(cues.VERBS[clause.intent])
    return share + _CONFIRMED * (is_a_request and has_its_verb) >= _SURE_OF_CHANGE


def _is_about_files(scene: Scene) -> bool:
    """People count, measure, look for and write many things that are not files."""
    clause = scene.clause
    request = clause.spans[0].request.lower()
    if clause.intent in cues.NEEDED:
        return re.search(cues.NEEDED[clause.intent], request) is not None
    if clause.intent not in ("find", "count", "du") or _has_file_conditions(clause):
        return True
    named = any(scene.fit(span.plain) for span in clause.all("file", "in"))
    return named or bool(scene.referent.intent or re.search(cues.ABOUT_FILES, request))


def _has_file_conditions(clause: Clause) -> bool:
    return any(span.role != "during" for span in clause.all("it", *FILTER_ROLES))


def _wording_doubts(clause: Clause) -> Iterator[str]:
    words = clause.wording
    yield from (
        text for text in clause.texts("it", "all") if re.search(cues.ONLY_SOME, text.lower())
    )
    if clause.intent == "rename":
        words = words.replace("from now on", "")
    explained = " ".join([*clause.texts("wrong"), str(len(clause.all("new")) or "")])  # "2 folders"
    yield from (word for word in re.findall(cues.NEVER_FILLER, words) if word not in explained)
    if not clause.all("file", "it", "new") and clause.intent not in ("undo", "redo", "restore"):
        yield from (found.strip("□ ") for found in re.findall(cues.AN_OPINION, clause.filler))
    if clause.all("wrong") and not clause.all("in", "file"):
        yield from re.findall("그 ?안|inside", clause.text)  # of the folder that was taken back
    if clause.has_only("except", "to") and not clause.says(r"파일|files"):
        yield from clause.texts("except")  # left out of what?
    if clause.intent not in ("cp", "dedupe", "doc2md") and clause.all("file"):
        yield from (found.strip("□ ") for found in re.findall(cues.ANOTHER_FILE, words))
    yield from (text for text in clause.texts("file") if re.search(r"'s$|^\([^)]*$", text))
    yield from (span.text for span in clause.all("new") if _is_no_name(span, clause))
    yield from (span.text for span in clause.all("in", "to") if _is_no_place(span))
    if clause.all("file") and not clause.all("to"):
        yield from (text for text in clause.texts("it") if re.search("cop|사본", text))
    yield from (span.text for span in clause.all("wrong") if not _is_taken_back(span, clause))
    if not clause.all("wrong"):
        yield from re.findall(cues.CORRECTS, words.partition("□")[2].rpartition("□")[0])
        for intent, verbs in cues.VERBS.items():
            is_the_copy_sent = (intent, clause.intent) == ("mv", "cp") and clause.says(
                "(?:떠|복사해)서"
            )
            if not is_the_copy_sent and clause.intent not in (
                intent,
                *cues.ALSO_SAID_FOR.get(intent, ()),
            ):
                yield from (found[0].rstrip("□ ") for found in re.finditer(verbs, words))


def _is_taken_back(span: Span, clause: Clause) -> bool:
    if re.search(cues.DENIES_WHAT_FOLLOWS, span.before):
        return True
    is_replaced = any(one.start > span.start for one in clause.spans if one.role not in IDLE_ROLES)
    is_left_open = not is_replaced and re.search(r"\d|\.\w", span.text)
    return not is_left_open and bool(re.search(cues.TAKES_BACK, span.text.lower() + span.after))


def _is_no_place(span: Span) -> bool:
    """ "From one folder to a target directory" names neither."""
    is_any = (
        span.before.endswith(" a ")
        and span.after.startswith(" directory")
        and not pointer(span.text)
    )
    return not span.is_quoted and bool(is_any or re.fullmatch(cues.NO_PLACE, span.text))


def _is_no_name(span: Span, clause: Clause) -> bool:
    """ "Make it read-only", "7z로 압축" and "서버로 복사" do not say what to call it."""
    is_sent = clause.intent in ("mv", "cp", "zip")
    is_cut = re.match(
        r"[게히한인](?![가-힣])| \([^)]*\)\W*$", span.after
    )  # 그럴듯하게; Camp (2025)
    no_name = cues.A_FORMAT_OR_MACHINE if is_sent else cues.A_MANNER
    return bool(is_cut or re.fullmatch(no_name, span.text.lower()))


def _span_doubts(scene: Scene, span: Span) -> list[str]:
    if span.confidence < _SURE_OF_ROLE.get(span.role, _SURE_OF_SPAN) and not _is_checked(span):
        return [span.text]
    if span.role == "why":
        return [span.text] * is_more_than_an_aside(scene, span)
    if span.role and span.role not in CLOSED_ROLES:
        return []
    words = words_in(re.sub(cues.MERE_COMMENT, "", span.text))
    strange = [word for word in words if not _is_known(scene, word, span.role)]
    if span.role:
        return [span.text] if strange else []
    return re.findall(r"\S+\.[a-z]{2,4}\b|\*\S*|\([^()]+ [^()]+\)", span.text) + strange


def _is_checked(span: Span) -> bool:
    """Whether its words have been read by a rule, so that the model's opinion is not needed."""
    if span.role == "wrong":
        return re.match(rf"\W*(?:아 )?(?:{cues.CORRECTS})", span.after) is not None
    if span.role in ("in", "to"):
        return pointer(span.plain) is not None
    if not span.role:
        return all(re.fullmatch(cues.GRAMMAR, word) for word in words_in(span.text))
    return span.role in _PARSED_ROLES or len(span.text) < 2


def _is_known(scene: Scene, word: str, role: str) -> bool:
    # `crate` is no slip for "create" where a file is called so.
    slips = not (word.isascii() and any(scene.names.containing(word)))
    return any(is_familiar(word, one, slips=slips) for one in {role, ""}) or bool(pointer(word))


def _reading_doubts(clause: Clause) -> Iterator[str]:
    """An answer that misses a condition misleads. One odd word is forgiven, as nothing changes."""
    for span in clause.all("", "why"):
        strange = [word for word in words_in(span.text) if not (span.role or is_familiar(word))]
        is_doubtful = len(strange) > (span.confidence >= _SURE_OF_SPAN)
        if is_doubtful or re.search(cues.NO_SEARCH_DOES, span.text.lower()):
            yield span.text
