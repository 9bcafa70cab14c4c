"""How the phrases of one clause stand to each other, and which of them are one."""

import re
from itertools import pairwise

from msgspec import structs

from sayso.commands.framework.request import Phrase, Request
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.quantities import range_in
from sayso.workspace.names import split_extension

TRANSFERS = ("mv", "cp")
_RUN_ON = ("old", "with", "text", "has", "if", "how", "older", "newer", "during", "top")


def gap(first: Phrase, second: Phrase) -> str | None:
    """What stands between two phrases, if they are near."""
    at = first.after.find(second.text.lower()[:8])
    return first.after[:at] if at >= 0 and second.before.endswith(first.after[:at]) else None


def pointing(request: Request) -> Request:
    """ "Those PDFs" are earlier results, and must never widen to all PDFs."""
    for at, (filler, kind) in enumerate(pairwise(request.phrases)):
        rest, _, word = filler.text.rpartition(" ")
        is_pointed_at = not filler.role and word.lower() == "those" and kind.role == "kind"
        if is_pointed_at and not request.all("it", "in"):
            said = (*[filler.saying(rest)] * bool(rest), filler.saying(word).as_role("it"))
            phrases = (*request.phrases[:at], *said, *request.phrases[at + 1 :])
            return structs.replace(request, phrases=phrases)
    return request


def starting_with_a_place(request: Request) -> Request:
    """A place that opens the line with "in" is where it all happens, a new folder too."""
    first, *others = request.all("in", "to") or [Phrase("", "")]
    goals = [phrase for phrase in others if phrase.role == "to"]
    if not goals or first.before.strip() not in ("in", "inside", "under"):
        return request
    is_new = lexicon.has("named_anew", f"{goals[0].before}□{goals[0].after}")
    if is_new and first.after.startswith(",") and not re.search("[>/]", goals[0].text):
        request = request.swapped(goals[0], goals[0].saying(f"{first.plain} > {goals[0].plain}"))
    return request.swapped(first, first.as_role("in"))


def joined(request: Request) -> Request:
    """A range is one phrase, and so are neighbours in a role that is not listed."""
    for first, second in pairwise(p for p in request.phrases if p.role):
        between = gap(first, second)
        if between is not None and _are_one(first, between, second, request.verb):
            start, end = request.phrases.index(first), request.phrases.index(second)
            text = first.text + between + second.text
            whole = structs.replace(
                first,
                role=first.role if first.role == "where" else second.role,
                text=text,
                after=second.after,
            )
            phrases = (*request.phrases[:start], whole, *request.phrases[end + 1 :])
            return joined(structs.replace(request, phrases=phrases))
    return request


def _are_one(first: Phrase, between: str, second: Phrase, verb: str) -> bool:
    text = first.text + between + second.text
    if (verb, first.role, between, second.role) == ("amend", "file", " ", "new"):
        return True
    if (first.role, between, second.role) == ("where", " ", "part") and second.text.istitle():
        return first.text.split()[-1].istitle()  # a name of two words
    if first.role == "older" and second.text == "overdue":
        return True
    is_cut_name = first.role in ("new", "in") and second.role == "new" and between == " "
    if is_cut_name and verb != "mkdir" and text.isascii() and split_extension(second.text)[1]:
        return not split_extension(first.text)[1] and first.before.endswith(
            ("to ", "in ", "as ", "make ")
        )
    if first.role == second.role == "to" and re.search(r" (?:in|inside|on|under)$", first.text):
        return True
    if first.role == second.role:
        is_cut_short = between == " " and text.isascii()
        runs_on = (between == " by " or is_cut_short) if first.role == "where" else between == " "
        is_unlisted = first.role in (*_RUN_ON, "where")
        is_cut = not between and first.text.endswith(("_", "-"))
        return is_cut or (is_unlisted and runs_on) or bool(range_in(text) or lexicon.pointer(text))
    is_a_start = first.role == "in" and re.search(r"\d", first.text) and between == "에서 "
    return bool(is_a_start and "까지" in second.text + second.after[:2] and range_in(text))


def nested(request: Request) -> Request:
    """A place that is said of the destination is part of it."""
    marked = [phrase for phrase in request.phrases if phrase.role]
    for at, (first, second) in enumerate(pairwise(marked)):
        roles, between = (first.role, second.role), gap(first, second) or ""
        is_inner = (at and lexicon.has("gap_to_inner", between)) or (
            first.role == "to" and between in (" named ", " called ")
        )
        if roles in (("in", "to"), ("to", "to")) and is_inner:
            outer, inner = first, second
        elif roles == ("to", "to") and lexicon.pointer(second.text) == "there":
            return request.swapped(second, None)
        elif roles in (("to", "in"), ("to", "to")) and lexicon.has("gap_to_outer", between):
            inner, outer = first, second
        else:
            continue
        return request.swapped(outer, None).swapped(
            inner, inner.saying(f"{outer.plain} > {inner.plain}")
        )
    return request
