"""Which files and folders a phrase means, here and now."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from sayso.commands.framework.request import Phrase
from sayso.commands.framework.speech import Unclear
from sayso.contract.language import tr
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.index import Names, names_around, squashed
from sayso.planning.builtin.quantities import count_in
from sayso.planning.builtin.scorer import Fit, Match, matches
from sayso.workspace.locks import is_owner_file
from sayso.workspace.names import child, is_within, split_extension, split_path
from sayso.workspace.paths import SEPARATORS, Paths

Wanted = Literal["file", "folder", "any"]


@dataclass
class Scope:
    """Where a step is planned, and what came before it. Paths are real."""

    paths: Paths
    names: Names
    learned: dict[str, str]  # the user's own words for paths
    results: list[str]  # what was last found, shown, made or moved
    sources: list[str]  # what the last step acted on
    focus: str  # the folder under discussion
    last_line: str
    made: list[str] = field(default_factory=list)  # by the earlier steps of this plan
    notes: list[str] = field(default_factory=list)

    @property
    def cwd(self) -> str:
        return self.paths.cwd

    @property
    def top(self) -> str:
        return self.paths.view.bounds.root or self.cwd

    def is_folder(self, path: str) -> bool:
        return self.paths.view.is_folder(path)

    def labels(self, paths: Sequence[str]) -> list[str]:
        return [self.paths.label(path) for path in paths]

    def matches(
        self, spoken: str, within: Sequence[str] = (), wanted: Wanted = "any"
    ) -> list[Match]:
        """Best first. A walk that was cut short goes on, unless the very name is at hand."""
        found = [
            match
            for match in matches(spoken, self.names, self.top, self.made)
            if not within or any(_is_beneath(match.path, folder) for folder in within)
            if match.fit == Fit.EXACT or not is_owner_file(split_path(match.path)[1])
            if wanted == "any" or (wanted == "folder") == self._is_a_folder(match.path)
            if not self.made or self.paths.view.entry(match.path)
        ]
        if self.names.complete or any(
            m.is_whole and split_path(m.path)[0] == self.cwd for m in found
        ):
            return found
        self.names = names_around(self.paths.view.bounds, self.cwd, all_of_them=True)
        return self.matches(spoken, within, wanted)

    def _is_a_folder(self, path: str) -> bool:
        return path in self.names.listings or (path in self.made and self.is_folder(path))

    def lookup(self, phrase: Phrase, among: list[str]) -> list[str]:
        """Those of `among` that `phrase` fits best."""
        found = matches(phrase.plain, self.names, self.top, among, alone=True)
        return list(phrase.paths) or [match.path for match in best_of(found)]


def _is_beneath(path: str, folder: str) -> bool:
    return path != folder and is_within(path, folder)


def best_of(found: list[Match]) -> list[Match]:
    """The matches that fit as well as any. A whole name in translation beats a part of one."""

    def worth(match: Match) -> tuple[float, int]:
        return match.fit + 1.5 * match.is_whole, min(match.named, 1)

    most = max(map(worth, found), default=None)
    return sorted((match for match in found if worth(match) == most), key=lambda m: m.path)


def says_folder(phrase: Phrase) -> bool:
    return lexicon.has("folder_after", phrase.after) or lexicon.has("folder_before", phrase.before)


def ground(
    phrase: Phrase,
    scope: Scope,
    wanted: Wanted = "any",
    within: Sequence[str] = (),
    *,
    strictly: bool = False,
) -> list[str]:
    """The paths that `phrase` fits best, or of those the nearest. More than one is a tie.

    `strictly`, as for a removal, a loose fit is a question.
    """
    if phrase.paths:
        return list(phrase.paths)
    if typed := _as_typed(phrase, scope, wanted, within):
        return [typed]
    if (learned := scope.learned.get(squashed(phrase.plain))) and scope.paths.view.entry(learned):
        if strictly:
            raise which(phrase, [learned])
        return [learned]
    if wanted == "any" and (says_folder(phrase) or lexicon.has("file_after", phrase.after)):
        sort: Wanted = "folder" if says_folder(phrase) else "file"
        found = scope.matches(phrase.plain, within, sort) or scope.matches(phrase.plain, within)
    else:
        found = scope.matches(phrase.plain, within, wanted)
    near = [m for m in found if m.fit >= Fit.TRANSLATED and _is_at_hand(m.path, scope)]
    is_spelled_out = found and (found[0].fit == Fit.EXACT or wanted == "folder")
    best = best_of(found if is_spelled_out else near or found)
    is_part = split_extension(phrase.plain)[1] and best and not best[0].is_whole
    if strictly and best and (best[0].fit < Fit.TRANSLATED or is_part):
        raise which(phrase, [match.path for match in best])
    return _nearest([match.path for match in best], scope, within)


def _as_typed(phrase: Phrase, scope: Scope, wanted: Wanted, within: Sequence[str]) -> str | None:
    """What has that very path, seen from where one is looking."""
    if lexicon.has("not_local", phrase.plain):
        raise not_found(phrase, scope)
    for start in within or filter(None, (scope.focus, scope.cwd)):
        path = Paths(scope.paths.view, start).resolve(phrase.plain, follow=wanted == "folder")
        entry = scope.paths.view.entry(path)
        if entry and (wanted == "any" or (entry.kind == "folder") == (wanted == "folder")):
            is_beside_the_point = entry.kind == "folder" and lexicon.has("file_after", phrase.after)
            return None if wanted == "any" and is_beside_the_point else path
    return None


def _is_at_hand(path: str, scope: Scope) -> bool:
    places = {scope.cwd, scope.focus} - {scope.top, ""}
    return any(_is_beneath(path, place) for place in places)


def _nearest(paths: list[str], scope: Scope, within: Sequence[str]) -> list[str]:
    if len(paths) > 1 and (shown := sorted({*paths} & {*scope.results})):
        return shown
    for place in filter(None, (*within, scope.focus, scope.cwd)):
        inside = [path for path in paths if split_path(path)[0] == place]
        if inside := inside or [
            path for path in paths if place != scope.top and is_within(path, place)
        ]:
            return inside
    return paths


def one(phrase: Phrase, scope: Scope, wanted: Wanted = "any") -> str:
    found = ground(phrase, scope, wanted)
    if len(found) != 1:
        raise which(phrase, found) if found else not_found(phrase, scope)
    return found[0]


def which(phrase: Phrase, paths: list[str], *, or_all: bool = False) -> Unclear:
    text = tr(f'Which do you mean by "{phrase.plain}"?', f'"{phrase.plain}": 어느 것인가요?')
    meanings = [[path] for path in paths] + ([paths] if or_all and len(paths) > 1 else [])
    return Unclear(text, phrase.role, phrase, meanings)


def not_found(phrase: Phrase, scope: Scope) -> Unclear:
    """It offers what is called so elsewhere, or with another extension."""
    near = best_of(scope.matches(split_extension(phrase.plain)[0]))
    text = tr(
        f'I cannot find "{phrase.plain}". Which do you mean?',
        f'"{phrase.plain}": 찾을 수 없습니다. 어느 것인가요?',
    )
    return Unclear(text, phrase.role, phrase, [[match.path] for match in near])


def pointed_at(phrase: Phrase, scope: Scope, beside: str = "") -> str | None:
    """The folder that "here", "there", "up" and the like mean. The files at hand are `beside`."""
    pointer = None if phrase.is_quoted or phrase.paths else lexicon.pointer(phrase.plain)
    if pointer == "up":
        start = beside if beside and scope.cwd == scope.top else scope.cwd
        return Paths(scope.paths.view, start).resolve("../" * (count_in(phrase.plain) or 1))
    if pointer == "there":
        if len(scope.results) == 1 and scope.is_folder(scope.results[0]):
            return scope.results[0]
        folders = {split_path(path)[0] for path in scope.results}
        return folders.pop() if len(folders) == 1 else scope.focus or beside or None
    if pointer == "home":
        bounds = scope.paths.view.bounds
        return bounds.home if bounds.contains(bounds.home) else scope.top
    places = {"here": scope.cwd, "same": beside or scope.cwd, "root": scope.top}
    return (places | {"everywhere": scope.top}).get(pointer or "")


def destination(phrase: Phrase, scope: Scope, beside: str = "", *, start: str = "") -> str:
    """The folder that is meant, if there is one; or else a new one, named just as it was said."""
    if phrase.paths or (there := pointed_at(phrase, scope, beside)):
        return phrase.paths[0] if phrase.paths else str(there)
    name, around = phrase.plain, (phrase.before, phrase.after)
    if lexicon.pointer(name) or lexicon.has("no_place", name):
        raise Unclear(tr("Which folder?", "어느 폴더인가요?"), phrase.role)
    is_beside = beside and lexicon.has("beside", " ".join(around))
    home = start or (beside if is_beside else scope.cwd)
    is_new = any(lexicon.has("named_anew", words) for words in around)
    within = [home] if start or is_beside or is_new else []
    if typed := _as_typed(phrase, scope, "folder", within):
        return typed
    found = [m for m in scope.matches(name, within, "folder") if _may_stand_for(m, name, is_new)]
    if (found or squashed(name) in scope.learned) and " > " not in name:
        best = _nearest([m.path for m in best_of(found)], scope, within or [beside or scope.cwd])
        if len(best) > 1:
            raise which(phrase, best)
        return best[0] if best else scope.learned[squashed(name)]
    if nested := _outer_and_inner(phrase, scope):
        outer = destination(Phrase("to", nested[0]), scope, beside, start=start)
        return destination(phrase.saying(nested[1]), scope, beside, start=outer)
    return Paths(scope.paths.view, home).resolve(name)


def _may_stand_for(match: Match, name: str, is_new: bool) -> bool:
    """A name that was spelled out is never swapped for a translation, nor any for a synonym."""
    if is_new or SEPARATORS.search(name):
        return match.is_whole and match.fit >= Fit.LITERAL
    return match.fit >= Fit.TRANSLATED or (match.fit == Fit.TYPO and match.is_whole)


def _outer_and_inner(phrase: Phrase, scope: Scope) -> tuple[str, str] | None:
    name = phrase.plain
    if found := re.fullmatch(r"(.+?) > (.+)|([^/\\.~:]+)[/\\](.+)", name):
        return (found[1], found[2]) if found[1] else (found[3], found[4])
    korean, english = (
        lexicon.cue(f"nested_{one}").fullmatch(name) for one in ("korean", "english")
    )
    first, _, rest = name.partition(" ")
    ways = [korean and (korean[1], korean[2]), english and (english[2], english[1])]
    ways += [(first, rest)] if rest and lexicon.synonyms(first.lower()) & _USUAL_FOLDERS else []
    for outer, inner in filter(None, () if phrase.is_quoted else ways):
        if lexicon.pointer(outer) or any(m.is_whole for m in scope.matches(outer, wanted="folder")):
            return outer, inner
    return None


_USUAL_FOLDERS = {"desktop", "download", "document"}


def sibling(paths: list[str], others: list[str]) -> list[str]:
    """Of tied `paths`, those that are named most like the `others` that were listed with them."""
    shared = {p: max(len(os.path.commonprefix([p, other])) for other in others) for p in paths}
    folders = {child(split_path(other)[0], "") for other in others}
    best = [p for p in paths if shared[p] == max(shared.values()) and p not in others]
    return [path for path in best if path.startswith(tuple(folders))] or paths
