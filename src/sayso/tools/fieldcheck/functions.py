"""The functions that an `assert` may call."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

import polars as pl

from sayso.contract.language import tr
from sayso.tools.fieldcheck.conversion import NUMBER
from sayso.tools.fieldcheck.mistakes import BadRule
from sayso.tools.fieldcheck.terms import TermKind


class Function(NamedTuple):
    takes: Sequence[TermKind]
    gives: TermKind
    build: Callable[..., pl.Expr]


# What turns a word that follows into its opposite.
DENIAL = r"(?:^|\W)(?:un|non-?|not |in|[미불비무부]|안 )"


def _mentions(text: pl.Expr, words: pl.Expr) -> pl.Expr:
    """Whether `text` has `words`, in any case, and not only as `unpaid` has `paid`."""
    text, words = text.str.to_lowercase(), words.str.to_lowercase()
    denied = pl.concat_str(pl.lit(DENIAL), words.str.escape_regex())
    return text.str.contains(words, literal=True) & ~text.str.contains(denied)


PLAIN: dict[str, Function] = {
    "abs": Function(["number"], "number", lambda x: x.abs()),
    "floor": Function(["number"], "number", lambda x: x.floor()),
    "ceil": Function(["number"], "number", lambda x: x.ceil()),
    "len": Function(["string"], "number", lambda x: x.str.len_chars().cast(NUMBER)),
    "lower": Function(["string"], "string", lambda x: x.str.to_lowercase()),
    "upper": Function(["string"], "string", lambda x: x.str.to_uppercase()),
    "contains": Function(["string"] * 2, "truth", lambda x, y: x.str.contains(y, literal=True)),
    "mentions": Function(["string"] * 2, "truth", _mentions),
    "startswith": Function(["string"] * 2, "truth", lambda x, y: x.str.starts_with(y)),
    "endswith": Function(["string"] * 2, "truth", lambda x, y: x.str.ends_with(y)),
    "date": Function(["date"], "date", lambda x: x),
    "year": Function(["date"], "number", lambda x: x.dt.year().cast(NUMBER)),
    "month": Function(["date"], "number", lambda x: x.dt.month().cast(NUMBER)),
    "day": Function(["date"], "number", lambda x: x.dt.day().cast(NUMBER)),
    "weekday": Function(["date"], "number", lambda x: x.dt.weekday().cast(NUMBER)),
    "today": Function([], "date", lambda: pl.lit(date.today())),
}
# These take any number of values of one kind, and give that kind.
OF_MANY: dict[str, Callable[[list[pl.Expr]], pl.Expr]] = {
    "min": pl.min_horizontal,
    "max": pl.max_horizontal,
    "sum": pl.sum_horizontal,
    "coalesce": pl.coalesce,
}


def rounded(number: pl.Expr, places: int) -> pl.Expr:
    """Halves go away from zero, as in a spreadsheet. -1 places is to tens."""
    if places >= 0:
        return number.round(places, "half_away_from_zero")
    step = pl.lit(10**-places, NUMBER)
    return rounded(number / step, 0) * step


def whole_match(regex: str) -> str:
    """`regex`, for the whole of a value. Matching takes linear time, whatever the pattern."""
    whole = f"^(?:{regex})$"
    try:
        pl.select(pl.lit("").str.contains(pattern).alias(pattern) for pattern in (regex, whole))
    except pl.exceptions.ComputeError as error:
        cause = next((x[7:] for x in str(error).splitlines() if x.startswith("error: ")), "")
        raise BadRule(
            tr(
                f"Cannot use the pattern {regex} ({cause})",
                f"쓸 수 없는 패턴입니다: {regex}",
            ),
            tr(
                "Put \\ before a ( [ + * ? that is meant literally. In place of look-around, "
                "use an expression such as: not matches(Code, '000.*')",
                "글자 그대로의 ( [ + * ? 앞에는 \\를 붙이세요. 전후방 탐색 대신 "
                "not matches(코드, '000.*') 같은 expression 규칙을 쓰세요.",
            ),
        ) from error
    return whole
