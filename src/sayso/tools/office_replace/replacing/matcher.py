"""Finds what the rules of one target replace in a text: in one pass, longest match first."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sayso.tools.office_replace.crowding import gathered
from sayso.tools.office_replace.replacing.particles import Misfit
from sayso.tools.office_replace.rules import Rule, Rules, Target
from sayso.workspace.names import nfc

# A letter with what composes into it: accents, the vowels and finals of Hangul, voicing marks.
_CLUSTER = re.compile(".[\u0300-\u036f\u1160-\u11ff\u3099\u309a]*", re.DOTALL)


class Change(NamedTuple):
    start: int
    end: int
    text: str
    rule: Rule
    particle: Misfit | None = None  # corrected along with it


class Matcher:
    def __init__(self, rules: Rules, target: Target) -> None:
        self._regex, self._flags = rules.regex, rules.flags
        self._rules = [rule for rule in rules.items if target in rule.targets]
        self._literals = {(self._key(rule.before), rule.whole): rule for rule in self._rules}
        self._wholes, self._partials = self._patterns(whole=True), self._patterns(whole=False)
        firsts = {rule.before[0] for rule in self._rules}
        firsts |= {unicodedata.normalize("NFD", letter)[0] for letter in firsts}
        letters = re.escape("".join(firsts) + "\xa0" * (" " in firsts))
        self._opening = re.compile(
            f"[{letters}]" if letters and not rules.regex else "", self._flags
        )
        self.has_rules = bool(self._rules)

    def may_match(self, text: str) -> bool:
        """False spares a closer look, however `text` is cut up by markup."""
        return self.has_rules and self._opening.search(text) is not None

    def changes(self, text: str) -> list[Change]:
        if unicodedata.is_normalized("NFC", text):
            return gathered(self._changes(text))
        letters, offsets = [], []
        for cluster in _CLUSTER.finditer(text):
            letters.append(nfc(cluster[0]))
            offsets += [cluster.start()] * len(letters[-1])
        offsets.append(len(text))
        return [
            change._replace(start=offsets[change.start], end=offsets[change.end])
            for change in gathered(self._changes("".join(letters)))
            if offsets[change.start] < offsets[change.end]
        ]

    def _changes(self, text: str) -> Iterator[Change]:
        for pattern, rule in self._wholes:
            start, end = len(text) - len(text.lstrip()), len(text.rstrip())
            if start < end and (whole := pattern.fullmatch(text, start, end)):
                yield from self._change(whole, rule, whole=True)
                return
        ahead = [(found, rule) for p, rule in self._partials if (found := _next(p, text, 0))]
        while ahead:
            best, rule = min(ahead, key=lambda one: (one[0].start(), -one[0].end()))
            yield from self._change(best, rule, whole=False)
            ahead = [
                (later, rule)
                for old, rule in ahead
                if (later := old if old.start() >= best.end() else _next(old.re, text, best.end()))
            ]

    def _change(self, found: re.Match[str], rule: Rule | None, *, whole: bool) -> Iterator[Change]:
        if rule:
            yield Change(*found.span(), found.expand(rule.after), rule)
        elif rule := self._literals.get((self._key(found[0]), whole)):
            yield Change(*found.span(), rule.after, rule)

    def _patterns(self, *, whole: bool) -> list[tuple[re.Pattern[str], Rule | None]]:
        """Each expression with its rule, or one pattern for all the literal texts."""
        rules = [rule for rule in self._rules if rule.whole == whole]
        if self._regex or not rules:
            return [(re.compile(rule.before, self._flags), rule) for rule in rules]
        texts = sorted((rule.before for rule in rules), key=len, reverse=True)
        choices = "|".join(map(re.escape, texts)).replace(r"\ ", "[ \xa0]")
        return [(re.compile(choices, self._flags), None)]

    def _key(self, text: str) -> str:
        return (text.casefold() if self._flags & re.IGNORECASE else text).replace("\xa0", " ")


def _next(pattern: re.Pattern[str], text: str, start: int) -> re.Match[str] | None:
    return next((found for found in pattern.finditer(text, start) if found[0]), None)


@lru_cache(maxsize=8)
def matcher_for(rules: Rules, target: Target) -> Matcher:
    return Matcher(rules, target)
