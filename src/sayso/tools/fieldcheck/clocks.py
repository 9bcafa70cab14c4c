"""The time of day, and its zone, that a cell may have after its date."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from sayso.tools.fieldcheck.texts import Texts

_CLOCK = (
    r"(?i)(?P<half>오[전후])? ?(?P<h>[0-9]{1,2}):(?P<m>[0-9]{2})"
    r"(?::(?P<s>[0-9]{2})(?:\.(?P<part>[0-9]{1,6})[0-9]*)?)? ?(?P<am>[ap]m)? ?"
    r"(?P<named>z|utc|gmt|kst|jst)?(?:(?P<hours>[-+][0-9]{1,2}):?(?P<minutes>[0-9]{2})?)?"
)
ONLY_A_TIME = "^" + _CLOCK.replace("(?P<h>[0-9]{1,2})", "(?:[01]?[0-9]|2[0-3])") + "$"
_NAMED_ZONES = {"z": 0, "utc": 0, "gmt": 0, "kst": 9 * 60, "jst": 9 * 60}
_WIDEST_OFFSET = 14 * 60  # so 09:00-18:00 is a span, and has no zone


class Clock(NamedTuple):
    """Durations, each null where a cell does not give it."""

    time: pl.Expr  # since midnight
    zone: pl.Expr  # ahead of UTC


def read_clocks(texts: Texts) -> pl.DataFrame:
    """The columns `time` and `zone` of a `Clock`."""
    if not texts.has_any(":"):
        none = pl.Series([None], dtype=pl.Duration()).new_from_index(0, len(texts.cells))
        return pl.DataFrame(dict.fromkeys(Clock._fields, none))

    def number(name: str) -> pl.Expr:
        return pl.col(name).cast(pl.Int64)

    afternoon = pl.coalesce("half", "am").str.contains("(?i)후|p").cast(pl.Int64)
    time = pl.duration(
        hours=pl.coalesce(number("h") % 12 + 12 * afternoon, number("h")),
        minutes=number("m"),
        seconds=number("s").fill_null(0),
        microseconds=pl.col("part").str.pad_end(6, "0").cast(pl.Int64).fill_null(0),
    )
    size = number("hours").abs() * 60 + number("minutes").fill_null(0)
    offset = pl.when(pl.col("hours").str.starts_with("-")).then(-size).otherwise(size)
    named = pl.col("named").str.to_lowercase().replace_strict(_NAMED_ZONES, default=None)
    zone = pl.duration(minutes=pl.when(size <= _WIDEST_OFFSET).then(offset).otherwise(named))
    return texts.cells.str.extract_groups(_CLOCK).struct.unnest().select(time=time, zone=zone)


def on_first_clock(days: Sequence[pl.Expr], clocks: Sequence[Clock]) -> list[pl.Expr]:
    """Moments, in the zone of the first. Times and zones count only where all have them."""
    timed = pl.all_horizontal(clock.time.is_not_null() for clock in clocks)
    nothing = pl.duration(seconds=0)
    return [
        day.cast(pl.Datetime)
        + pl.when(timed)
        .then(clock.time + (clocks[0].zone - clock.zone).fill_null(nothing))
        .otherwise(nothing)
        for day, clock in zip(days, clocks, strict=True)
    ]


def instant(day: pl.Expr, clock: Clock) -> pl.Expr:
    """Equal for two cells that name the same moment."""
    nothing = pl.duration(seconds=0)
    return day.cast(pl.Datetime) + clock.time.fill_null(nothing) - clock.zone.fill_null(nothing)


def half_zoned(one: Clock, other: Clock) -> pl.Expr:
    """Whether both have a time, and just one has a zone."""
    timed = one.time.is_not_null() & other.time.is_not_null()
    return timed & (one.zone.is_null() != other.zone.is_null())
