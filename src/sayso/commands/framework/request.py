"""A request as data: a verb, and the words that were said, each in its role.

Nothing in it is worked out, so "last month" is still relative and "the newest" still a rank.
That is what lets the next line amend it. `training/MARKUP.md` defines each role.
"""

import re
from collections.abc import Callable

from msgspec import Struct, structs

# In the model's order. With no role, words are filler.
ROLES = (
    "", "file", "in", "to", "new", "it", "kind", "part", "starts", "ends", "named", "has", "except",
    "older", "newer", "during", "bigger", "smaller", "top", "count", "all", "dirs", "both", "empty",
    "hidden", "deep", "flat", "text", "old", "with", "prefix", "suffix", "ext", "how", "icon",
    "if", "why", "wrong", "fact", "by", "where",
)  # fmt: skip
IDLE = ("", "why", "wrong")
OBJECTS = ("file", "part", "kind", "named", "starts", "ends", "it")
AMOUNTS = ("older", "newer", "during", "bigger", "smaller")
CONDITIONS = (*AMOUNTS, "has", "except", "top", "empty", "where")
# These are said in few ways, so a word that is new to one may be a condition in hiding.
CLOSED = ("it", "all", "dirs", "both", "empty", "hidden", "deep", "flat", "top", *AMOUNTS)


class Phrase(Struct, frozen=True):
    """Words in one role, with what stood before and after them, in lower case."""

    role: str
    text: str
    before: str = ""
    after: str = ""
    sureness: float = 1.0
    paths: tuple[str, ...] = ()  # what it means, once an answer or an earlier line has settled it

    @property
    def plain(self) -> str:
        """The words without quotes around them."""
        has_inner_quotes = re.search('["“”]', self.text[1:-1])
        return self.text if has_inner_quotes else self.text.strip("\"'“”‘’`") or self.text

    @property
    def is_quoted(self) -> bool:
        return self.before.endswith(tuple("\"'“‘")) or self.plain != self.text

    def as_role(self, role: str) -> "Phrase":
        return structs.replace(self, role=role)

    def saying(self, text: str) -> "Phrase":
        return structs.replace(self, text=text)


class Request(Struct, frozen=True):
    """One job. `sureness` is the tagger's, of the verb."""

    verb: str
    phrases: tuple[Phrase, ...] = ()
    sureness: float = 1.0
    within: tuple[str, ...] = ()  # once narrowed, it may touch none but these paths
    waived: tuple[str, ...] = ()  # doubted words that the user has said to go on without

    def all(self, *roles: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.role in roles]

    def has_only(self, *roles: str) -> bool:
        return all(phrase.role in (*IDLE, *roles) for phrase in self.phrases)

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases).lower()

    @property
    def filler(self) -> str:
        """The unmarked words, in lower case, with □ for each phrase between them."""
        return " ".join("□" if phrase.role else phrase.text for phrase in self.phrases).lower()

    def says(self, pattern: str | re.Pattern[str]) -> bool:
        compiled = re.compile(pattern) if isinstance(pattern, str) else pattern
        return compiled.search(self.filler) is not None

    def as_verb(self, verb: str) -> "Request":
        return structs.replace(self, verb=verb)

    def plus(self, *phrases: Phrase) -> "Request":
        return structs.replace(self, phrases=(*self.phrases, *phrases))

    def without(self, *roles: str) -> "Request":
        return self.mapped(lambda phrase: None if phrase.role in roles else phrase)

    def swapped(self, old: Phrase, new: Phrase | None) -> "Request":
        return self.mapped(lambda phrase: new if phrase == old else phrase)

    def mapped(self, change: Callable[[Phrase], Phrase | None]) -> "Request":
        return structs.replace(self, phrases=tuple(filter(None, map(change, self.phrases))))
