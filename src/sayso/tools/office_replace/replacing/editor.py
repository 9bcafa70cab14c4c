"""Applies the rules to a text that comes in pieces, and keeps the record of it."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import accumulate

from msgspec import Struct

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.matching import plain
from sayso.documents.model import Source
from sayso.tools.office_replace.marks import marked, unmarked
from sayso.tools.office_replace.match_limit import check_count
from sayso.tools.office_replace.replacing.matcher import Change, matcher_for
from sayso.tools.office_replace.replacing.particles import misfit
from sayso.tools.office_replace.rules import TARGETS, Rules, Target

Where = Callable[[], Sequence[str]]  # asked only for a hit
Escape = Callable[[str], str]

_CONTEXT = 20
_ESCAPED_CHARACTER = re.compile("_x[0-9A-Fa-f]{4}_")  # as Excel writes a control character


def uncounted() -> Sequence[str]:
    """The `Where` of a text that only repeats another, which is the hit."""
    return ()


class Hit(Struct, gc=False):
    """`before` and `after` are the match with the words around it."""

    file: str
    place: str
    before: str
    after: str


class Editor:
    """For one file. It keeps the first `most` hits (0: all), and counts them all."""

    def __init__(self, rules: Rules, source: Source, most: int) -> None:
        self.hits: list[Hit] = []
        self.counts: Counter[str] = Counter()  # by each rule's `where`
        self.edits = 0  # also those that are no hit of their own
        self.findings: list[Finding] = []
        self.matchers = {target: matcher_for(rules, target) for target in TARGETS}
        self.rules = rules
        self._doubted: set[str] = set()
        self.source = source
        self._most = most

    def text(self, text: str, where: Where, target: Target = "text", escape: Escape = str) -> str:
        return self.pieces([text], where, target, escape)[0]

    def pieces(
        self,
        pieces: list[str],
        where: Where,
        target: Target = "text",
        escape: Escape = str,
        fixed: Collection[int] = (),
        shown: list[str] | None = None,
        in_symbols: Collection[int] = (),
    ) -> list[str]:
        """New text goes to the piece where its match starts. No match enters a `fixed` piece.

        Pieces are matched as they are `shown`. No match starts in one that is `in_symbols`,
        whose font would garble the new text.
        """
        text = "".join(shown or pieces)
        changes = self.matchers[target].changes(text)
        if not changes:
            return pieces
        starts = [0, *accumulate(map(len, pieces))]
        closed = bytearray(len(text))
        codes = (code.span() for code in _ESCAPED_CHARACTER.finditer(text))
        for start, end in (*codes, *((starts[number], starts[number + 1]) for number in fixed)):
            closed[start:end] = b"\1" * (end - start)
        changes = [
            change
            for change in changes
            if closed.find(1, change.start, change.end) < 0
            and bisect_right(starts, change.start) - 1 not in in_symbols
        ]
        self.edits += len(changes)
        places = where() if changes else ()
        for number, change in enumerate(changes):
            if target == "text":
                limit = changes[number + 1].start if number + 1 < len(changes) else len(text)
                changes[number] = self._with_particle(text, change, limit, places)
            self._record(text, changes[number], places)
        return _spliced("".join(pieces), starts, changes, escape)

    def _with_particle(
        self, text: str, change: Change, limit: int, places: Sequence[str]
    ) -> Change:
        old = plain(text[change.start : change.end]) or " "
        found = misfit(text, change.end, old, plain(change.text))
        if not found or found.end > limit:
            return change
        if self.rules.fix_particles and found.is_sure:
            return change._replace(particle=found)
        stem = change.text + text[change.end : found.start]
        wrong, right = stem + text[found.start : found.end], found.right and stem + found.right
        # One warning for each file will do where only a person can tell.
        if right or (places and wrong not in self._doubted):
            self._doubted.add(wrong)
            self.findings += [_particle(self.source.at(at), wrong, right) for at in places]
            check_count(len(self.findings))
        return change

    def _record(self, text: str, change: Change, places: Sequence[str]) -> None:
        self.counts[change.rule.where] += len(places)
        if room := max(self._most - len(self.hits), 0) if self._most else len(places):
            end, new = change.end, change.text
            if fix := change.particle:
                end, new = fix.end, new + text[end : fix.start] + fix.right
            left = text[max(change.start - _CONTEXT, 0) : change.start]
            right = text[end : end + _CONTEXT]
            before, after = left + text[change.start : end] + right, left + new + right
            self.hits += [
                Hit(self.source.name, place, before.strip(), after.strip())
                for place in places[:room]
            ]

    def check_length(self, old: str, new: str, longest: int, where: Where) -> None:
        """Excel calls a file damaged that holds a text past one of its limits."""
        if len(old) <= longest < len(unmarked(new)):
            raise self.refusal(
                tr(
                    f"The text would be longer than the {longest:,} characters that Excel allows.",
                    f"글이 Excel의 한도인 {longest:,}자를 넘게 됩니다.",
                ),
                tr("Shorten it there, or the new text.", "그 글이나 바꿀 글을 줄이세요."),
                "".join(where()[:1]),
            )

    def refusal(self, message: str, suggestion: str, place: str = "") -> InputError:
        """The rules would break this file, so no copy of it is made."""
        return InputError(
            message, suggestion, location=self.source.at(place), rule_id="replace.refused"
        )


def _particle(location: str, wrong: str, right: str) -> Finding:
    message = tr(f"Check that the particle fits: {wrong}", f"조사가 맞는지 확인하세요: {wrong}")
    message += f" → {right}" if right else ""
    remedy = tr("If it does not, correct it there.", "맞지 않으면 그 자리에서 고치세요.")
    return Finding("replace.particle", "warning", message, location, "", right, wrong, remedy)


def _spliced(text: str, starts: list[int], changes: list[Change], escape: Escape) -> list[str]:
    edits = []
    for change in changes:
        edits.append((change.start, change.end, marked(escape(change.text))))
        if fix := change.particle:
            edits.append((fix.start, fix.end, marked(fix.right)))
    pieces: list[list[str]] = [[] for _ in starts]
    done = 0
    for start, end, new in (*edits, (len(text), len(text), "")):
        while done < start:
            number = bisect_right(starts, done) - 1
            stop = min(start, starts[number + 1])
            pieces[number].append(text[done:stop])
            done = stop
        pieces[bisect_right(starts, start) - 1].append(new)
        done = end
    return ["".join(piece) for piece in pieces[:-1]]
