"""Which files and folders a phrase means, here and now."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise
from typing import Literal

from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.speech import Unclear
from sayso.contract.language import tr
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.index import Names, names_around, squashed
from sayso.planning.builtin.quantities import count_in
from sayso.planning.builtin.scorer import Fit, Match, matches, path_has, words_of
from sayso.workspace.bounds import outside
from sayso.workspace.known_folders import LABELS, known_folder
from sayso.workspace.locks import is_owner_file
from sayso.workspace.names import child, folded, is_within, split_extension, split_path
from sayso.workspace.paths import Paths

_FEW = 500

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
    care: Fit = Fit.GUESS  # how well a name must fit, for what this step and those after it do
    reasons: str = ""  # the asides of the request at hand
    corrected: list[str] = field(default_factory=list)  # the files of the plan that this amends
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

    @property
    def last_command(self) -> str:
        return self.last_line.partition(" ")[0]

    def matches(
        self,
        spoken: str,
        within: Sequence[str] = (),
        wanted: Wanted = "any",
        kinds: tuple[str, ...] = (),
    ) -> list[Match]:
        """Best first. A walk that was cut short goes on, unless the very name is at hand."""

        def accept(path: str) -> bool:
            return (
                (not within or any(_is_beneath(path, folder) for folder in within))
                and (wanted == "any" or (wanted == "folder") == self._is_a_folder(path))
                and folded(path).endswith(kinds or "")
                and (spoken.startswith("~") or not is_owner_file(split_path(path)[1]))
                and (not self.made or self.paths.view.entry(path) is not None)
            )

        inside = list(islice(chain(*map(self.names.beneath, within)), _FEW))
        if within and len(inside) < _FEW:  # quicker than to sift what the whole workspace has
            found = matches(spoken, self.names, self.top, filter(accept, inside + self.made))
        else:
            found = matches(spoken, self.names, self.top, self.made, accept)
        if self.names.complete or any(
            m.is_whole and split_path(m.path)[0] == self.cwd for m in found
        ):
            return found
        self.names = names_around(self.paths.view.bounds, self.cwd, all_of_them=True)
        return self.matches(spoken, within, wanted, kinds)

    def called(self, words: str, kinds: tuple[str, ...] = (), *, whole: bool = False) -> list[str]:
        found = [m for m in best_of(self.matches(words, kinds=kinds)) if m.fit >= Fit.LOOSE]
        return nearest([m.path for m in found if m.is_whole or not whole], self, ())

    def files_in(self, path: str) -> list[str]:
        entries = self.paths.view.children(path) if self.is_folder(path) else None
        return [path] if entries is None else [e.path for e in entries if e.kind == "file"]

    def _is_a_folder(self, path: str) -> bool:
        return path in self.names.listings or (path in self.made and self.is_folder(path))

    def lookup(self, phrase: Phrase, among: list[str]) -> list[str]:
        """Those of `among` that `phrase` fits best."""
        found = matches(phrase.plain, self.names, self.top, among)
        return list(phrase.paths) or [m.path for m in best_of(found) if m.fit > Fit.GUESS]

    def folder_told_of(self, request: Request) -> str:
        """The one folder that a request's reasons name, if they do."""
        words = re.findall(r"\w{2,}", " ".join(phrase.text for phrase in request.all("why")))
        said = [*words, *map(" ".join, pairwise(words))]
        found = {
            m.path
            for word in said
            for m in self.matches(word, wanted="folder")
            if m.is_whole and m.fit >= Fit.TRANSLATED
        }
        return found.pop() if len(found) == 1 else ""


def _is_beneath(path: str, folder: str) -> bool:
    return path != folder and is_within(path, folder)


def best_of(found: list[Match]) -> list[Match]:
    """The matches that fit as well as any. A whole name in translation beats a part of one."""

    def worth(match: Match) -> tuple[float, ...]:
        if match.fit == Fit.GUESS:
            return 0, match.explained, match.is_whole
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
) -> list[str]:
    """The paths that `phrase` fits best, or of those the nearest. More than one is a tie.

    A fit that is worse than the scope's `care` is a question.
    """
    if phrase.paths:
        return list(phrase.paths)
    if typed := as_typed(phrase, scope, wanted, within):
        return [typed]
    if (learned := scope.learned.get(squashed(phrase.plain))) and scope.paths.view.entry(learned):
        if scope.care >= Fit.TRANSLATED:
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
    paths = _told_apart(nearest([match.path for match in best], scope, within), scope)
    if best and (
        best[0].fit < scope.care
        or (scope.care >= Fit.TRANSLATED and _is_a_stretch(best[0], phrase))
    ):
        raise which(phrase, paths)
    return paths


def _is_a_stretch(match: Match, phrase: Phrase) -> bool:
    """A part of a name, where a whole one was spelled out or a single word was translated."""
    is_translated = match.fit == Fit.TRANSLATED and match.explained == 1
    return not match.is_whole and bool(is_translated or split_extension(phrase.plain)[1])


def _told_apart(paths: list[str], scope: Scope) -> list[str]:
    """Of tied paths, the one that alone has a word of the request's reasons."""
    words = (
        words_of(scope.reasons, scope.names)
        if len(paths) > 1 and scope.care < Fit.TRANSLATED
        else []
    )
    having = (
        [p for p in paths if path_has(word, p, scope.top)]
        for word in words
        if len(word.text) > 1 and not word.endings
    )
    alone = {found[0] for found in having if len(found) == 1}
    return [*alone] if len(alone) == 1 else paths


def as_typed(phrase: Phrase, scope: Scope, wanted: Wanted, within: Sequence[str]) -> str | None:
    """What has that very path, seen from where one is looking."""
    if lexicon.has("not_local", scope.paths.expanded(phrase.plain)):
        raise not_found(phrase, scope)
    if wanted != "file" and not within and (place := system_place(phrase, scope, wanted)):
        return place
    for start in within or filter(None, (scope.focus, scope.cwd)):
        path = Paths(scope.paths.view, start).resolve(phrase.plain, follow=wanted == "folder")
        entry = scope.paths.view.entry(path)
        if entry and (wanted == "any" or (entry.kind == "folder") == (wanted == "folder")):
            is_beside_the_point = entry.kind == "folder" and lexicon.has("file_after", phrase.after)
            return None if wanted == "any" and is_beside_the_point else path
    return None


def system_place(phrase: Phrase, scope: Scope, wanted: Wanted) -> str | None:
    """The drive, or the user's own Desktop or the like, that `phrase` names.

    Only a folder of that name in the workspace that is no leftover in the home comes before it.
    """
    if phrase.is_quoted:
        return None
    bounds = scope.paths.view.bounds
    said = phrase.plain
    if english := lexicon.cue("nested_english").fullmatch(said):
        said = f"{english[2]} {english[1]}"
    drive = lexicon.cue("drive").match((said + phrase.after).lower())
    if drive and not scope.paths.view.stored_name(scope.cwd, phrase.plain):
        letter, inside = (drive[1] or drive[2]).upper(), said[drive.end() :].strip(" >")
        return scope.paths.resolve(f"{letter}:\\{inside}", follow=True)
    words = {squashed(phrase.plain).removesuffix("s")}
    name = next((n for n in LABELS if words & lexicon.synonyms(n.removesuffix("s"))), None)
    if not (name and (wanted == "folder" or says_folder(phrase) or name == "desktop")):
        return None
    if not (folder := known_folder(name)):
        return None
    alike = [m.path for m in scope.matches(phrase.plain, wanted="folder") if m.is_whole]
    if bounds.contains(folder):
        here = {scope.cwd, scope.focus} - {bounds.home}
        return None if any(split_path(path)[0] in here for path in alike) else folder
    if alike or name not in ("desktop", "downloads"):  # the others are also names for new folders
        return None
    raise outside(phrase.plain)


def _is_at_hand(path: str, scope: Scope) -> bool:
    places = {scope.cwd, scope.focus} - {scope.top, ""}
    return any(_is_beneath(path, place) for place in places)


def nearest(paths: list[str], scope: Scope, within: Sequence[str]) -> list[str]:
    is_a_report = scope.last_command == "save"  # it is named after the files that it is about
    if len(paths) > 1 and not is_a_report and (shown := sorted({*paths} & {*scope.results})):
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


def sibling(paths: list[str], others: list[str]) -> list[str]:
    """Of tied `paths`, those that are named most like the `others` that were listed with them."""
    from rapidfuzz.distance import Prefix

    shared = {p: max(Prefix.similarity(p, other) for other in others) for p in paths}
    folders = {child(split_path(other)[0], "") for other in others}
    best = [p for p in paths if shared[p] == max(shared.values()) and p not in others]
    return [path for path in best if path.startswith(tuple(folders))] or paths
