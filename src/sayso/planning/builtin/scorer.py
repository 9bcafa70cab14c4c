"""The one scorer of names: how well the words said fit the words of a whole path."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from sayso.planning.builtin import lexicon
from sayso.planning.builtin.index import Names, squashed
from sayso.planning.builtin.lexicon import singular, synonyms
from sayso.planning.builtin.quantities import MONTHS, month_number
from sayso.planning.builtin.sounds import skeleton, sound_alike
from sayso.workspace.kinds import endings
from sayso.workspace.names import folded, nfc, split_extension, split_path

_MONTH = rf"(?:\d\d? ?월|\b(?:{'|'.join(MONTHS)})\b)"
_WORDS = re.compile(
    rf"{_MONTH}(?: ?\d\d?(?:일|st|nd|rd|th|\b))?|(?<![a-z])(?:[a-z]|mp)\d+|\d+|[a-z]+|[^\W\d_a-z]+"
)
_MOST_GUESSED = 300


class Fit(IntEnum):
    GUESS = 0  # but for words that are nowhere in the path
    TYPO = 1
    LOOSE = 2  # by a synonym or the start of a word, or but for a word such as "sheet"
    TRANSLATED = 3  # in the other language, by sound, or by a short form
    LITERAL = 4
    EXACT = 5  # the very name


class Match(NamedTuple):
    """Ordered from worst to best. `named` is how many of the words are in the name itself."""

    fit: Fit
    is_whole: bool  # whether the name has no other words
    named: int
    path: str
    explained: int = 0  # of the words


def _spaced(text: str) -> str:
    """Folded, with one space between words."""
    return re.sub(
        r"[\W_]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z](?![A-Z]))", " ", nfc(text))
    ).casefold()


class Word:
    """One word of a spoken name, and the forms in which a path may have it."""

    def __init__(self, text: str, names: Names, *, typos: bool) -> None:
        self.text = text
        self.endings = endings([kind]) if (kind := lexicon.kind_of(text)) else ()
        self.is_optional = lexicon.whole("word", text) == "optional"
        own = {text, singular(text), lexicon.cue("word_ending").sub("", text)}
        self.forms = {slip: Fit.TYPO for form in own if typos for slip in _slips(form, names.words)}
        self.forms |= dict.fromkeys(_short_forms(text, names) if typos else (), Fit.LOOSE)
        for other in set().union(*map(synonyms, own)):
            is_foreign = other.isascii() != text.isascii()
            is_same = is_foreign or _shortens(text, other) or _shortens(other, text)
            self.forms[other] = Fit.TRANSLATED if is_same else Fit.LOOSE
        for form in own if text.isalpha() else ():
            alike = names.words_by_sound.get(skeleton(form), [])
            self.forms |= {word: Fit.TRANSLATED for word in alike if sound_alike(form, word)}
        self.forms |= dict.fromkeys(own, Fit.LITERAL)

    @property
    def needles(self) -> set[str]:
        """Every squashed name that has the word holds one of these."""
        if month := month_number(self.text):
            return {str(month), MONTHS[month - 1][:3]}
        return {re.sub("^[a-z]?0*(?=\\d)", "", form) for form in self.forms}

    @cached_property
    def _patterns(self) -> list[tuple[Fit, re.Pattern[str]]]:
        if month := month_number(self.text):
            return _date_patterns(month, self.text)
        found: dict[Fit, list[str]] = {}
        for form in sorted(self.forms, key=len, reverse=True):
            found.setdefault(self.forms[form], []).append(_pattern(form))
        if self.text.isascii() and self.text.isalpha() and len(self.text) > 3:
            found.setdefault(Fit.LOOSE, []).append(rf"(?<![a-z]){self.text}[a-z]+")
        return [(fit, re.compile("|".join(found[fit]))) for fit in sorted(found, reverse=True)]

    def found_in(self, spaced: str) -> tuple[Fit, re.Match[str]] | None:
        for fit, pattern in self._patterns:
            if found := pattern.search(spaced):
                return fit, found
        return None


def _pattern(form: str) -> str:
    if form.isdigit():  # alone, or as the year or the day of a longer date
        in_a_date = rf"|(?<!\d){form}(?=\d\d)|(?<=\d\d){form}(?!\d)" if len(form) == 4 else ""
        return rf"(?<!\d)0*{form.lstrip('0') or 0}(?!\d){in_a_date}"
    if re.fullmatch(r"[a-z]\d+", form):  # v2 is also ver. 02
        return rf"(?<![a-z]){form[0]}[a-z]{{0,6}} ?0*{form[1:].lstrip('0') or 0}(?!\d)"
    letters = " ?".join(form)
    return rf"(?<![a-z]){letters}(?:e?s)?(?![a-z])" if form.isascii() else letters


def _date_patterns(month: int, text: str) -> list[tuple[Fit, re.Pattern[str]]]:
    name = MONTHS[month - 1]
    spelled = rf"(?<!\d)0?{month} ?월|(?<![a-z]){name[:3]}(?:{name[3:]})?(?![a-z])"
    year = r"(?<!\d)(?:(?:20)?\d\d ?)"
    if day := re.search(r"(?<=[월a-z ])\d+", text):
        number = int(day[0])
        either = rf"(?:{spelled}) ?0?{number}(?!\d)일?|{year}?{month:02} ?{number:02}(?!\d)"
        return [(Fit.LITERAL, re.compile(either))]
    digits = rf"{year}{month:02}(?: ?[0-3]\d)?(?!\d)|(?<!\d){month:02}(?:[0-3]\d)?(?!\d)"
    digits = rf"(?<!20\d\d \d\d )(?!(?<=20\d\d )\d\d \d\d)(?:{digits})"  # a day is no month
    return [(Fit.LITERAL, re.compile(spelled)), (Fit.TRANSLATED, re.compile(digits))]


def _shortens(short: str, long: str) -> bool:
    return re.match(".*".join(singular(short)), long) is not None


def _short_forms(word: str, names: Names) -> list[str]:
    """The known words that `word` may shorten (법카), or that may shorten it (INV)."""
    starts = [known for known in names.words if word.startswith(known) and known != word]
    if word.isascii() or len(word) < 2:
        return starts
    whole = [known for known in starts if len(known) == len(word) - 1]
    return whole + re.findall("[가-힣]{0,2}?".join(word), names.vocabulary)


def _slips(word: str, known: list[str]) -> set[str]:
    """The known words that are one slip of the finger away."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    def keys(text: str) -> str:
        return unicodedata.normalize("NFD", text)

    if len(keys(word)) < 5 or word.isdigit():
        return set()
    near = process.extract(word, known, scorer=OSA.distance, score_cutoff=1, limit=50)
    return {found for found, *_ in near if OSA.distance(keys(word), keys(found)) == 1}


def _pieces(run: str, names: Names) -> list[str]:
    """A run of Hangul with no spaces as the fewest known words, or else as it is."""

    def is_known(word: str) -> bool:
        listed = synonyms(word) or lexicon.kind_of(word) or lexicon.whole("word", word)
        return bool(listed) or (len(word) > 1 and word in names.vocabulary)

    best: dict[int, list[str]] = {0: []}
    for end in range(1, len(run) + 1 if run.isalpha() and not run.isascii() else 0):
        ways = [[*best[at], run[at:end]] for at in best if is_known(run[at:end])]
        best |= {end: min(ways, key=len)} if ways else {}
    return best.get(len(run), [run])


@lru_cache(maxsize=64)
def words_of(spoken: str, names: Names, *, typos: bool = False) -> list[Word]:
    merged: list[str] = []
    for token in _WORDS.findall(_spaced(re.sub(r"['’]s\b|(?<=\d)s\b", "", spoken))):
        if merged and synonyms(merged[-1] + token):  # 바탕 화면, to do
            merged[-1] += token
        else:
            merged += _pieces(token, names)
    # A letter that ends a name is no article.
    meant = [t for t in merged if lexicon.whole("word", t) != "empty" or t == merged[-1] == "a"]
    words = [Word(token, names, typos=typos) for token in meant or merged]
    if words[1:] and all(word.is_optional for word in words):
        words[0].is_optional = False  # "the client list" is not just any list
    return words


def matches(
    spoken: str,
    names: Names,
    top: str,
    extra: Iterable[str] = (),
    accept: Callable[[str], bool] | None = None,
) -> list[Match]:
    """All that `spoken` may mean, best first, among `extra` and the `names` that `accept` takes.

    Each word must be in the name, in a folder above it, or be the file's kind. Only where
    nothing fits so are slips allowed, and after that words that are not there.
    """
    extra = list(extra)
    stem, extension = split_extension(spoken)
    for fit in (Fit.LOOSE, Fit.TYPO, Fit.GUESS):
        words = words_of(stem, names, typos=fit == Fit.TYPO)
        known = _candidates(spoken, words, names, each=fit == Fit.GUESS) if accept else ()
        paths = (
            p for p in filter(accept, {*extra, *known}) if folded(p).endswith(extension.lower())
        )
        if found := [m for path in paths if (m := _match(spoken, words, path, top, fit))]:
            return sorted(found, reverse=True)
    return []


def _candidates(spoken: str, words: list[Word], names: Names, *, each: bool) -> set[str]:
    """What has the most telling word (or `each` one) in its name, or lies in a folder that has."""
    whole = squashed(spoken)
    found = {*names.containing(f"\0{whole}\0"), *names.containing(f"\0{whole}.")}
    telling = [word for word in words if not (word.endings or word.is_optional)] or words
    if each:
        paths = (islice(names.containing(n), _MOST_GUESSED) for w in telling for n in w.needles)
        return found.union(*paths) if len(words) > 1 else set()
    telling = sorted(telling, key=lambda word: (word.text.isalpha(), min(map(len, word.needles))))
    named = {path for word in telling[-1:] for n in word.needles for path in names.containing(n)}
    folders = named & names.listings.keys() if len(words) > 1 else ()
    return found.union(named, *map(names.beneath, folders))


def _match(spoken: str, words: list[Word], path: str, top: str, least: Fit) -> Match | None:
    folder, name = split_path(path)
    stem = split_extension(name)[0]
    if folded(name) == folded(spoken):
        return Match(Fit.EXACT, True, len(words), path)
    if squashed(spoken) in {squashed(stem), squashed(name)} - {""}:
        return Match(Fit.LITERAL, True, len(words), path)
    rest = spaced = _spaced(stem)
    fits, named, is_of_kind = [], 0, False
    for word in words:
        found = word.found_in(spaced)
        if word.endings and folded(name).endswith(word.endings) and not _is_literal(found):
            is_of_kind = True
        elif found:
            fits.append(found[0])
            named, rest = named + 1, rest.replace(found[1][0], " ", 1)
        elif found := word.found_in(_spaced(folder[len(top) :])):
            fits.append(found[0])
        elif word.is_optional or (least == Fit.GUESS and word.text.isalpha() and not word.endings):
            fits.append(Fit.LOOSE if word.is_optional else Fit.GUESS)
        else:
            return None
    missed = fits.count(Fit.GUESS)
    if not (named or is_of_kind) or (missed and (not named or 2 * missed > len(words))):
        return None
    is_whole = bool(named) and not any(map(_tells_apart, rest.split()))
    return Match(min(fits, default=Fit.LOOSE), is_whole, named, path, len(words) - missed)


def _tells_apart(word: str) -> bool:
    """In a name, a lone letter is no article."""
    return (word.isascii() and len(word) == 1) or lexicon.whole("word", word) != "empty"


def _is_literal(found: tuple[Fit, re.Match[str]] | None) -> bool:
    return found is not None and found[0] == Fit.LITERAL


def path_has(word: Word, path: str, top: str) -> bool:
    """Whether the word is anywhere in the path, or is its kind."""
    return (
        folded(path).endswith(word.endings) or word.found_in(_spaced(path[len(top) :])) is not None
    )
