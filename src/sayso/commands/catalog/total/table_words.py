"""Words that the tagger passed over, but that are the table's own: a column, or a cell's value."""

import re
from collections.abc import Iterator

from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.speech import Doubt, Draft, speeches
from sayso.commands.tables.speech import Columns, value_condition

_LONGEST = 3  # words of a name or a value
_PARTICLE = r"(?<=..)(?:에서|한테|에게|으로|마다|별로?|[이가은는을를만의에로])$"
_AROUND_A_VALUE = r"(?i)^(?:(?:only|just|for|the) )+|(?: ones| rows| only| ?[것거건]?만)+$"
_GROUPED = r"(?i)\b(?:each|every|per|by) $"
_SMALL_WORD = r"[a-z]{1,3}|none|open|\d+|."
_NEGATION = r"(?i)\bno[tn]?\b|n't|except|without|other than|빼|제외|말고|아닌"


def with_words_of_the_table(draft: Draft, columns: Columns) -> Request:
    """A sum that passes over a name is a wrong answer, so one that no cell has is a doubt."""
    request = draft.request
    for phrase in request.all("if"):
        if columns.holds(value := re.sub(_AROUND_A_VALUE, "", phrase.plain)):
            draft.conditions.append(value_condition(value))
            draft.borne_out.add(phrase.text)
    # A reason counts only where the question itself was taken for one.
    for phrase in request.all("", *() if request.all("by", "fact") else ["why"]):
        taken = 0
        for start, end, words in _runs(phrase.text):
            if start < taken or re.match(speeches()["total"].words, words.lower()):
                continue
            is_grouped = re.search(_GROUPED, phrase.text[:start]) or re.search(
                "마다|별", phrase.text[start + len(words) : end]
            )
            if columns.has(words) and (is_grouped or columns.is_of_amounts(words)):
                role = "by" if is_grouped else "fact"
                request = request if request.all(role) else request.plus(Phrase(role, words))
            elif phrase.role or re.fullmatch(_SMALL_WORD, words):
                continue
            elif columns.holds(words) and not re.search(_NEGATION, phrase.text):
                draft.conditions.append(value_condition(words))
            elif columns.holds(words) or _is_a_proper_name(
                words, phrase.before + phrase.text[:start], columns
            ):
                draft.doubts.append(Doubt("unknown", words))
            else:
                continue
            taken = end
    return request


def _runs(text: str) -> Iterator[tuple[int, int, str]]:
    """Each run of words, the longer first, with and without a particle or a possessive."""
    words = list(re.finditer(r"[\w&-]+", text))
    for at, first in enumerate(words):
        for last in reversed(words[at : at + _LONGEST]):
            run = text[first.start() : last.end()]
            for form in dict.fromkeys([run, re.sub(_PARTICLE, "", run)]):
                yield first.start(), last.end(), form


def _is_a_proper_name(words: str, before: str, columns: Columns) -> bool:
    is_inside_a_sentence = re.search(r"[a-z] $", before) and re.fullmatch("[A-Z][a-z]+", words)
    return bool(is_inside_a_sentence) and not columns.has(columns.named(words))
