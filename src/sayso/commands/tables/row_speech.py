"""The rows that a request is about. Any of its words may be what some cells hold."""

import re
from collections.abc import Iterator

from msgspec import structs

from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.speech import (
    Condition,
    Doubt,
    Draft,
    Finder,
    Unclear,
    Values,
    speeches,
)
from sayso.commands.tables.speech import Columns, value_condition
from sayso.documents.tables.model import fold

_MAY_BE_OF_ROWS = ("", "where", "if", "except", "fact", "by", "file", "part", "with")
_LONGEST = 3  # words of a value
_PARTICLE = r"(?<=..)(?:에서|한테|에게|으로|이?[랑나]|하고|[이가은는을를만의에로와과도])$"
_ENDING = r"(?<=..)(?:[한된인]|[자비료생])$|(?<=[a-z]{3})s$"
_IDLE = r"[a-z]{1,3}|only|just|none|ones|rows|with|that|\d+|.|사람|직원|내역|전체|전부|파일"
# In words that the tagger passed over, these mark one as a part of some cells.
_MARKED = r"에서|만|에 |한테|이?[랑나]|[은는]? ?빼"
_LISTED = r"(?:\S*(?:랑|와|과|하고|,) \S+?)*"
_LEFT_OUT = (
    rf"□{_LISTED}\S*?(?: (?:사람|직원|[것거건행줄])\S*)? ?(?:빼|제외|말고|아닌)"
    r"|\b(?:except|excluding|without|other than|apart from|but not|leav\w+ out)\b[^□.]{0,30}□"
)
_A_STATE = r"(?:un|over|out|non)\w{3,}|\w{3,}ed|open|late|paid|pending"
_DENIES = r"(?i)\bno[tn]?\b|n't|안 |않|없"


def as_words_of_rows(request: Request, finder: Finder) -> Request:
    """Beside a file that is there, a name that is no file's is about its rows."""
    names = request.all("file", "in", "part")
    strays = [name for name in names if is_no_file(name, finder)]
    is_beside_a_file = len(strays) < len(names)
    return request.mapped(lambda p: p.as_role("if") if p in strays and is_beside_a_file else p)


def is_no_file(name: Phrase, finder: Finder) -> bool:
    """A short word is a file's only if some name has it as it is spelled."""
    if name.paths or "." in name.plain or re.match(r" ?(?:폴더|folder)", name.after):
        return False
    found = finder.called(name.plain)
    is_short = (
        len(name.text) < 3 and name.text.isalpha() and not finder.called(name.plain, whole=True)
    )
    return not (any(name.text in path and name.text[1:] for path in found) if is_short else found)


def read_rows(draft: Draft, columns: Columns, files: list[str]) -> None:
    """Sets the conditions. A job that passes over one does the wrong rows, so none is dropped.

    `files` are the paths in play, whose words say nothing of rows.
    """
    parsed = {condition.words: condition for condition in draft.conditions}
    draft.conditions, named = [], fold(" ".join(files))
    draft.request = draft.request.mapped(lambda phrase: _uncut(phrase, draft, columns))
    for phrase in draft.request.phrases:
        said = parsed.get(phrase.text) if phrase.role == "where" else None
        if said and _stands_as_parsed(said, columns):
            draft.conditions.append(said)
        elif phrase.role in _MAY_BE_OF_ROWS or phrase.after.startswith(" 말고"):
            _read(phrase, draft, columns, named)


def condition_on_either(draft: Draft, tables: list[str]) -> Values:
    """`where`, as the first of `tables` that has the words means them."""
    request, conditions = draft.request, draft.conditions
    for table in tables:
        draft.request, draft.conditions = request, conditions
        columns = Columns(draft, {"paths": [table]})
        try:
            read_rows(draft, columns, tables)
            return {"where": columns.condition()} if draft.conditions else {}
        except Unclear:
            if table == tables[-1]:
                raise
    return {}


def _uncut(phrase: Phrase, draft: Draft, columns: Columns) -> Phrase:
    """With the rest of its last word, where the table has that word and the tagger cut it."""
    rest = re.match("[가-힣]*", phrase.after)
    if phrase.role not in ("fact", "if", "where") or not (rest and rest[0]):
        return phrase
    word = re.sub(_PARTICLE, "", phrase.text + rest[0])
    if len(word) <= len(phrase.text) or not (columns.has(word) or columns.holds(word)):
        return phrase
    draft.borne_out.add(phrase.text)
    return structs.replace(phrase, text=word, after=phrase.after[len(word) - len(phrase.text) :])


def _stands_as_parsed(said: Condition, columns: Columns) -> bool:
    """A period is about a column of dates, if there is one, before any that says `12월`."""
    if said.kind == "text":
        is_held = all(len(value) > 1 or columns.holds(value) for value in said.values)
        return bool(said.subject) and columns.has(columns.named(said.subject)) and is_held
    return said.kind != "date" or columns.has_dates or not columns.holds(said.words)


def _read(phrase: Phrase, draft: Draft, columns: Columns, named: str) -> None:
    is_a_column = phrase.role in ("fact", "by") and columns.is_one(phrase.plain)
    is_a_column &= phrase.role == "by" or not columns.yes_or_no(phrase.plain)
    if is_a_column or (phrase.paths and not phrase.text):
        return
    is_a_name = phrase.role in ("file", "part", "with")
    period = draft.condition_in(phrase.plain) if phrase.role in ("fact", "by", "except") else None
    if period and period.kind == "date" and _stands_as_parsed(period, columns):
        found = [period.negated() if _is_left_out(phrase, 0, len(phrase.plain)) else period]
    else:
        found = list(_values_in(phrase, draft, columns, named if is_a_name else ""))
    if found and phrase.role == "where" and not phrase.before:  # it opens a line
        found[0] = found[0]._replace(starts_anew=not phrase.after.startswith("도"))
    draft.conditions += found
    if found and phrase.role in ("fact", "by"):
        rest = [word for word in phrase.plain.split() if columns.is_of_amounts(word)]
        draft.request = draft.request.swapped(phrase, phrase.saying(rest[0]) if rest else None)
    if found and not re.search(_DENIES, phrase.text):
        draft.borne_out.add(phrase.text)
    elif found and not any(" not in " in condition.test for condition in found):
        draft.doubts.append(Doubt("unsupported", phrase.text.strip()))
    elif not found and phrase.role in ("where", "except", "if"):
        _not_in_any_cell(phrase, draft, columns)
    elif not found and is_a_name:
        draft.doubts += [Doubt("unknown", word) for word in _before_a_name(phrase, named)]


def _before_a_name(phrase: Phrase, named: str) -> list[str]:
    """What stands before a file's name, and may be a person who is in no row."""
    first, _, rest = phrase.plain.partition(" ")
    is_apart = rest and fold(rest) in named and fold(first) not in named
    return [first] if is_apart and re.fullmatch("[가-힣]{3}", first) else []


def _is_left_out(phrase: Phrase, start: int, end: int) -> bool:
    text = phrase.plain.lower()
    around = f"{phrase.before}{text[:start]}□{text[end:]}{phrase.after}"
    return phrase.role == "except" or bool(re.search(_LEFT_OUT, around))


def _not_in_any_cell(phrase: Phrase, draft: Draft, columns: Columns) -> None:
    """It may be the column that is asked about, that of a value beside it, or a word for a row."""
    words, request = re.sub(_PARTICLE, "", phrase.plain), draft.request
    is_one_word = " " not in words.removesuffix(" 점수")
    is_lower = re.fullmatch("[a-z' ]+", words) and phrase.before.endswith("the ")
    is_a_noun = is_lower and (words.endswith("s") or re.match(" (?:is|was|has)\\b", phrase.after))
    if (
        request.verb == "total"
        and phrase.role != "except"
        and is_one_word
        and columns.is_of_amounts(words)
    ):
        others = request if phrase.before else request.without("fact")  # a follow-up replaces them
        draft.request = others.swapped(phrase, Phrase("fact", words))
    elif not (
        (columns.has(words) and request.all("where", "if")[1:])
        or (is_a_noun and phrase.role == "if" and len(words.split()) < _LONGEST)
    ):
        if Doubt("unsupported", phrase.text) not in draft.doubts:
            raise columns.no_row_has(phrase.plain)
        return
    draft.borne_out.add(phrase.text)


def _values_in(phrase: Phrase, draft: Draft, columns: Columns, named: str) -> Iterator[Condition]:
    text, taken = phrase.plain, 0
    job = speeches()[draft.request.verb].words
    for start, end, words in runs_of_words(text):
        is_idle = re.fullmatch(_IDLE, words) or (not phrase.role and re.match(job, words.lower()))
        if start < taken or is_idle or fold(words) in named:
            continue
        before, after = phrase.before + text[:start], text[start + len(words) :] + phrase.after
        is_proper = re.fullmatch("[A-Z][a-z]+", words) and re.search("[a-z] $", before)
        describes = before.endswith("the ") and end == len(text) and after.startswith(" ")
        is_marked = bool(phrase.role or is_proper or describes or re.match(_MARKED, after))
        said = columns.yes_or_no(words) if is_marked else None
        if not (said or columns.has(words)) and columns.holds(words, partly=is_marked):
            said = value_condition(words)
        if said:
            yield said.negated() if _is_left_out(phrase, start, start + len(words)) else said
            taken = end
        elif not phrase.role and (is_proper or (describes and re.fullmatch(_A_STATE, words))):
            draft.doubts += [] if columns.is_one(words) else [Doubt("unknown", words)]


def runs_of_words(text: str) -> Iterator[tuple[int, int, str]]:
    """Each run, the longer first: as it is, without its particle, and without an ending."""
    words = list(re.finditer(r"[\w&-]+", text))
    for at, first in enumerate(words):
        for last in reversed(words[at : at + _LONGEST]):
            run = text[first.start() : last.end()]
            bare = re.sub(_PARTICLE, "", run)
            for form in dict.fromkeys([run, bare, re.sub(_ENDING, "", bare)]):
                yield first.start(), last.end(), form
