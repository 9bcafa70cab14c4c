"""Labels: when two are the same, which words are labels, and what each promises."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sayso.documents.facts.values import Kind
from sayso.documents.model import DOUBTFUL

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_LONGEST = 48
_MARKER = re.compile(
    r"^(?:[①-⑳㉮-㉻ㅇ]|\(?\d{1,2}[.)]|\(?[가나다라마바사아자차카타파하][.)]|제\d+조)\s*(?=\D)"
)
_MISREAD_BULLET = re.compile(rf"^{DOUBTFUL}\S (?=\S\S)")
_BRACKET = re.compile(r"[(\[]([^()\[\]]*)[)\]]|\d+(?:\.\d+)? ?%")
_TWO_LANGUAGES = re.compile(
    r"([가-힣][가-힣 ]*?)[ /]*([a-z][a-z .#]+)|([a-z][a-z .#]+?)[ /]+([가-힣][가-힣 ]*)"
)
_ABOUT = re.compile("(?:정보|인적사항|information|info|details)$")
_ENDINGS: dict[Kind, re.Pattern[str]] = {
    kind: re.compile(f"(?:{pattern})$") for kind, pattern in _DATA["endings"].items()
}


def _words(text: str) -> str:
    """In lower case, without signs. Korean has no spaces, as forms spread its letters out."""
    text = re.sub(r"#|\b(?:number|num|nr)\b", " no", unicodedata.normalize("NFKC", text).lower())
    text = " ".join(re.sub(r"[\W_]+", " ", text.replace(".", "")).split())
    return re.sub(r" (?=[가-힣])|(?<=[가-힣]) ", "", text)


def key_of(text: str) -> str:
    """Equal for `작 성 일`, `작성일자` and `작성 년월일`."""
    return re.sub(r"(?<=..)(?:일자|[년연]월일|날짜)$", "일", _words(text).replace(" ", ""))


def _keys(entries: str) -> list[str]:
    return [key_of(entry) for entry in entries.split("|")]


_SAME = {key: frozenset(keys) for keys in map(_keys, _DATA["same"]) for key in keys}
_PARTIES: dict[str, str] = {
    key: party for party, entries in _DATA["parties"].items() for key in _keys(entries)
}
CORNERS = frozenset(_keys(_DATA["corners"]))
OPENERS = frozenset(_keys(_DATA["openers"]))
ITEMS, TOTALS = frozenset(_keys(_DATA["items"])), frozenset(_keys(_DATA["totals"]))
_KNOWN = {*_SAME, *_PARTIES, *ITEMS, *TOTALS, *_keys(_DATA["texts"])}


class Label(NamedTuple):
    """A text, read as a label."""

    whole: str = ""  # the key with its brackets, which tells 성명(한글) from 성명(영문)
    keys: tuple[str, ...] = ()  # without them, and then each other name that it gives itself
    kind: Kind = "any"
    party: str = ""  # that it names, as `공급자 상호` does
    is_known: bool = False

    @property
    def is_listed(self) -> bool:
        """Whether it is known by more than its ending."""
        return bool(self.keys) and (self.keys[0] in _KNOWN or bool(self.party and self.is_known))

    @property
    def is_party(self) -> bool:
        """Whether it is a party's word and no more."""
        return bool(self.keys) and _ABOUT.sub("", self.keys[0]) in _PARTIES


@lru_cache(maxsize=4096)
def label_of(text: str) -> Label:
    """No keys, if `text` cannot be a label."""
    if len(text) > 3 * _LONGEST or len(text := " ".join(text.split())) > _LONGEST:
        return Label()
    text = unicodedata.normalize("NFKC", _MARKER.sub("", _MISREAD_BULLET.sub("", text))).lower()
    outside = _BRACKET.sub(" ", text).strip(" :")
    others = [name for name in _BRACKET.findall(text) if not _kind_in_brackets(name)]
    names = [outside, *_BRACKET.findall(text)] if _words(outside) else [text]
    if not re.search(r"[^\W\d_]", names[0]):
        return Label()
    if both := _TWO_LANGUAGES.fullmatch(outside):
        halves = [half for half in both.groups() if half]
        names[:1] = [*halves, outside] if all(map(_is_known, halves)) else [outside]
        others += names[1:3] if names[0] != outside else []
    elif len(halves := outside.split("/")) == 2 and all(key_of(h) in _PARTIES for h in halves):
        names[:1], others = halves, [halves[1], *others]  # Shipper/Exporter
    party = next(filter(None, (_PARTIES.get(_ABOUT.sub("", key_of(name))) for name in names)), "")
    keys = [key_of(names[0]), *(key_of(n) for n in names[1:] if n in others and _is_known(n))]
    is_known = _is_known(names[0]) or _ABOUT.sub("", keys[0]) in _PARTIES
    if not party and (split := _after_a_party(keys[0])):
        party, is_known = split[0], True
        keys.append(split[1])
    return Label(key_of(text), tuple(keys), _kind(names[0]), party, is_known)


def _kind_in_brackets(name: str) -> bool:
    """`합계(부가세)` says what is in the total, and does not make it the tax."""
    return _kind(name) == "amount" or key_of(name) in _PARTIES


def _after_a_party(key: str) -> tuple[str, str] | None:
    """The party and the label of `공급자상호` or `vendorname`."""
    for cut in range(len(key) - 1, 1, -1):
        if key[:cut] in _PARTIES and (key[cut:] in _SAME or key[cut:] == "명"):
            return _PARTIES[key[:cut]], "상호" if key[cut:] == "명" else key[cut:]
    return None


def _is_known(name: str) -> bool:
    words = _words(name)
    if key_of(name) in _KNOWN:
        return True
    is_short = len(words) <= 12 if re.search("[가-힣]", words) else words.count(" ") < 4
    return is_short and not re.search(r"\d", words) and _kind(name) != "any"


def _kind(name: str) -> Kind:
    words = _words(name)
    if kind := next((kind for kind, end in _ENDINGS.items() if end.search(words)), None):
        return kind
    return "text" if key_of(name) in _SAME or key_of(name) in _PARTIES else "any"


def spellings(key: str) -> frozenset[str]:
    return _SAME.get(key, frozenset([key]))


def meanings(key: str) -> list[frozenset[str]]:
    """The keys that a person's word may stand for, the likeliest first."""
    broad = [
        tier for entry in _DATA["broad"] if key in _keys(entry["words"]) for tier in entry["means"]
    ]
    wider = [frozenset().union(*map(spellings, _keys(tier))) for tier in broad]
    return [frozenset([key]), spellings(key), *wider]


def party_word(party: str, *, in_english: bool) -> str:
    words: list[str] = _DATA["parties"][party].split("|")
    return next((word for word in words if word.isascii() == in_english), words[0])


def party_of(key: str) -> str:
    return _PARTIES.get(key, "")
