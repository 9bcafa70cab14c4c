"""Where something is to go: a folder that exists, or a new one, named just as it was said."""

import re

from sayso.commands.framework.request import Phrase
from sayso.commands.framework.speech import Unclear
from sayso.contract.language import has_hangul, tr
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.grounding import Scope, as_typed, best_of, nearest, pointed_at, which
from sayso.planning.builtin.index import squashed
from sayso.planning.builtin.scorer import Fit, Match
from sayso.workspace.names import split_path
from sayso.workspace.paths import SEPARATORS, Paths

_USUAL_FOLDERS = {"desktop", "download", "document"}
_SURE_OF_A_NEW_NAME = 0.6


def destination(phrase: Phrase, scope: Scope, beside: str = "", *, start: str = "") -> str:
    """The files at hand are in `beside`. With `start`, it lies in that folder."""
    if there := phrase.paths[0] if phrase.paths else pointed_at(phrase, scope, beside):
        return there
    name, around = phrase.plain, f"{phrase.before}□{phrase.after}"
    if not phrase.is_quoted and (lexicon.pointer(name) or lexicon.has("no_place", name)):
        raise Unclear(tr("Which folder?", "어느 폴더인가요?"), phrase.role)
    made = [path for path in scope.made if squashed(split_path(path)[1]) == squashed(name)]
    if made and not start and scope.is_folder(made[-1]):
        return made[-1]
    home = start or (beside if beside and lexicon.has("beside", around) else scope.cwd)
    is_new = lexicon.has("named_anew", around)
    within = [home] if start or is_new else []
    if typed := as_typed(phrase, scope, "folder", within):
        return typed
    if learned := scope.learned.get(squashed(name)):
        return learned
    nested = _outer_and_inner(phrase, scope)
    is_nested = " > " in name or (nested and lexicon.pointer(nested[0]))
    found = [] if is_nested else scope.matches(name, within, "folder")
    fitting = best_of([match for match in found if _may_stand_for(match, name, is_new)])
    if best := nearest([match.path for match in fitting], scope, within or [beside or scope.cwd]):
        if len(best) > 1:
            raise which(phrase, best)
        return best[0]
    if nested:
        is_beside = beside and lexicon.pointer(nested[0]) == "there" and not scope.made
        place = Phrase("to", nested[0], paths=(beside,) if is_beside else ())
        outer = destination(place, scope, beside, start=start)
        return destination(phrase.saying(nested[1]), scope, beside, start=outer)
    if not phrase.is_quoted and has_hangul(name) and lexicon.pointer(name.split()[0]) == "there":
        raise Unclear(tr("Which folder?", "어느 폴더인가요?"), phrase.role)
    new = Paths(scope.paths.view, home).resolve(name)
    alike = [match.path for match in best_of(found) if match.is_whole and " " in name]
    if not (is_new or start or phrase.is_quoted) and (
        alike or phrase.sureness < _SURE_OF_A_NEW_NAME
    ):
        raise which(phrase, [*alike, new])
    return new


def _may_stand_for(match: Match, name: str, is_new: bool) -> bool:
    """A name that was spelled out is never swapped for a translation, nor any for a synonym."""
    if is_new or SEPARATORS.search(name):
        return match.is_whole and match.fit >= Fit.LITERAL
    if match.fit == Fit.TRANSLATED and name.endswith("용"):
        return False  # 발송용 is a name that was made up for the occasion
    if not match.is_whole and lexicon.has("bare_period", name.lower()):
        return False  # the folders of many things have a month in their names
    if not match.is_whole and match.explained == 1 and match.fit >= Fit.LITERAL:
        return name.isascii() or squashed(name) in squashed(split_path(match.path)[1])
    is_described = match.fit == Fit.LOOSE and match.explained > 1
    return match.fit >= Fit.TRANSLATED or is_described or (match.fit == Fit.TYPO and match.is_whole)


def _outer_and_inner(phrase: Phrase, scope: Scope) -> tuple[str, str] | None:
    name = phrase.plain
    if found := re.fullmatch(r"(.+?) > (.+)|([^/\\.~:]+)[/\\](?!.* (?:in|inside) )(.+)", name):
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
