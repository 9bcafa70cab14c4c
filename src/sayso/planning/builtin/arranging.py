"""The clauses of a request taken together: whether to act at all, and which are one step."""

import re
from itertools import pairwise

from sayso.contract.language import has_hangul
from sayso.planning.builtin import cues
from sayso.planning.builtin.clause import Clause, Span
from sayso.planning.builtin.doubts import wonders
from sayso.planning.builtin.labels import CHANGING, FILTER_ROLES, NO_ACTION

_NO_VERB = r"(?:\W|[은는을를에의로으]|파일|폴더|들|다|and|the|to|into|in|files?|folder)*+"
_LIKEWISE = r"□ (?:파일)?도|마찬가지|똑같이|\b(?:same|too|as well|also|likewise|ditto)\b"
_SURE_OF_TALK = 0.8
_RETRACTS = re.compile(r"아니|됐|취소|그냥 ?[둬두놔]|never ?mind|forget|actually|wait|cancel|no,")
_KEEPS = (
    r"^\W*(?:and |but )?(?:keep|leave) (?:□|the orig)"
    r"|(?:□|원본) ?[은는] (?:그대로 |그 자리에 )?(?:놔|[두둬])"
)


def reason_not_to_act(clauses: list[Clause]) -> str | None:
    for clause in clauses[1:]:
        if clause.has_only() and clause.says(cues.KEEPS_THE_FOLDER):
            clause.become("chat")
        elif clause.says(_KEEPS) and clause.has_only("it", "file", "kind"):
            clause.become("dont")
    intents = [clause.intent for clause in clauses]
    if "whatif" in intents or any(map(wonders, clauses)):
        return "whatif" if "dont" not in intents else "dont"
    if "other" in intents or NO_ACTION.issuperset(intents):
        return "other" if "other" in intents else intents[0]
    last = clauses[-1]
    if last.intent in NO_ACTION and last.says("cancel|취소|없던"):
        return "dont"
    if last.intent in NO_ACTION and not last.all("file", "kind") and CHANGING & set(intents):
        may_stop_removal = "rm" in intents and not last.says(f"{_KEEPS}|{cues.KEEPS_THE_FOLDER}")
        return "dont" if may_stop_removal or _RETRACTS.search(last.text.lower()) else None
    return None


def arranged(clauses: list[Clause]) -> list[Clause]:
    """With small talk as an aside, and a step that was cut in two made whole again."""
    kept: list[Clause] = []
    for clause in (clause for clause in clauses if clause.intent != "chat"):
        last = kept[-1] if kept else None
        if (
            last
            and (last.intent, clause.intent) == ("find", "grep")
            and last.has_only("in", "deep")
        ):
            last.become("grep")
        if last and last.intent in CHANGING and (_only_leaves_out(clause) or _sends(last, clause)):
            last.spans += clause.spans
        elif last and last.intent == clause.intent and _is_half(last, clause):
            last.spans += clause.spans
            last.shares = max(last.shares, clause.shares, key=lambda shares: shares[clause.intent])
        elif not (last and last.intent == "exec" and re.search("결과|result|output", clause.text)):
            kept.append(clause)
    for talk in (clause for clause in clauses if clause.intent == "chat"):
        first, last_span = talk.spans[0], talk.spans[-1]
        # Talk that names a file may be a step that was missed.
        sureness = float(talk.has_only() and talk.shares["chat"] > _SURE_OF_TALK)
        aside = Span("why", first.start, last_span.end, sureness, first.request)
        host = next(clause for clause in kept if clause.intent != "dont")
        host.spans = sorted([*host.spans, aside], key=lambda span: span.start)
    _share_verbs(kept)
    _share_destinations(kept)
    return kept


def _share_verbs(clauses: list[Clause]) -> None:
    """ "Copy a to X and b to Y" says its verb once: first in English, last in Korean."""
    for first, second in pairwise(clauses):
        if {first.intent, second.intent} <= {"mv", "cp"}:
            bare, said = (first, second) if has_hangul(second.filler) else (second, first)
            if re.fullmatch(_NO_VERB, bare.filler):
                bare.intent, bare.shares = said.intent, dict(said.shares)


def _share_destinations(clauses: list[Clause]) -> None:
    """ "Copy a to X. Same for b" says where once."""
    for first, second in pairwise(clauses):
        if first.intent != second.intent or first.intent not in ("mv", "cp"):
            continue
        if not first.all("to", "new"):
            first.spans += second.all("to")
        elif not second.all("to", "new") and second.says(_LIKEWISE):
            second.spans[:0] = first.all("to")


def _only_leaves_out(clause: Clause) -> bool:
    """ "Remove a.txt. Leave b.txt alone" must never become "remove all but b.txt"."""
    return clause.intent != "dont" and bool(clause.all("except")) and clause.has_only("except")


def _sends(first: Clause, second: Clause) -> bool:
    """ "Make a copy and put it in Outbox" is one copy, under its own name."""
    is_a_bare_copy = first.intent == "cp" and not first.all("to", "new")
    return is_a_bare_copy and second.intent == "mv" and second.has_only("to", "it")


def _is_half(first: Clause, second: Clause) -> bool:
    if first.intent == "rm" and not first.all("file") and not first.says(cues.REMOVES):
        return not second.all("file")
    if first.intent in ("mv", "cp") and first.has_only("to"):
        return not second.all("to") or not first.all("to")
    if first.intent == "zip" and not first.all("new", "to") and second.says("together|같이|함께"):
        return True
    if first.intent == "diff":
        return len(first.all("file")) == 1
    lacks_destination = first.intent in ("mv", "cp") and not first.all("to", "new")
    if (
        first.all(*FILTER_ROLES)
        and second.all("kind")
        and len(second.all(*FILTER_ROLES)) > len(second.all("kind"))
    ):
        return False  # each has conditions of its own
    is_empty = first.has_only() or second.has_only()
    is_empty = is_empty or (first.intent == "grep" and not first.all("has"))
    return lacks_destination or (is_empty and first.intent not in ("undo", "redo", "cd"))
