"""A request's conditions as the filters of a selection, worked out for today."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import pairwise

from sayso.commands.facts.speech import fact_of
from sayso.commands.framework.request import AMOUNTS, Phrase, Request
from sayso.commands.framework.speech import Condition, Doubt, Values
from sayso.contract.language import tr
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.clauses import changes
from sayso.planning.builtin.phrases import gap
from sayso.planning.builtin.quantities import age_in, count_in, period_in, size_in
from sayso.planning.builtin.where import condition_in

_FLAGS: dict[str, Values] = {
    "deep": {"recursive": True},
    "flat": {"recursive": False},
    "hidden": {"hidden": True},
    "dirs": {"type": "folders"},
    "both": {"type": "all"},
}


def filters_of(request: Request) -> tuple[Values, list[Doubt]]:
    """A condition that cannot be honoured is a doubt. It is never dropped or widened."""
    values: Values = {}
    doubts = list(_alternatives(request))
    for phrase in request.phrases:
        found = _filter(phrase, request)
        if found is None or any(values.get(key, value) != value for key, value in found.items()):
            doubts.append(Doubt("unsupported", phrase.text))
        else:
            values |= found
    if texts := [phrase.plain for phrase in request.all("has")]:
        values["contains"] = texts
    conditions, unread = conditions_of(request)
    doubts += unread + [Doubt("unsupported", one.words) for one in conditions if not _label(one)]
    if tests := [of_files(one) for one in conditions if _label(one)]:
        values["where"] = " and ".join(tests)
    return values, doubts


def _label(condition: Condition) -> str:
    """That of the value which it is about. A text alone could be about anything."""
    broad = {"amount": tr("Amount", "금액"), "date": tr("Date", "날짜")}
    return fact_of(condition.subject) or broad.get(condition.kind, "")


def of_files(condition: Condition) -> str:
    """People leave out the `(주)` or `Ltd` of a name, so a text need only be in the value."""
    if condition.kind != "text":
        return condition.expression(_label(condition))
    test = " or ".join(f'mentions({{}}, "{one}")' for one in condition.values)
    test = f"not ({test})" if " not in " in condition.test else f"({test})"
    return condition._replace(test=test).expression(_label(condition))


def conditions_of(request: Request) -> tuple[list[Condition], list[Doubt]]:
    """Those on a value inside a row or a document, and a doubt for each that is not understood."""
    said = {p.text: _condition(p) for p in request.all("where")}
    doubts = [Doubt("unsupported", words) for words, found in said.items() if not found]
    for first, second in pairwise(request.all("where")):
        doubts += _either(first, second)
    return [found for found in said.values() if found], doubts


def _condition(phrase: Phrase) -> Condition | None:
    found = condition_in(phrase.text, date.today())
    return found.negated() if found and is_left_out(phrase) else found


def is_left_out(phrase: Phrase) -> bool:
    return lexicon.has("left_out", f"{phrase.before}□{phrase.after}")


def _filter(phrase: Phrase, request: Request) -> Values | None:
    words = phrase.text.lower()
    others = " ".join(other.text for other in request.all(*AMOUNTS))
    if phrase.role in ("bigger", "smaller"):
        size = size_in(words, others)
        return (
            {"larger_than" if phrase.role == "bigger" else "smaller_than": size} if size else None
        )
    if phrase.role in AMOUNTS:
        return _dated(phrase, _times(phrase.role, words, others))
    if phrase.role == "top":
        return _dated(phrase, _rank(phrase, request))
    if phrase.role == "empty":
        return {"empty": not re.search(r"\bno[nt]|n't|않|안 ?[비빈]", words)}
    return _FLAGS.get(phrase.role, {})


def _dated(phrase: Phrase, values: Values | None) -> Values | None:
    """With the date that it goes by, if that is not the last change."""
    said = lexicon.within("time", said_of_time(phrase))
    if values is None or said == "unknown":
        return None
    return values | ({"dated": said} if said in ("taken", "downloaded") else {})


def said_of_time(phrase: Phrase) -> str:
    """The phrase, with a verb just before it."""
    return " ".join([*re.findall(r"(\w+ed|made|taken|shot) $", phrase.before), phrase.text])


def _rank(phrase: Phrase, request: Request) -> Values | None:
    """ "The largest files" are a handful to look at, and too vague to change."""
    rank = lexicon.within("rank", phrase.text)
    near = [c for c in request.all("count") if 0 < len(gap(c, phrase) or gap(phrase, c) or "") < 16]
    near = [c for c in near if not lexicon.has("chosen_from", f"{c.before}□{c.after}")]
    count = next(filter(None, (count_in(other.text) for other in (*near, phrase))), None)
    if count is None and re.match(
        r"(?: \w+)? (?:files|ones|folders)| ?(?:파일|것|거)?들", phrase.after
    ):
        count = None if changes(request) else 10
        return {rank: count} if rank and count else None
    return {rank: count or 1} if rank else None


def _times(role: str, words: str, others: str) -> Values | None:
    if role != "during" and lexicon.has("at_an_age", words):
        return None
    if role != "during" and (age := age_in(words, others)):
        return {f"{role}_than": age}
    period = period_in(words, date.today())
    if period is None:
        is_recent = role == "during" and re.search("최근|동안|이내|안에|past|within|last", words)
        return {"newer_than": age} if is_recent and (age := age_in(words)) else None
    if role == "during":
        return {"newer_than": str(period.start), "older_than": str(period.end)}
    if role == "older":
        includes_it = re.search("까지|until|through|or (?:earlier|before)", words)
        return {"older_than": str(period.end if includes_it else period.start)}
    return {"newer_than": str(period.end if "after" in words else period.start)}


def _alternatives(request: Request) -> Iterator[Doubt]:
    """Filters all hold at once, so "or" between two sorts of them cannot be honoured."""
    marked = [phrase for phrase in request.phrases if phrase.role not in ("", "why")]
    for first, second in pairwise(marked):
        is_filter = {first.role, second.role} & {*AMOUNTS, "has", "empty", "file"}
        yield from _either(first, second) if is_filter else ()


def _either(first: Phrase, second: Phrase) -> list[Doubt]:
    between = gap(first, second) or ""
    is_a_choice = lexicon.has("either", first.text.rpartition(" ")[2] + between)
    return [Doubt("unsupported", f"{first.text}{between}{second.text}")] if is_a_choice else []
