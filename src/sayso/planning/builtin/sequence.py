"""Checks on where one step ends and the next begins. A remark taken for a step is asked about."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sayso.planning.builtin import cues
from sayso.planning.builtin.clause import SENTENCE_ENDS, Clause
from sayso.planning.builtin.labels import CHANGING, FILTER_ROLES

_ADDS = r"□ (?:도|too|as well)|\balso\b"


def misjoined(clauses: list[Clause]) -> Iterator[str]:
    """For a request that changes files: the words that may belong to another step."""
    actions = [clause for clause in clauses if clause.intent != "dont"]
    for earlier, clause in pairwise(actions):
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
    is_a_search = clause.intent in ("find", "grep", "ls") and clause.all(*FILTER_ROLES)
    return bool(is_a_search) and not clause.says(cues.LOOKS)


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
