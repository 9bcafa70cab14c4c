"""The rules of `lines.toml`, compiled."""

import re
import tomllib
from functools import cache
from itertools import count
from pathlib import Path

KNOWN = "◇"


@cache
def rules() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("lines.toml").read_text(encoding="utf-8"))


def _source(table: str, name: str, is_known: bool) -> str:
    if is_known and (table, name) == ("piece", "name"):
        return f"[\"'“‘`]?{KNOWN}[\"'”’`]?"
    source = re.sub(r"\n *", "", rules()[table][name][0])
    return re.sub(r"(?<!\?P)<(\w+)>", lambda m: f"(?:{_source('piece', m[1], is_known)})", source)


@cache
def pattern(table: str, name: str, *, is_known: bool = False) -> re.Pattern[str]:
    """`is_known`: for a line that has `KNOWN` in place of the name of a routine that exists."""
    # A piece may stand twice in a rule, so its groups are numbered. `caught` reads them.
    numbers, source = count(), _source(table, name, is_known)
    source = re.sub(r"\?P<([a-z]+)\d*>", lambda m: f"?P<{m[1]}_{next(numbers)}>", source)
    return re.compile(source, re.IGNORECASE)


def cue(name: str) -> re.Pattern[str]:
    return pattern("cue", name)


def caught(found: re.Match[str], group: str) -> str | None:
    groups = found.groupdict().items()
    return next((text for key, text in groups if text is not None and key.startswith(group)), None)
