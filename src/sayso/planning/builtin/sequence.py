"""Checks on where one step ends and the next begins. A remark taken for a step is asked about."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sayso.planning.builtin import cues
from sayso.planning.builtin.clause import SENTENCE_ENDS, Clause
from sayso.planning.builtin.labels import CHANGING, FILTER_ROLES

_COPIES = r"복[사제]|백업|사본|cop[yi]|duplicate|back ?up"
_ADDS = r"□ (?:도|too|as well)|\balso\b"


def misjoined(clauses: list[Clause]) -> Iterator[str]:
    """For a request that changes files: the words that may belong to another step."""
    actions = [clause for clause in clauses if clause.intent != "dont"]
    for earlier, clause in pairwise(actions):
        if earlier.intent == clause.intent == "mv" and clause.has_only("to"):
            yield clause.text  # nobody moves a thing twice
        if earlier.intent != clause.intent and clause.says(r"^□ (?:도|too)\."):
            yield clause.text  # one more for the step before
        if _is_a_remark(clause):
            yield clause.text
        if earlier.intent in CHANGING and (_only_narrows(clause) or _corrects(clause)):
            yield clause.text
    for clause in actions:
        if clause.intent in CHANGING:
            yield from _strays(clause)
        if clause.intent == "rm" and not clause.all("file", "it") and not _says_its_verb(clause):
            yield clause.text
    intents = {clause.intent for clause in actions}
    if "mv" in intents and intents.isdisjoint(("cp", "zip", "unzip")):
        yield from re.findall(cues.KEEPS_THE_ORIGINAL, clauses[0].spans[0].request.lower())


def _only_narrows(clause: Clause) -> bool:
    """ "Copy the photos. Oh, those that start with X" does not ask for a search."""
    is_a_search = clause.intent in ("find", "ls") and clause.all(*FILTER_ROLES)
    return bool(is_a_search or clause.intent == "grep") and not clause.says(cues.LOOKS)


def _is_a_remark(clause: Clause) -> bool:
    """A later step has a verb or a destination of its own, or says that it is one more."""
    if clause.intent not in ("rm", "cp") or clause.all("to", "new"):
        return False
    words = " ".join(span.text for span in clause.spans if span.role != "why").lower()
    has_a_verb = re.search(cues.REMOVES if clause.intent == "rm" else _COPIES, words)
    return not (has_a_verb or clause.says(f"{_ADDS}|^and "))


def _corrects(clause: Clause) -> bool:
    """ "Move it. No, copy it" is not two steps."""
    if re.match(rf"\W*(?:아 )?(?:{cues.CORRECTS}|(?:no|actually|or rather)\b)", clause.filler):
        return not clause.says(_ADDS)
    return bool(clause.all("wrong")) and not clause.all("file", "it")


def _says_its_verb(clause: Clause) -> bool:
    return re.search(cues.REMOVES, clause.text.lower()) is not None


def _strays(clause: Clause) -> Iterator[str]:
    """In "delete the logs. I need a.log", the file is not among what is to be deleted."""
    selecting = clause.all("in", "all", *(role for role in FILTER_ROLES if role != "except"))
    verb = cues.REMOVES if clause.intent == "rm" else cues.VERBS.get(clause.intent, "$^")
    for span in clause.all("file") if selecting and not clause.all("wrong") else ():
        *before, same = SENTENCE_ENDS.split(selecting[0].gap_to(span))
        if (
            before
            and not clause.says(_ADDS)
            and not re.search(verb, same + " " + SENTENCE_ENDS.split(span.after)[0])
        ):
            yield span.text
