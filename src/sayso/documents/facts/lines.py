"""The labels and values inside one line of text: `성명: 홍길동 부서: 총무팀`, `Total $1,699.50`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from sayso.documents.facts.labels import OPENERS, label_of
from sayso.documents.facts.values import values_of

IsLabel = Callable[[str], bool]

# Not that of a time of day or of a web address.
_COLON = re.compile(r"(?:(?<!\d)[:：]|[:：](?!\d))(?!//)")
_BREAK = re.compile(r"(?<=[다요])\. |(?<=[a-z]{4})[.!?] | [/|·] |[,;] |\| ?")
_IN_BRACKETS = re.compile(r"[\[【]([^\]】]+)[\]】] *(\w.*|\(.+)")
_FIGURES = r"[₩$€£]?\d+(?:[,.-]\d+)+원?"
_MOST_WORDS = 7  # of a label, whose letters may be spaced
_UNSURE = "\ufffd"


class Inline(NamedTuple):
    label: str
    text: str
    is_sure: bool = True  # not where only a space parts a label from words


def inline_pairs(line: str, is_label: IsLabel) -> list[Inline]:
    """A label that ends the line has an empty text."""
    first, *rest = _COLON.split(line)
    if not rest:
        if (marked := _IN_BRACKETS.fullmatch(line)) and is_label(marked[1]):
            return [Inline(marked[1], marked[2], is_sure=not is_label(marked[2]))]
        parts = [_without_colons(part, is_label) for part in line.split(" / ")]
        if len(parts) > 1 and not all(parts):
            return _without_colons(line, is_label)
        return [pair for part in parts for pair in part]
    pairs, label = [], _first_label(first, is_label)
    for part in rest[:-1]:
        text, following = _parted(part, is_label)
        pairs.append(Inline(label, text))
        label = following
    last = rest[-1].strip()
    if label.count("(") > label.count(")"):  # as in `(단위: 원)`
        label, last = label.rpartition("(")[2], last.partition(")")[0]
    elif len(rest) > 1 and last.count(")") > last.count("("):
        last = last.rpartition(")")[0]
    return [pair for pair in (*pairs, Inline(label, last)) if label_of(pair.label).keys]


def _first_label(text: str, is_label: IsLabel) -> str:
    """All before the colon, unless a sentence or a heading in brackets comes first."""
    text = text.strip()
    if is_label(text):
        return text
    text = _BREAK.split(text)[-1]
    is_label_alone = len(text.split()) <= 3 and not re.search(r"\d|\] ", text)
    return text if is_label_alone else _split_off_label(text, is_label)[1] or text


def _parted(part: str, is_label: IsLabel) -> tuple[str, str]:
    """What stands between two colons is a value, and then the next label."""
    part = part.strip()
    breaks = list(_BREAK.finditer(part))
    if (
        breaks
        and len(label := part[breaks[-1].end() :]) <= 20
        and (is_label(label) or " " not in label)
    ):
        return part[: breaks[-1].start()], label
    if (opening := part.rfind("(")) > part.rfind(")"):
        return part[:opening], part[opening + 1 :]
    text, label = _split_off_label(part, is_label)
    if not label:
        text, _, label = part.rpartition(" ")
        # An unknown label may have several words, of which the value would keep some.
        if not text or (" " in text and values_of(text) == [text]):
            text = _UNSURE
    return text.rstrip(" ,;/|"), label


def _split_off_label(text: str, is_label: IsLabel) -> tuple[str, str]:
    """The label at the end: the longest that is listed, or else the shortest that may be one."""
    words = text.split()
    cuts = range(max(len(words) - _MOST_WORDS, 0), len(words))
    endings = [(cut, " ".join(words[cut:])) for cut in cuts]
    fitting = [
        (cut, label)
        for cut, label in endings
        if is_label(label) and not re.match(r"\W*\d|\W+ |\(", label)
    ]
    if not fitting:
        return text, ""
    listed = [one for one in fitting if label_of(one[1]).is_listed or not label_of(one[1]).is_known]
    cut, label = listed[0] if listed else fitting[-1]
    # After a date or an amount, every word is the label's: `2025-03-04 Due Date`.
    for earlier, longer in fitting:
        if earlier < cut and re.search(r"\d", words[earlier - 1] if earlier else ""):
            return " ".join(words[:earlier]), longer
    return " ".join(words[:cut]), label


def _without_colons(line: str, is_label: IsLabel) -> list[Inline]:
    line = re.sub(r"\.{3,}|…+|·{3,}|_{3,}", " ", line).strip(" /")
    if len(line) > 120 or is_label(line):
        return []
    cuts = [found.end() for found in re.finditer(r"\s+|#", line)][:_MOST_WORDS]
    for cut in reversed(cuts):
        label, text = line[:cut].strip(), line[cut:].strip()
        if not (text and is_label(label)) or re.search(r"\d(?![\d.]* ?%|[.)])", label):
            continue
        kind = label_of(label).kind
        if kind in ("date", "amount"):
            if values_of(text, kind):
                return [Inline(label, text)]
        elif kind == "code":
            if re.fullmatch(r"(?:제 ?)?[\w./-]*\d[\w./-]*(?: ?호)?", text):
                return [Inline(label, text)]
        elif not OPENERS.isdisjoint(label_of(label).keys) or re.fullmatch(_FIGURES, text):
            return [Inline(label, text)]
        elif not any(map(is_label, text.split())):
            return [Inline(label, text, is_sure=False)]
    return []
