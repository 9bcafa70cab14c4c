"""What the tagger makes of a request."""

import re
from dataclasses import dataclass

from sayso.planning.builtin import cues
from sayso.planning.builtin.labels import IDLE_ROLES

SENTENCE_ENDS = re.compile(r"[.;!?] | \(")
_PLURAL_AFTER = re.compile(
    r"""["']?\s*(?:(?:파일|폴더|것|문서|사진|영상)?들|file ?names|files|folders|director\w*s|ones"""
    r"|names|extensions|logs|docs|sheets|pics|photos|reports)"
)
_LISTS_AFTER = re.compile(r"\W*(?:파일|폴더|file|folder)?\s*(?:,|and\b|이?랑|하고|[와과및]|그리고)")
_LISTS_BEFORE = re.compile(r"(?:,|and|랑|하고|와|과)(?: the| all| all the)? $")
_FILE_AFTER = re.compile(r"""["'”’]?\s*(?:파일|file\b)""")
_FOLDER_AFTER = re.compile(r"""["'”’]?(?:이?라는)?\s*(?:폴더|디렉[토터]리|folder|director|dir\b)""")
_FOLDER_BEFORE = re.compile(r"""(?:folder|directory|dir) (?:named |called )?["'“‘]?$""")


@dataclass
class Span:
    """Words in one role. With no role, they are what the model takes for filler."""

    role: str
    start: int
    end: int
    confidence: float
    request: str

    @property
    def text(self) -> str:
        return self.request[self.start : self.end]

    @property
    def before(self) -> str:
        return self.request[: self.start].lower()

    @property
    def after(self) -> str:
        return self.request[self.end :].lower()

    @property
    def plain(self) -> str:
        """The words without quotes around them."""
        has_inner_quotes = re.search('["“”]', self.text[1:-1])
        return self.text if has_inner_quotes else self.text.strip("\"'“”‘’`") or self.text

    @property
    def is_quoted(self) -> bool:
        return self.before.endswith(tuple("\"'“‘")) or self.plain != self.text

    @property
    def is_plural(self) -> bool:
        return bool(_PLURAL_AFTER.match(self.after)) or self.text.endswith("들")

    @property
    def is_listed(self) -> bool:
        """Whether it is one of several things, as in "a.txt and the PDFs"."""
        return bool(_LISTS_AFTER.match(self.after) or _LISTS_BEFORE.search(self.before))

    @property
    def says_folder(self) -> bool:
        return bool(_FOLDER_AFTER.match(self.after) or _FOLDER_BEFORE.search(self.before))

    @property
    def says_file(self) -> bool:
        return _FILE_AFTER.match(self.after) is not None

    def gap_to(self, later: "Span") -> str:
        return self.request[self.end : later.start].lower()


@dataclass
class Clause:
    """The words of one step."""

    intent: str
    shares: dict[str, float]  # how likely each intent is
    spans: list[Span]

    def all(self, *roles: str) -> list[Span]:
        return [span for span in self.spans if span.role in roles]

    def texts(self, *roles: str) -> list[str]:
        return [span.text for span in self.all(*roles)]

    def has_only(self, *roles: str) -> bool:
        return all(span.role in (*IDLE_ROLES, *roles) for span in self.spans)

    @property
    def text(self) -> str:
        return self.spans[0].request[self.spans[0].start : self.spans[-1].end]

    @property
    def filler(self) -> str:
        """The unmarked words, in lower case, with □ for each span between them."""
        return " ".join("□" if span.role else span.text for span in self.spans).lower()

    @property
    def main_spans(self) -> list[Span]:
        """All but the filler that tells why something is left out, which may say anything."""
        told_from = min(
            (span.start for span in self.all("except") if SENTENCE_ENDS.search(span.before)),
            default=self.spans[-1].end,
        )
        return [span for span in self.spans if span.role or span.start < told_from]

    @property
    def wording(self) -> str:
        """The filler that bears on the step, without remarks that only sound as if they did."""
        words = " ".join("□" if span.role else span.text for span in self.main_spans).lower()
        remarks = cues.IDLE_REMARKS + f"|{cues.KEEPS_THE_ORIGINAL}" * (self.intent == "cp")
        return re.sub(remarks, " ", words)

    def insert_after(self, span: Span, *new: Span) -> None:
        at = self.spans.index(span) + 1
        self.spans[at:at] = new

    def become(self, intent: str) -> None:
        self.shares[intent] += self.shares[self.intent]
        self.intent = intent

    def says(self, pattern: str) -> bool:
        return re.search(pattern, self.filler) is not None


def words_in(text: str) -> list[str]:
    return re.findall(r"[a-z]+|[가-힣]+", text.lower())
