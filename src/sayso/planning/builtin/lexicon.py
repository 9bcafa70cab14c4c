"""The planner's word lists and patterns, which stand beside their examples in `lexicon.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path

from sayso.workspace.kinds import KINDS

_HERE = Path(__file__).parent
_EXTENSIONS = frozenset().union(
    *(kind.extensions for kind in KINDS.values()),
    (
        "log bak psd ai eps dwg dxf indd srt smi vtt lnk url eml msg ics vcf ini cfg conf"
        " dat db swp php pyc jar class dll rb pl tex torrent raw htm bat ipynb orig"
    ).split(),
) - {"show", "cell", "pages", "numbers", "part", "key", "go"}


@cache
def tables() -> dict[str, dict[str, list[str]]]:
    """Each table maps a name to its pattern and examples."""
    return tomllib.loads((_HERE / "lexicon.toml").read_text(encoding="utf-8"))


@cache
def pattern(table: str, name: str) -> re.Pattern[str]:
    source = re.sub(r"\n *", "", tables()[table][name][0])
    return re.compile(re.sub(r"<(\w+)>", lambda m: f"(?:{pattern('piece', m[1]).pattern})", source))


def cue(name: str) -> re.Pattern[str]:
    return pattern("cue", name)


def has(name: str, text: str) -> bool:
    return cue(name).search(text.lower()) is not None


def whole(table: str, text: str) -> str | None:
    """The name of the first row of `table` that matches all of `text`."""
    text = text.lower().strip()
    return next((name for name in tables()[table] if pattern(table, name).fullmatch(text)), None)


def within(table: str, text: str) -> str | None:
    """The name of the first row of `table` that is found in `text`."""
    text = text.lower()
    return next((name for name in tables()[table] if pattern(table, name).search(text)), None)


def pointer(words: str) -> str | None:
    """For words that point at a folder without naming it: here, there, up, root and so on."""
    return whole("pointer", words) or whole("pointer", cue("around_place").sub("", words.lower()))


def words_in(text: str) -> list[str]:
    return re.findall(r"[a-z]+|[가-힣]+", text.lower())


@cache
def kind_of(words: str) -> str | None:
    """`words` as a value of `--kind`."""
    words = re.sub(r".*\((\.?\w+)\)$", r"\1", words.lower().strip())  # 엑셀(xlsx)
    bare = cue("after_kind").sub("", words)
    if found := re.fullmatch(r"\*?\.([a-z0-9.]{1,12})\)?", bare):
        return "." + found[1]
    for form in dict.fromkeys((words, bare, re.sub("'?s$", "", words), re.sub("'?s$", "", bare))):
        if kind := whole("kind", form) or (form in _EXTENSIONS and "." + form):
            return kind
    return None


def singular(word: str) -> str:
    if len(word) > 3 and word.isascii() and not word.endswith("ss"):
        return re.sub(r"ies$", "y", word).removesuffix("s")
    return word.removesuffix("들") or word


@cache
def _glossary() -> dict[str, set[str]]:
    same: dict[str, set[str]] = {}
    for line in (_HERE / "glossary.txt").read_text(encoding="utf-8").splitlines()[1:]:
        for word in line.split():
            same.setdefault(word, set()).update(line.split())
    return same


def synonyms(word: str) -> set[str]:
    return _glossary().get(word) or _glossary().get(singular(word)) or set()
