"""Whether a field takes less than it did: a shorter length, a narrower type, fewer codes."""

import math
import re
import unicodedata
from typing import Literal, NamedTuple

from sayso.documents.marks import STRIKE

Narrowing = Literal[
    "shorter", "lower_limit", "narrower", "another_type", "fewer_codes", "fewer_values"
]

# In each family, a later group of names holds every value of an earlier one.
_FAMILIES = {
    "number": (
        "tinyint int8 byte",
        "smallint int16 short",
        "int integer int32 정수 整数",
        "bigint int64 long",
        "float float32 real",
        "double float64 doubleprecision 실수 実数",
        "number numeric decimal bigdecimal num n 9 숫자 수치 数値 数字",
    ),
    "text": (
        "char nchar character",
        "string str varchar varchar2 nvarchar nvarchar2 an x 문자 문자열 가변문자 文字 文字列",
        "text clob nclob longtext 텍스트",
    ),
    "time": ("date localdate 날짜 일자 日付", "datetime localdatetime timestamp 일시 日時"),
    "truth": ("boolean bool 불리언 논리 真偽値",),
}
_RANKS = {
    name: (family, rank)
    for family, groups in _FAMILIES.items()
    for rank, names in enumerate(groups)
    for name in names.split()
}
_SIZED = re.compile(r"(.*?)\(([^()]*)\)(.*)", re.DOTALL)
_AMOUNT = r"\d{1,3}(?:,\d{3})+(?!\d)|\d+"
_LIMIT = re.compile(
    rf"(?:최대|最大|max(?:imum)?(?: ?length)?|up to|at most)\W{{0,3}}({_AMOUNT})"
    rf"|({_AMOUNT}) ?(?:자리?|글자|바이트|bytes?|건|개|文字|桁)? ?(?:이내|이하|까지|以内|以下)"
)
_CODE = r"[A-Za-z0-9][A-Za-z0-9_-]{0,29}"
_NAMED_CODE = re.compile(
    rf"(?<![A-Za-z0-9_-])({_CODE})['\"]? ?(?:[:=](?![\d/])|\((?=[^\W\d])| - |-(?=[가-힣]))"
)
_SEPARATOR = re.compile(r"[,/|;\n·、]| or | 또는 ")
_BRACKETED = re.compile(r"[(\[{]([^()\[\]{}]+)[)\]}]")
_SIZE = r"[1-9]\d*, ?\d"  # as in NUMBER(10,2)
_LONGEST = 2_000  # of a cell that is read for codes and limits


class _Type(NamedTuple):
    name: str
    size: str


def narrows(how: Narrowing, old: str, new: str) -> bool:
    old, new = _standing(old), _standing(new)
    match how:
        case "shorter":
            return _is_shorter(old, new)
        case "lower_limit":
            return _limit(new) < _limit(old) < math.inf
        case "narrower":
            return _is_narrower(_type(old), _type(new))
        case "another_type":
            was, now = (_RANKS.get(name, name) for name, _ in (_type(old), _type(new)))
            return bool(was and now) and was != now and not (was[0] == now[0] == "text")
        case "fewer_codes" | "fewer_values":
            return bool(dropped_codes(old, new, is_prose=how == "fewer_codes"))


def is_withdrawn(old: str, new: str) -> bool:
    return bool(_standing(old) and new and not _standing(new))


def dropped_codes(old: str, new: str, *, is_prose: bool) -> list[str]:
    """The codes that `old` lists and `new` does not. Prose that lists none any more drops none."""
    old, new = _standing(old), _standing(new)
    codes, listed = _codes(old, is_prose), _codes(new, is_prose)

    def is_kept(code: str) -> bool:
        return bool(re.search(rf"(?<![A-Za-z0-9_]){re.escape(code)}(?![A-Za-z0-9_])", new))

    dropped = [code for code in codes if not (code in listed if listed else is_kept(code))]
    return dropped if listed or len(dropped) < len(codes) else []


def _standing(text: str) -> str:
    """Without what is struck out, which is how a design often withdraws a value."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST])
    return re.sub(f"{STRIKE}.*?{STRIKE}", "", text, flags=re.DOTALL).strip()


def _type(text: str) -> _Type:
    sized = _SIZED.fullmatch(text)
    name, size = (sized[1] + sized[3], sized[2]) if sized else (text, "")
    name = "".join(name.lower().split()).removesuffix("형").removesuffix("型")
    return _Type(size.lower(), "") if size.lower() in _RANKS else _Type(name, size)


def _is_narrower(old: _Type, new: _Type) -> bool:
    """A type of another family, or an unknown one, cannot be relied on to hold the old values."""
    if not (old.name and new.name):
        return False
    if old.name != new.name:
        (family, was), (same, now) = (_RANKS.get(one.name, (one.name, 0)) for one in (old, new))
        is_sized_text = family == "text" and old.size and new.size
        if family != same or (now < was and not is_sized_text):
            return True
    return _is_shorter(old.size, new.size) and (bool(old.size) or old.name == new.name)


def _is_shorter(old: str, new: str) -> bool:
    (whole, fraction), (new_whole, new_fraction) = _room(old), _room(new)
    return new_whole < whole or (new_fraction < fraction and new_whole < math.inf)


def _room(length: str) -> tuple[float, int]:
    """The places before and after the point: `10,2` has 8 and 2. No number means no limit."""
    if scaled := re.fullmatch(r"\D*(\d+) ?[,.] ?(\d\d?)\D*", length):
        return int(scaled[1]) - int(scaled[2]), int(scaled[2])
    return max(map(_number, re.findall(_AMOUNT, length)), default=math.inf), 0


def _limit(text: str) -> float:
    limits = ("".join(groups) for groups in _LIMIT.findall(text.lower()))
    return min(map(_number, limits), default=math.inf)


def _number(digits: str) -> float:
    return float(digits.replace(",", ""))


def _codes(text: str, is_prose: bool) -> list[str]:
    """Two or more like `01:신규`, or a bare list. In prose, that is in brackets or in capitals."""
    if len(named := list(dict.fromkeys(_NAMED_CODE.findall(text)))) > 1:
        return named
    if is_prose and re.search(r"예[):시]|e\.g|example|例", text):
        return []
    word = r"[\w -]{1,30}"
    bracketed = [(one, _CODE) for one in _BRACKETED.findall(text) if not re.fullmatch(_SIZE, one)]
    for listing, code in (*bracketed, (text.rpartition(":")[2], r"[A-Z0-9_]{1,30}")):
        items = [item for part in _SEPARATOR.split(listing) if (item := part.strip(" '\"`"))]
        is_list = all(re.fullmatch(code if is_prose else word, item) for item in items)
        if is_list and len(items) > 1 and not re.fullmatch(_AMOUNT, listing.strip()):
            return items
    return []
