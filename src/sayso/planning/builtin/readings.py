"""The few likeliest ways to read a line. The workspace's own names say where a name ends."""

import re
from collections.abc import Iterator

from sayso.commands.facts.speech import TEMPLATE
from sayso.commands.framework.request import IDLE, Phrase, Request
from sayso.commands.framework.speech import speeches
from sayso.planning.builtin import lexicon, tagger
from sayso.planning.builtin.clauses import FOLLOWING, NO_ACTION
from sayso.planning.builtin.decoding import Clause, Stretch, decode
from sayso.planning.builtin.index import Names, squashed
from sayso.workspace.names import nfc, split_extension

_QUOTED = re.compile(r'"([^"]+)"|“([^”]+)”|‘([^’]+)’|(?<![A-Za-z])\'([^\']+)\'(?![A-Za-z])')
_PATTERN_OR_PATH = re.compile(r"%\w+%|(?<![^\s(])[\w.~*?/\[\]-]*[\w*/\]~](?![^\s,.)])", re.ASCII)
_EDGES = re.compile(r"[A-Za-z0-9]+|\S")
_LONGEST_NAME = 80
_NAMING = ("file", "in", "to", "part", "except", "kind")
_SURE = 0.9
_POSSIBLE = 0.05


def tidy(line: str) -> str:
    """Composed and single-spaced but in quotes, with "dot csv" as `.csv`."""
    spoken = rf"""("[^"]*"|'[^']*')|{lexicon.cue("spoken_dot").pattern}|[ \t]+"""
    return re.sub(
        spoken, lambda found: found[1] or (f".{found[2]}" if found[2] else " "), nfc(line)
    )


def has_shell_syntax(line: str) -> bool:
    return lexicon.has("shell_syntax", _QUOTED.sub("", line))


def known_names(line: str, names: Names) -> list[Stretch]:
    """Where `line` has the whole name of something, however it is spaced. The longest win."""
    edges = [found.span() for found in _EDGES.finditer(line)]
    found = []
    for number, (start, _) in enumerate(edges):
        for _, end in edges[number:] if not line[start - 1 : start + 1].isalnum() else ():
            if end - start > _LONGEST_NAME:
                break
            name = squashed(line[start:end])
            if len(name) > 1 and name in names.whole and _is_trimmed(line[start:end]):
                found.append((start, end))
    return _apart(sorted(found, key=lambda stretch: stretch[0] - stretch[1]))


def _is_trimmed(text: str) -> bool:
    """Signs count for nothing in a name, but those around it are the sentence's."""
    is_closed = all(text.count(a) == text.count(b) for a, b in ("()", "[]"))
    return is_closed and re.fullmatch(r"[\w(\[~][^,\"]*[\w)\]]", text) is not None


def _apart(stretches: list[Stretch]) -> list[Stretch]:
    kept: list[Stretch] = []
    for one in stretches:
        kept += [] if any(_overlap(one, other) for other in kept) else [one]
    return kept


def _overlap(one: Stretch, other: Stretch) -> bool:
    return other[0] < one[1] and one[0] < other[1]


def readings(line: str, names: Names) -> Iterator[list[Request]]:
    """The likeliest first. No later one takes for filler what the first takes for a condition."""
    scores, known = tagger.scores(line), known_names(line, names)
    quoted = [found.span(found.lastindex or 0) for found in _QUOTED.finditer(line)]
    paths = _PATTERN_OR_PATH.finditer(line)
    patterns = [found.span() for found in paths if re.search(r"[*%]|^[.~]*/\w", found[0])]
    files = [(start, end) for start, end in known if split_extension(line[start:end])[1]]
    on_drives = [found.span() for found in lexicon.cue("on_a_drive").finditer(line.lower())]
    templates = [found.span() for found in TEMPLATE.finditer(line)]
    made = [found.span(found.lastindex or 0) for found in lexicon.cue("new_file").finditer(line)]
    certain = _apart([*quoted, *templates, *patterns, *on_drives, *files, *made])
    best = first = decode(line, scores, certain)
    split = {name: parts for name in known if (parts := _parts(name, first))}
    broken = (name for name in split if _is_broken(line, name, split[name], names))
    whole = _apart([*certain, *broken])
    if whole != certain:
        best = decode(line, scores, whole)
    yield [_unlisted(request, names) for request in _requests(best)]
    if whole != certain:
        yield _requests(first)
    if (joined := _apart([*certain, *split])) != whole:
        yield _requests(decode(line, scores, joined))
    phrases = [pair for clause in best for pair in clause.phrases.items()]
    if unmarked := [n for n in known if all(not p.role for at, p in phrases if _overlap(at, n))]:
        yield _requests(decode(line, scores, _apart([*whole, *unmarked])))
    for stretch, phrase in sorted(phrases, key=lambda pair: pair[1].sureness)[:3]:
        if phrase.sureness < _SURE and phrase.role not in (*IDLE, "if", "except"):
            yield _requests(decode(line, scores, whole, (stretch, phrase.role)))
    if (named := [_conditions_as_names(one, names) for one in _requests(best)]) != _requests(best):
        yield named
    for clause in best:
        verb, share = [*clause.verbs.items()][1]
        if share > _POSSIBLE and verb in speeches() and not speeches()[verb].removes:
            yield [_request(one, verb if one is clause else "") for one in best]


def _conditions_as_names(request: Request, names: Names) -> Request:
    """In "the signed NDA", what sounds like a condition may be a word of the file's name."""
    is_named = request.all("file", "part") or request.verb in FOLLOWING
    said = [
        p
        for p in request.all("if", "during", "empty")
        if (len(p.text) > 1 and is_named and any(names.containing(squashed(p.text))))
        or (" " in p.text and squashed(p.text) in names.whole)
    ]
    return request.mapped(lambda p: Phrase("part", p.text, p.before, p.after) if p in said else p)


def _parts(name: Stretch, clauses: list[Clause]) -> dict[Stretch, str]:
    """The roles of the phrases that share a name between them, if any is that of a name."""
    phrases = (pair for clause in clauses for pair in clause.phrases.items())
    parts = {stretch: phrase.role for stretch, phrase in phrases if _overlap(stretch, name)}
    return parts if len(parts) > 1 and any(role in _NAMING for role in parts.values()) else {}


def _is_broken(line: str, name: Stretch, parts: dict[Stretch, str], names: Names) -> bool:
    """Two phrases may each be a word of a name. But none ends inside a word, or leaves one out,
    or is a folder by half of its name."""
    cuts = [start for start, _ in parts if start > name[0]]
    places = [squashed(line[start:end]) for (start, end), role in parts.items() if role == "in"]
    return (
        "" in parts.values()
        or any(line[cut - 1] != " " for cut in cuts)
        or any(place not in names.whole for place in places)
    )


def _unlisted(request: Request, names: Names) -> Request:
    """A phrase that is no name, but a list of whole names, is each of them."""

    def listed(phrase: Phrase) -> list[Phrase]:
        texts = re.split(r"(,| and |이?랑 |[와과] )", phrase.text)
        is_a_name = phrase.is_quoted or squashed(phrase.text) in names.whole
        are_names = all(squashed(text) in names.whole for text in texts[::2])
        if phrase.role not in ("file", "in", "to") or is_a_name or not are_names:
            return [phrase]
        return [
            Phrase(
                "" if at % 2 else phrase.role,
                text.strip(),
                phrase.before + "".join(texts[:at]).lower(),
                "".join(texts[at + 1 :]).lower() + phrase.after,
            )
            for at, text in enumerate(texts)
        ]

    return request.mapped(lambda _: None).plus(*(p for one in request.phrases for p in listed(one)))


def _requests(clauses: list[Clause]) -> list[Request]:
    return [_request(clause) for clause in clauses]


def _request(clause: Clause, verb: str = "") -> Request:
    """Verbs that do much the same are as sure as their sum, as the phrases decide between them."""
    verb = verb or next(iter(clause.verbs))
    likely = {other: share for other, share in clause.verbs.items() if share > _POSSIBLE / 5}
    alike = {_family(verb), "amend"} if verb not in NO_ACTION else {_family(verb)}
    alike |= {"look"} if verb in FOLLOWING else set()
    sureness = sum(share for other, share in likely.items() if _family(other) in alike)
    return Request(verb, tuple(clause.phrases.values()), sureness)


def _family(verb: str) -> str:
    speech = speeches().get(verb)
    if speech is None:
        return "amend" if verb in FOLLOWING else verb if verb == "yes" else "talk"
    return speech.command if speech.changes else "look"
