"""Which columns of different tables are the same column.

Names that differ only in case, spaces, signs or a plain unit are one. Names that are merely
alike are never merged unasked: they are a `Doubt`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from sayso.contract.errors import UsageError, nearest
from sayso.contract.language import tr
from sayso.documents.sheets.address import column_letters
from sayso.documents.tables import DataTable
from sayso.documents.tables.model import fold, tidy
from sayso.documents.tables.units import parted

# `금액(천원)` and `금액(USD)` are not `금액`, so only these are passed over.
_REMARK = re.compile(r"[(\[](?:단위:?)?(?:원|₩|krw|명|개|건|필수|선택|required|optional)[)\]]$")
_SIGNS = re.compile(r"(?<=\d)([_.*·:/\-]+)(?=\d)|[_.*·:/\-()\[\]]")
_SYNONYMS = [
    set(words.split())
    for words in (
        "날짜 일자 일시 사용일 사용일자 거래일 거래일자 작성일 작성일자 지출일 date day",
        "부서 부서명 팀 팀명 소속 department dept team",
        "성명 이름 직원명 사원명 name employee",
        "금액 사용액 지출액 사용금액 비용 경비 합계 amount cost total spend spending",
        "적요 내용 내역 사용내역 용도 description details purpose",
        "비고 메모 참고 note notes memo remarks comment",
        "거래처 거래처명 상호 업체 업체명 사용처 vendor supplier company merchant",
        "계정과목 계정 항목 구분 분류 비목 category account",
        "수량 개수 qty quantity",
        "연락처 전화 전화번호 휴대폰 phone tel mobile",
    )
]


class Name(NamedTuple):
    """Under a header of two rows, `group` is the upper cell and `text` the lower."""

    key: str
    text: str
    group: str = ""


class Doubt(NamedTuple):
    own: str
    usual: str


@lru_cache(4096)
def key_of(name: str) -> str:
    """Signs between digits count as a dot, as `1/11` is not `11/1`. Other signs do not count."""
    bare = _REMARK.sub("", fold(name))
    return _SIGNS.sub(lambda sign: "." if sign[1] else "", bare) or fold(name)


def aliases(same: Sequence[str]) -> dict[str, str]:
    """From `사용액=금액`, the key of the first name and the second name."""
    pairs = [[name.strip() for name in pair.rpartition("=")[::2]] for pair in same]
    for typed, pair in zip(same, pairs, strict=True):
        if not all(pair):
            raise UsageError(
                tr(
                    f"Two names of a column are needed: {typed}",
                    f"열 이름 둘이 필요합니다: {typed}",
                ),
                tr("Write it like: Cost=Amount", "예: 사용액=금액"),
            )
    return {key_of(own): usual for own, usual in pairs}


def names_of(table: DataTable, same: Mapping[str, str]) -> list[Name]:
    """A name for each column, each with a key of its own."""
    lowest = [
        next((tidy(row[at]) for row in table.header_cells[::-1] if "".join(row[at : at + 1])), "")
        for at in range(len(table.header))
    ]
    uses = Counter(map(key_of, lowest))
    names, seen = [], Counter[str]()
    for at, (whole, own) in enumerate(zip(table.header, lowest, strict=True)):
        is_enough = own and uses[key_of(own)] == 1 and not re.match(r"[\d(\[]", own)
        text = own if is_enough and whole.endswith(own) else whole
        group = whole.removesuffix(text).strip()
        letters = column_letters(table.first_column + at)
        text = text or tr(f"Column {letters}", f"{letters}열")
        if usual := same.get(key_of(whole)) or same.get(key_of(text)):
            text, group = usual, ""
        seen[key_of(text)] += 1
        text += f" ({seen[key_of(text)]})" if seen[key_of(text)] > 1 else ""
        names.append(Name(key_of(text), text, group))
    return names


def told_apart(tables: Sequence[list[Name]]) -> list[list[Name]]:
    """`상반기 실적` and `하반기 실적` are two columns. `공급 가액` in one cell or two is one."""
    groups: dict[str, set[str]] = {}
    for name in (name for names in tables for name in names):
        groups.setdefault(name.key, set()).update({key_of(name.group)} - {""})

    def whole(name: Name) -> Name:
        text = f"{name.group} {name.text}"
        is_needed = name.group and (len(groups[name.key]) > 1 or key_of(text) in groups)
        return Name(key_of(text), text) if is_needed else name

    return [[whole(name) for name in names] for names in tables]


def without_currencies(tables: Sequence[list[Name]]) -> list[list[Name]]:
    """`Amount ($)` is `Amount`, unless a table has both or another says `Amount (€)`.

    A Korean name that states no currency is in won.
    """
    currencies: dict[str, set[str]] = {}
    bare: dict[str, str] = {}
    for name in {name for names in tables for name in names}:
        text, unit = parted(name.text)
        if text and unit and unit.scale == 1 and not re.search("[가-힣]", text):
            bare[name.key] = key_of(text)
            currencies.setdefault(key_of(text), set()).add(unit.currency)
    keys = {own: key for own, key in bare.items() if len(currencies[key]) == 1}
    for names in tables if keys else ():
        uses = Counter(keys.get(name.key, name.key) for name in names)
        keys = {own: key for own, key in keys.items() if uses[key] < 2}
    return [[n._replace(key=keys.get(n.key, n.key)) for n in names] for names in tables]


def doubts(own: Sequence[Name], usual: Sequence[Name]) -> Iterator[Doubt]:
    """Pairs a column that only this table has with one of the usual ones that it lacks."""
    keys, usual_keys = {name.key for name in own}, {name.key for name in usual}
    lacking = {name.text: at for at, name in enumerate(usual) if name.key not in keys}
    others = [(at, name) for at, name in enumerate(own) if name.key not in usual_keys]
    unpaired = []
    for at, name in others:
        if found := alike(name.text, list(lacking)):
            del lacking[found[0]]
            yield Doubt(name.text, found[0])
        else:
            unpaired.append((at, name))
    # Among columns that mostly match, one in the very place of a missing one may be that one.
    for at, name in unpaired if 2 * len(unpaired) < len(own) else ():
        yield from (Doubt(name.text, text) for text, place in lacking.items() if place == at)


def alike(name: str, choices: Sequence[str]) -> list[str]:
    """The choices that `name` may be another word for, the likeliest sort only."""
    key, keys = key_of(name), {choice: key_of(choice) for choice in choices}
    words = next((words for words in _SYNONYMS if key in words), set())
    return (
        [choice for choice, other in keys.items() if other == key]
        or [c for c, other in keys.items() if key and other and (key in other or other in key)]
        or [choice for choice, other in keys.items() if other in words]
        or nearest(name, choices, 2, 75)
    )
