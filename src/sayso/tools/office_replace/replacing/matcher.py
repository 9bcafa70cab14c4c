"""Finds what the rules of one target replace in a text: in one pass, longest match first."""

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from sayso.documents.matching import is_inside_word, plain, twins_with
from sayso.tools.office_replace.match_limit import check_count, gathered
from sayso.tools.office_replace.replacing.particles import Misfit
from sayso.tools.office_replace.rules import Rule, Rules, Target
from sayso.workspace.names import nfc

# A letter with what composes into it: accents, the vowels and finals of Hangul, voicing marks.
_CLUSTER = re.compile(".[\u0300-\u036f\u1160-\u11ff\u3099\u309a\uff9e\uff9f]*", re.DOTALL)


class Change(NamedTuple):
    start: int
    end: int
    text: str
    rule: Rule
    particle: Misfit | None = None  # corrected along with it


class Reading:
    """A text in another `form`, with the way back to its own positions."""

    def __init__(self, original: str, form: Callable[[str], str]) -> None:
        self.text = form(original)
        self._is_same = self.text == original
        # For each character of `text`, where what it comes from starts and ends in the original.
        self._starts, self._ends = array("l"), array("l")
        if not self._is_same:
            letters = []
            for cluster in _CLUSTER.finditer(original):
                letters.append(form(cluster[0]))
                for _ in letters[-1]:
                    self._starts.append(cluster.start())
                    self._ends.append(cluster.end())
            self.text = "".join(letters)

    def after(self, position: int) -> int:
        """Where `text` goes on from a `position` of the original."""
        return position if self._is_same else bisect_left(self._starts, position)

    def in_original(self, start: int, end: int) -> tuple[int, int]:
        return (start, end) if self._is_same else (self._starts[start], self._ends[end - 1])

    def span(self, found: re.Match[str]) -> tuple[int, int] | None:
        """None for a match that is empty, or is only part of one character, as 주 is of ㈜."""
        start, end = found.span()
        if start == end or self._is_same:
            return (start, end) if start < end else None
        own = self.in_original(start, end)
        return own if (self.after(own[0]), self.after(own[1])) == (start, end) else None


class _Finder:
    """One expression, or all the literal texts that are compared in the same `form`."""

    def __init__(
        self, rules: list[Rule], settings: Rules, form: Callable[[str], str], *, whole: bool
    ) -> None:
        self.form, self.whole = form, whole
        self._expression = rules[0] if settings.regex else None
        self._fold = str.casefold if settings.ignore_case else str
        self._as_words = form is plain and not (settings.inside_words or whole)
        self._literals = {self._fold(form(rule.before)): rule for rule in rules}
        texts = sorted((form(rule.before) for rule in rules), key=len, reverse=True)
        choices = "|".join(map(re.escape, texts)).replace(r"\ ", "[ \xa0]")
        self._pattern = re.compile(rules[0].before if settings.regex else choices, settings.flags)

    def all_of(self, reading: Reading) -> Change | None:
        text = reading.text
        start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        found = self._pattern.fullmatch(text, start, end) if start < end else None
        return found and self._change(found, reading)

    def next(self, reading: Reading, start: int) -> Change | None:
        """The first that starts at `start` of the reading, or later."""
        text, tried = reading.text, 0
        while start <= len(text) and (found := self._pattern.search(text, start)):
            start, tried = found.start() + 1, tried + 1
            check_count(tried)
            if self._as_words and is_inside_word(text, found.start()):
                continue
            # In `Ann Leeds`, a rule for `Ann` applies where one for `Ann Lee` does not.
            while found and self._as_words and is_inside_word(text, found.end()):
                found = self._pattern.match(text, found.start(), found.end() - 1)
            if found and (change := self._change(found, reading)):
                return change
        return None

    def _change(self, found: re.Match[str], reading: Reading) -> Change | None:
        text, known = self._fold(found[0]), self._literals
        rule = self._expression or known.get(text) or known.get(text.replace("\xa0", " "))
        if not (rule and (span := reading.span(found))):
            return None
        return Change(*span, found.expand(rule.after) if self._expression else rule.after, rule)


class Matcher:
    def __init__(self, rules: Rules, target: Target) -> None:
        chosen = [rule for rule in rules.items if target in rule.targets]
        self.has_rules = bool(chosen)
        self.spans_lines = not rules.regex and any("\n" in rule.before for rule in chosen)
        self._finders = list(_finders(chosen, rules))
        letters = re.escape("".join(_openings(chosen)))
        self._opening = re.compile(
            f"[{letters}]" if letters and not rules.regex else "", rules.flags
        )

    def may_match(self, text: str) -> bool:
        """False spares a closer look, however `text` is cut up by markup."""
        return self.has_rules and self._opening.search(text) is not None

    def changes(self, text: str) -> list[Change]:
        return gathered(self._changes(text))

    def _changes(self, text: str) -> Iterator[Change]:
        readings = {form: Reading(text, form) for form in {f.form for f in self._finders}}
        ahead = []
        for finder in self._finders:
            if not finder.whole:
                ahead.append((finder, finder.next(readings[finder.form], 0)))
            elif whole := finder.all_of(readings[finder.form]):
                yield whole
                return
        while found := [(finder, change) for finder, change in ahead if change]:
            best = min((change for _, change in found), key=lambda one: (one.start, -one.end))
            yield best
            ahead = []
            for finder, change in found:
                reading = readings[finder.form]
                is_clear = change.start >= best.end
                ahead.append(
                    (finder, change if is_clear else finder.next(reading, reading.after(best.end)))
                )


def _finders(rules: list[Rule], settings: Rules) -> Iterator[_Finder]:
    if settings.regex:
        yield from (_Finder([rule], settings, nfc, whole=rule.whole) for rule in rules)
        return
    for whole in (True, False):
        for form, is_verbatim in ((nfc, True), (plain, False)):
            if group := [r for r in rules if (r.whole, r.is_verbatim) == (whole, is_verbatim)]:
                yield _Finder(group, settings, form, whole=whole)


def _openings(rules: Iterable[Rule]) -> set[str]:
    """Characters of which each match holds one. Markup may stand for a space or a hyphen."""
    firsts = {next(filter(str.isalnum, plain(rule.before)), rule.before[0]) for rule in rules}
    firsts |= {unicodedata.normalize("NFD", letter)[0] for letter in firsts}
    return firsts | twins_with(firsts)


@lru_cache(maxsize=8)
def matcher_for(rules: Rules, target: Target) -> Matcher:
    return Matcher(rules, target)
