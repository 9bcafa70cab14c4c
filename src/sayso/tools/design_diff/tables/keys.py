"""What tells a table's rows apart, and the running numbers that do not."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from sayso.documents.sheets.cell_kinds import is_value
from sayso.documents.tables.model import fold
from sayso.tools.design_diff.content import Records

ColumnPair = tuple[int, int]

_COUNTER_NAME = re.compile(
    r"(?:no|nr|num|seq|s/n|sr\.?no|sl\.?no|idx)\.?|#|number|index|step|row|line|order|sequence"
    r"|번호|순번|연번|일련번호|순|순서|순위|단계|項番|番号|連番"
)
_KEY_NAME = re.compile(
    r".*(?:\b|_)(?:id|key|code|no|sku)\.?|.+(?:id|번호|코드|番号|コード)|사번|학번|코드|번호"
)
_NOT_A_KEY = re.compile(r"전화|휴대|우편|팩스|계좌|電話|郵便|phone|zip|post|paid|valid")
_KEY_COLUMNS_TRIED = 8
_SAMPLE = 2_000


class Key(NamedTuple):
    """Under a `strict` key, two rows with different keys are never one row."""

    columns: Sequence[ColumnPair] = ()
    strict: bool = False


def running_numbers(old: Records, new: Records, pairs: Sequence[ColumnPair]) -> list[ColumnPair]:
    """Only its name tells a counter from codes, grades or months that happen to run 1, 2, 3."""
    return [
        (a, b)
        for a, b in pairs
        if (_COUNTER_NAME.fullmatch(fold(new.names[b])) if new.names[b] else a == b == 0)
        and _counts_up(old.cells.to_series(a))
        and _counts_up(new.cells.to_series(b))
    ]


def as_numbers(column: pl.Series) -> pl.Series:
    return column.str.strip_chars(" .").cast(pl.Int64, strict=False)


def _counts_up(column: pl.Series) -> bool:
    """1, 2, 3, perhaps from 1 again in each group, and perhaps with a `합계` among them."""
    numbers = as_numbers(column.str.strip_chars("~")).drop_nulls()
    if not len(numbers) or 2 * len(numbers) < column.count() or numbers[0] not in (0, 1):
        return False
    follows = (numbers.diff() == 1).slice(1)
    return bool((follows | (numbers.slice(1) == 1)).all() and 2 * follows.sum() >= len(follows))


def named_key(
    old: Records, new: Records, pairs: Sequence[ColumnPair], names: Sequence[str]
) -> Key | None:
    """The user's key, if the table has it under its old or new names. `A,B` is two columns."""
    known = {
        fold(name): (a, b) for a, b in reversed(pairs) for name in (old.names[a], new.names[b])
    }
    wanted = [
        part for name in map(fold, names) for part in ([name] if name in known else name.split(","))
    ]
    is_known = wanted and all(name in known for name in wanted)
    return Key([known[name] for name in dict.fromkeys(wanted)], strict=True) if is_known else None


def profile_key(old: Records, new: Records, pairs: Sequence[ColumnPair]) -> Key | None:
    given = [(a, b) for a, b in pairs if a in old.key and b in new.key]
    return Key(given, strict=True) if given else None


def inferred_key(old: Records, new: Records, pairs: Sequence[ColumnPair]) -> Key:
    """A column that is named like a key, or else the first one. Its values must carry over."""
    named = [pair for pair in pairs if _is_key_name(old.names[pair[0]], new.names[pair[1]])]
    for a, b in named[:_KEY_COLUMNS_TRIED]:
        if _tells_apart(old, new, (a, b), repeats=0.05, slack=1):
            return Key([(a, b)], strict=(a, b) == pairs[0])
    for a, b in pairs[:1] if len(pairs) > 1 else ():
        if _tells_apart(old, new, (a, b), repeats=0, slack=0):
            first = old.cells.to_series(a).head(5)
            is_code = all(is_value(text) and text[0].isalpha() for text in first if text)
            return Key([(a, b)], strict=is_code)
    return Key()


def _is_key_name(*names: str) -> bool:
    lowered = [name.lower() for name in names]
    return any(map(_KEY_NAME.fullmatch, lowered)) and not any(map(_NOT_A_KEY.search, lowered))


def _tells_apart(old: Records, new: Records, pair: ColumnPair, repeats: float, slack: int) -> bool:
    sides = []
    for table, at in zip((old, new), pair, strict=True):
        sides.append(filled := table.cells.to_series(at).drop_nulls())
        empty = table.cells.height - len(filled)
        allowed = max(slack * (len(filled) > 2), repeats * len(filled))
        if len(filled) < 4 * empty or table.repeats([at]) - max(0, empty - 1) > allowed:
            return False
    fewer, more = sorted(sides, key=len)
    sample = fewer.gather_every(len(fewer) // _SAMPLE + 1)
    return 0 < len(sample) <= 2 * more.is_in(sample.implode()).sum()
