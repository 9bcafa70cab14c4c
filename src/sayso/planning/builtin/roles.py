"""The role of each phrase, where its own words and its neighbours belie the tagger."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

from msgspec import Struct, convert

from sayso.commands.common.making_speech import TABLES
from sayso.commands.facts.speech import is_a_template
from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.speech import speech_files
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.lexicon import cue
from sayso.planning.builtin.phrases import TRANSFERS, gap
from sayso.workspace.names import split_extension

_MISTAKEN_GROUPS = ("how", "if", "to", "in", "new", "fact")
_NO_NAMES = ("the", "거", "것", "쪽", "ones", "in", "for")
_COPYING = ("shrink", "mask", "convert", "split")


class Recast(Struct, frozen=True, forbid_unknown_fields=True):
    """In a `speech.toml`: a phrase in one of `roles`, between such words, `becomes` another."""

    verb: str
    roles: tuple[str, ...]
    becomes: str
    before: str = ""
    after: str = ""

    def fits(self, phrase: Phrase) -> bool:
        follows = re.search(f"(?:{self.before})$", phrase.before)
        return phrase.role in self.roles and bool(follows and re.match(self.after, phrase.after))


@cache
def _recasts() -> list[Recast]:
    return convert(
        [row for file in speech_files() for row in file.get("recasts", ())], list[Recast]
    )


def with_true_roles(request: Request) -> Request:
    """Each phrase in the role that its own words, and those around it, show it to have."""

    def tidied(phrase: Phrase) -> Phrase:
        recasts = (r.becomes for r in _recasts() if r.verb == request.verb and r.fits(phrase))
        roles = (role for role, applies in _rereadings(phrase, request) if applies)
        return phrase.as_role(next(chain(recasts, roles), phrase.role))

    return request.mapped(tidied)


def _rereadings(phrase: Phrase, request: Request) -> Iterator[tuple[str, object]]:
    """Each role that a phrase may really have, and whether it has. The first that applies wins."""
    role, text, files = phrase.role, phrase.text, request.all("file")
    is_a_name, is_a_transfer = role in ("file", "part"), request.verb in TRANSFERS
    yield "", (is_a_name or role in ("except", "in")) and text.lower() in _NO_NAMES
    yield "", role in ("newer", "older") and cue("about_times").fullmatch(text)
    yield "how", role == "fact" and re.fullmatch(r"(?i)yy[ymd\W_]+", text)
    yield "fact", is_a_template(text)
    yield "new", role == "fact" and text.lower().endswith(TABLES)
    yield "kind", role == "ext" and re.search(r"\b(?:each|every) $", phrase.before)
    yield "", role in ("if", "fact") and text in ("after", "by", "of", "up")
    yield "", role == "fact" and lexicon.has("of_each", phrase.before)
    yield "", role == "if" and request.all("fact") and lexicon.has("tells_where_from", text)
    yield "why", role == "if" and request.verb == "shrink" and lexicon.has("for_a_mail", text)
    yield "kind", role == "named" and text.endswith(")") and lexicon.kind_of(text)
    yield "except", is_a_name and request.verb == "amend" and takes_out(request)
    is_unmarked = role == "except" and not lexicon.has(
        "leaves_out", f"{phrase.before}□{phrase.after}"
    )
    describes_a_kind = any(gap(phrase, kind) == " " for kind in request.all("kind"))
    yield "part", is_unmarked and describes_a_kind and request.verb != "rm" and " " not in text
    is_a_topic = role == "except" and lexicon.has("topic_of_kept", phrase.after)
    yield "part", is_a_topic and request.all("except")[-1] != phrase
    is_one_of_several = is_a_name and request.all("file", "part", "kind")[1:]
    yield "count", is_one_of_several and lexicon.has("a_count", text)
    inner = request.all("kind", "file", "part")
    yield "in", role == "file" and any(_is_folder_of(phrase, other) for other in inner)
    is_of_copies = role == "in" and lexicon.has("copies_in", phrase.before)
    yield "to", is_of_copies and request.verb in _COPYING and not request.all("to")
    yield "", role == "file" and lexicon.has("exclaims", text + phrase.after) and not phrase.before
    yield "", role == "it" and request.verb in _COPYING and _is_of_the_copies(phrase, request)
    yield "where", role == "if" and lexicon.has("labelled_value", text + phrase.after)
    yield "where", role in ("during", "older", "newer") and re.match("due ", text)
    is_a_state = role in ("has", "if") and phrase.before.endswith((" are ", " is "))
    yield "where", is_a_state and text == "overdue"
    yield "why", role == "if" and any(_describes(phrase, name) for name in files)
    yield "file", role == "it" and text.istitle() and phrase.before.endswith("the ")
    yield "", role == "it" and files and phrase.before.endswith(("and save ", "and put "))
    yield "count", role == "if" and lexicon.whole("reply", text) == "every"
    yield "in", role == "all" and lexicon.pointer(text) == "there"
    yield "why", role == "file" and phrase != files[-1] and _is_told_of(phrase, request)
    lacks_a_goal = is_a_transfer and role in ("", "why") and not request.all("to", "new")
    yield "to", lacks_a_goal and lexicon.pointer(text) == "there"
    yield "to", role == "new" and is_a_transfer and lexicon.has("folder_after", phrase.after)


def _is_of_the_copies(it: Phrase, request: Request) -> bool:
    return lexicon.has("the_copy", it.text) and bool(request.all("file", "part", "kind", "in"))


def _describes(words: Phrase, name: Phrase) -> bool:
    """Words right before a name that is spelled out say what the file is, and choose nothing."""
    is_adnominal = gap(words, name) == " " and re.search("[은는던한온난된]$", words.text)
    return bool(is_adnominal and split_extension(name.plain)[1] and "*" not in name.text)


def _is_folder_of(name: Phrase, other: Phrase) -> bool:
    is_a_kind = other.role == "kind" or lexicon.kind_of(other.plain)
    is_a_folder = lexicon.has("folder_after", other.after)
    return bool(is_a_kind and not is_a_folder and lexicon.has("folder_of", gap(name, other) or ""))


def regrouped(request: Request) -> Request:
    """For a job that groups: what is said to be gone by is that, whatever it was taken for."""

    def grouping(phrase: Phrase) -> Phrase:
        is_a_name = phrase.paths or split_extension(phrase.plain)[1] or phrase.is_quoted
        is_a_folder = phrase.role in ("to", "in") and lexicon.has("folder_after", phrase.after)
        if phrase.role not in _MISTAKEN_GROUPS or is_a_name or is_a_folder:
            return phrase
        if found := cue("grouping").fullmatch(phrase.text):
            return phrase.saying(found[1] or found[2]).as_role("by")
        is_grouped = lexicon.has("grouped_by", f"{phrase.before}□{phrase.after}")
        return phrase.as_role("by") if is_grouped and phrase.role != "how" else phrase

    request = request.mapped(grouping)
    for where in request.all("where"):  # its last word may be what is gone by
        rest, _, last = where.text.rpartition(" ")
        if rest and where.after.startswith("별"):
            request = request.swapped(where, where.saying(rest)).plus(Phrase("by", last))
    unmarked = [] if request.all("by") else cue("unmarked_grouping").findall(request.filler)
    return request.plus(*(Phrase("by", words) for words in unmarked))


def takes_out(request: Request) -> bool:
    """Whether it says to leave out what it names, with no exception marked."""
    return request.says(cue("takes_out")) and not request.all("except")


def _is_told_of(phrase: Phrase, request: Request) -> bool:
    """Whether a name is the subject of a reason, and so no object of the job."""
    return any((gap(phrase, why) or "").strip() in ("이", "가") for why in request.all("why"))
