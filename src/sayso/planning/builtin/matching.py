"""Which files a name means: exactly, or by part, word list, sound or typo."""

import os
import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from itertools import islice, pairwise
from typing import NamedTuple

from sayso.planning.builtin.index import Names
from sayso.planning.builtin.sounds import skeleton, sound_alike
from sayso.planning.builtin.vocabulary import kind_of, singular, synonyms
from sayso.workspace.kinds import endings
from sayso.workspace.names import folded, nfc, split_extension

_MAX_CANDIDATES = 300
_EMPTY_WORDS = frozenset(
    "the a an my our that this of for from file folder directory dir".split()
    + "entire whole damn stupid bloody one his her their".split()
    + "파일 폴더 디렉토리 내 그 그거 저 저거 이거 그놈의 것 거 꺼 년 년도 번 번째".split()
)
_SURNAMES = tuple("김이박최정강윤")
# People add these to a name that they say, whether or not the file's name has them.
_LOOSE_WORDS = frozenset(
    "손님 고객 환자 님 씨 자료 문서 내용 관련 관련된".split()
    + "scan document doc sheet list thing stuff mr ms".split()
)
_KOREAN_TAIL = re.compile(r"(?<=..)(?:파일|폴더|본|들|용|씨|님|서)$")
_MONTHS = "january february march april may june july august september october november december"

_DAY = re.compile(
    rf"(?:(?P<month>\d\d?)월|(?P<name>{_MONTHS.replace(' ', '|')}))"
    r" ?(?P<day>\d\d?)(?:일|st|nd|rd|th|\b)",
    re.IGNORECASE,
)


class Fit(IntEnum):
    TYPO = 1
    LOOSE = 2  # but for a word such as 손님 or "scan"
    PART = 3  # every word said is in the name, which has more
    TRANSLATED = 4  # the whole name, in the other language
    WHOLE = 5  # the whole name, but for its extension or separators
    EXACT = 6


class Match(NamedTuple):
    path: str
    fit: Fit


def _tokens(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", nfc(text)).casefold()
    return [word.lstrip("0") or "0" for word in re.findall(r"\d+|[a-z]+|[^\W\d_a-z]+", spaced)]


def _squashed(text: str) -> str:
    return re.sub(r"[\W_]+", "", folded(text))


class Word:
    """One word of a spoken name, and the forms in which a file's name may have it."""

    def __init__(self, text: str, names: Names, *, typos: bool) -> None:
        self.text = text
        self.own = {text, singular(text), _KOREAN_TAIL.sub("", text)}
        self.translations = set().union(*map(synonyms, self.own)) - self.own
        self.translations |= {
            str(number) for number, month in enumerate(_MONTHS.split(), 1)
            if month in self.own | self.translations
        }  # fmt: skip
        if not text.isdigit():
            for form in self.own:
                alike = names.words_by_sound.get(skeleton(form), [])
                self.translations |= {word for word in alike if sound_alike(form, word)}
        self.slips = _slips(text, names.words) if typos else set()
        self.endings = endings([kind]) if (kind := kind_of(text)) else ()

    @property
    def forms(self) -> set[str]:
        return self.own | self.translations | self.slips

    def found_in(self, tokens: list[str]) -> tuple[Fit, str] | None:
        """How well, and in which form, it occurs among a name's tokens."""
        ranked = (
            (Fit.WHOLE, self.own),
            (Fit.TRANSLATED, self.translations),
            (Fit.TYPO, self.slips),
        )
        for fit, forms in ranked:
            for form in sorted(forms, key=len, reverse=True):
                if _occurs(form, tokens, loosely=fit == Fit.WHOLE):
                    return fit, form
        return None


def _occurs(form: str, tokens: list[str], *, loosely: bool) -> bool:
    if not form.isascii():  # Korean compounds have no spaces to go by
        is_surname = form in _SURNAMES and any(len(t) == 3 and t[0] == form for t in tokens)
        return is_surname or form in tokens or (len(form) > 1 and form in "".join(tokens))
    pairs = (first + second for first, second in pairwise(tokens))
    return (
        form in map(singular, tokens)
        or form in tokens
        or (form.isdigit() and len(form) in (3, 4) and _has_day(form.zfill(4), tokens))
        or (not form.isdigit() and form in pairs)
        or (
            loosely and len(form) > 3 and form.isalpha() and any(t.startswith(form) for t in tokens)
        )
    )


def _has_day(day: str, tokens: list[str]) -> bool:
    """Whether month and day stand in a longer date, such as 20240304 or 2024-03-04."""
    padded = [token.zfill(2) for token in tokens]
    return any(len(token) > 4 and token.endswith(day) for token in tokens) or any(
        first + second == day for first, second in pairwise(padded)
    )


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


def _compound(token: str, names: Names) -> list[str]:
    """택시영수증 as 택시 and 영수증, where no name has it whole."""

    def is_known(word: str) -> bool:
        return bool(synonyms(word)) or any(names.containing(word))

    if token.isascii() or len(token) < 4 or is_known(token):
        return [token]
    halves = ([token[:cut], token[cut:]] for cut in range(2, len(token) - 1))
    return next((both for both in halves if all(map(is_known, both))), [token])


def _as_digits(day: re.Match[str]) -> str:
    """`3월 4일` and `March 4` are `0304` in a name."""
    month = day["month"] or _MONTHS.split().index(day["name"].lower()) + 1
    return f" {int(month):02}{int(day['day']):02} "


def words_of(spoken: str, names: Names, *, typos: bool = False) -> list[Word]:
    tokens = _tokens(_DAY.sub(_as_digits, re.sub(r"'s\b", "", spoken)))
    merged: list[str] = []
    for token in tokens:
        # 바탕 화면, to do and 3 월 are each one word of the glossary.
        if merged and synonyms(merged[-1] + token) and merged[-1] not in _EMPTY_WORDS:
            merged[-1] += token
        else:
            merged += _compound(token, names)
    meant = [token for token in merged if token not in _EMPTY_WORDS] or merged
    return [Word(re.sub("(?<=..)의$", "", token), names, typos=typos) for token in meant]


def matches(spoken: str, names: Names, nearby: Iterable[str], top: str) -> list[Match]:
    """All that `spoken` may mean, among the workspace's `names` and the paths `nearby`."""
    nearby = list(nearby)
    stem, extension = split_extension(spoken)
    if extension:
        whole = folded(spoken)
        paths = {*names.called(whole), *nearby}
        if exact := [path for path in paths if folded(os.path.basename(path)) == whole]:
            return [Match(path, Fit.EXACT) for path in exact]
    for typos in (False, True):
        words = words_of(stem, names, typos=typos)
        found = (
            Match(path, fit)
            for path in _candidates(stem, words, names, nearby)
            if folded(path).endswith(extension.lower()) and (fit := _fit(stem, words, path, top))
        )
        if listed := list(found):
            return [match for match in listed if match.fit > Fit.LOOSE] or listed
    return []


def _candidates(spoken: str, words: list[Word], names: Names, nearby: list[str]) -> set[str]:
    forms = {form for word in words for form in word.forms if len(form) > 1 or not form.isascii()}
    forms |= {"".join(word.text for word in words)}  # v2
    forms |= {form[-2:] for form in forms if form.isdigit() and len(words) == 1}
    forms |= {form[:2] for form in forms if len(form) > 3 and not form.isascii()}  # typed unspaced
    if all(word.endings for word in words):
        forms |= {ending + "\0" for word in words for ending in word.endings}
    found = set(nearby)
    for form in {folded(spoken), *forms}:
        paths = list(islice(names.containing(form), _MAX_CANDIDATES))
        if len(paths) == _MAX_CANDIDATES:  # the cap must not fall on a whole name
            paths += islice(names.called(form), _MAX_CANDIDATES)
            paths += islice(names.containing(f"\0{form}."), _MAX_CANDIDATES)
        found.update(paths)
    return found


def _fit(spoken: str, words: list[Word], path: str, top: str) -> Fit | None:
    folder, name = os.path.split(path)
    stem = split_extension(name)[0]
    if folded(name) == folded(spoken):
        return Fit.EXACT
    if _squashed(spoken) and _squashed(spoken) in (_squashed(stem), _squashed(name)):
        return Fit.WHOLE
    tokens, above = _tokens(stem), _tokens(folder[len(top) :])
    in_name, of_kind, passed_over = [], False, False
    for word in words:
        if found := word.found_in(tokens):
            in_name.append(found)
        elif word.endings and folded(name).endswith(word.endings):
            of_kind = True
        elif not word.found_in(above):
            if word.text not in _LOOSE_WORDS and not word.text.endswith("님"):
                return None
            passed_over = True
    if not in_name:
        return Fit.PART if of_kind and not passed_over else None
    said = sum(len(form) for _, form in in_name)
    covered = said >= sum(len(singular(token)) for token in tokens)
    shape = Fit.LOOSE if passed_over else Fit.WHOLE if covered else Fit.PART
    return min(shape, *(fit for fit, _ in in_name))


def name_patterns(spoken: str, names: list[str], index: Names) -> list[str]:
    """`--name` patterns for files said to have `spoken` in their names, among `names`."""
    lowered = [folded(name) for name in names]
    for form in (folded(spoken), singular(folded(spoken))):
        if any(form in name for name in lowered):
            return [f"*{spoken[: len(form)] if folded(spoken).startswith(form) else form}*"]
    words = words_of(spoken, index)
    found = ([word.found_in(_tokens(name)) for word in words] for name in lowered)
    patterns = {
        "*" + "*".join(sorted((hit[1] for hit in hits if hit), key=name.find)) + "*"
        for name, hits in zip(lowered, found, strict=True)
        if hits and all(hits)
    }
    return sorted(patterns) or [f"*{spoken}*"]
