"""The numbers in a clause, held against the files that it picks."""

import re
from collections.abc import Iterator

from sayso.planning.builtin.labels import CHANGING
from sayso.planning.builtin.picking import picked
from sayso.planning.builtin.quantities import count_in
from sayso.planning.builtin.scene import Scene, Values
from sayso.planning.builtin.vocabulary import ABOUT_NAMES

_OF_THE = re.compile(r"\b(?:of (?:the|these|those|my)|there are|have|got) $")
_AMONG = re.compile(r"(?: ?\S+)? ?(?:중|가운데)")
_IN_PASSING = re.compile(
    r"\b(?:the only □|th(?:at|is|e) one\b)"
    r"|하나(?:밖에 없| 있)는 □|하나만? (?:지|삭|옮|버)"
)
_A_TOTAL = re.compile(
    r"(?:\d+|[두세네]|다섯) ?개(?=[야예입일임])|하나(?= 있|뿐|밖에)"
    r"|(?<=should be )(?:just |only )?\w+|\w+(?= in (?:all|total))"
)
_NUMBER_WORD = re.compile(r"\b(?:two|three|four|five|six|seven|eight|nine|ten)\b(?! (?:cop|fold))")


def count_of(scene: Scene) -> int | None:
    clause = scene.clause
    for span in clause.all("count") if clause.all("top") else ():
        # "The larger of the two" is one file.
        if _OF_THE.search(span.before) or _AMONG.match(span.after):
            span.role = "aside"
    return next((count_in(span.text) for span in scene.take("count")), None)


def miscounted(scene: Scene, values: Values, count: int | None) -> Iterator[str]:
    clause = scene.clause
    if clause.all("top"):
        yield from [] if count else clause.texts("count")
        return
    if count and len(picked(scene, values)) != count:
        yield from clause.texts("count")
    if clause.intent not in CHANGING or count:
        return
    yield from clause.texts("count")  # "a few"
    number = _NUMBER_WORD.search(clause.wording) or _A_TOTAL.search(" ".join(clause.texts("why")))
    if number and count_in(number[0]) and len(picked(scene, values)) != count_in(number[0]):
        yield number[0]
    if (_IN_PASSING.search(clause.wording) or _names_one(scene)) and len(picked(scene, values)) > 1:
        yield clause.text


def borderline(scene: Scene, values: Values) -> list[str]:
    """The sizes that pick other files if 1 KB is 1,000 bytes, as a Mac shows it."""
    decimal = {
        key: f"{float(size[1]) * 1000 ** ' KMG'.index(size[2]):.0f}B"
        for key in ("larger_than", "smaller_than")
        if (size := re.fullmatch(r"([\d.]+)([KMG])B", values.get(key, "")))
    }
    differs = decimal and picked(scene, values) != picked(scene, values | decimal)
    return scene.clause.texts("bigger", "smaller") if differs else []


def _names_one(scene: Scene) -> bool:
    """ "The budget spreadsheet" is one file, though its words read as two conditions."""
    clause = scene.clause
    spans = clause.all("part", "kind")
    is_plural = any(span.is_plural or span.text.lower().endswith("s") for span in spans)
    is_bare = clause.has_only("part", "kind", "in", "to", "new") and not clause.says(ABOUT_NAMES)
    return is_bare and not is_plural and len(clause.all("part")) == 1
